#pragma once

#include <tessera/rasterizer/mesh.hpp>
#include <tessera/shading/material_kinds.hpp>

namespace tessera::preparation {

/// Internal: generates the tangents that are absent, zero or along the normal. The mesh must have unit normals.
void complete_tangents(Mesh& mesh, int uv_set, const UvTransform& transform);

}  // namespace tessera::preparation
