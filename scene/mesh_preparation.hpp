#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tessera/rasterizer/mesh.hpp>
#include <tessera/scene/mesh_options.hpp>

namespace tessera {

/// What a mesh's format says about normals that the mesh lacks.
struct Smoothing {
  /// Faceted as glTF demands, or else welded and smoothed up to the crease angle.
  bool flat = false;
  /// If not empty, one per triangle, and it overrides the above: equal groups are smoothed together, and 0 is flat.
  std::vector<std::uint32_t> groups;
};

/// Gives a triangle mesh unit normals and, if `tangent_uv_set` is given and it has none, MikkTSpace tangents. Vertices
/// are split where they must be; triangles keep their order. Points and lines pass through unchanged.
Mesh complete_mesh(Mesh mesh, const Smoothing& smoothing, const MeshOptions& options,
                   std::optional<int> tangent_uv_set);

}  // namespace tessera
