#pragma once

#include <optional>

#include <tessera/rasterizer/mesh.hpp>
#include <tessera/scene/mesh_options.hpp>

namespace tessera {

/// Gives a triangle mesh unit normals and, if `tangent_uv_set` is given and it has none, MikkTSpace tangents. Vertices
/// are split where they must be; triangles keep their order. Points and lines pass through unchanged.
Mesh complete_mesh(Mesh mesh, const Smoothing& smoothing, const MeshOptions& options,
                   std::optional<int> tangent_uv_set);

}  // namespace tessera
