#pragma once

#include <cstdint>
#include <optional>

#include <tessera/scene/gltf/document.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera::gltf {

struct PlannedPrimitive {
  Primitive primitive;          ///< Without materials. Its mesh and deformation fill when the deferred jobs run.
  std::uint64_t triangles = 0;  ///< Or lines, or points.
};

/// Checks an entry of a mesh's `primitives`, and defers decoding it. Nothing comes of one without positions.
/// With `keeps_sparse`, a sparse morph target holds only the vertices that it moves.
std::optional<PlannedPrimitive> plan_primitive(Document& document, const Json& json, const Json& morph_weights,
                                               bool keeps_sparse);

}  // namespace tessera::gltf
