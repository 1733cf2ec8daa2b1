#pragma once

#include <vector>

#include <tessera/scene/gltf/channel_targets.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera::gltf {

/// `scene` must have its nodes and primitives. With `shares_keys`, channels that name one accessor share its numbers.
/// A damaged channel is left out, with a warning.
std::vector<Animation> read_animations(Document& document, const Scene& scene, const Numbering& numbering,
                                       const Materials& materials, bool shares_keys);

}  // namespace tessera::gltf
