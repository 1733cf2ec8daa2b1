#pragma once

#include <optional>

#include <tessera/rasterizer/mesh.hpp>
#include <tessera/shading/material.hpp>

namespace tessera {

/// The texture coordinates that a mesh's generated tangents follow.
struct TangentSource {
  std::optional<int> uv_set;  ///< None if the material needs no tangents, or the mesh has no UVs.
  UvTransform transform;

  bool operator==(const TangentSource&) const = default;
};

TangentSource tangent_source(const Material& material, const Mesh& mesh);

}  // namespace tessera
