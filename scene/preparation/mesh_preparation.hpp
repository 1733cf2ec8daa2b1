#pragma once

#include <optional>

#include <tessera/rasterizer/mesh.hpp>
#include <tessera/scene/mesh_options.hpp>
#include <tessera/shading/material_kinds.hpp>

namespace tessera {

/// Gives a triangle mesh unit normals and, if `tangent_uv_set` is given and it has none, MikkTSpace tangents. Vertices
/// are split where they must be; triangles keep their order. Points and lines pass through unchanged.
/// The tangents follow that set's UVs as `uv_transform` leaves them.
Mesh complete_mesh(Mesh mesh, const Smoothing& smoothing, const MeshOptions& options, std::optional<int> tangent_uv_set,
                   const UvTransform& uv_transform = {});

}  // namespace tessera
