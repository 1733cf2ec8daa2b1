#pragma once

#include <map>
#include <vector>

#include <tessera/scene/animation.hpp>
#include <tessera/scene/gltf/materials.hpp>

namespace tessera::gltf {

/// From the file's numbers to the scene's, for what the scene holds.
struct Numbering {
  std::vector<int> nodes;  ///< -1 for one that is left out.
  std::map<int, int> cameras;
  std::map<int, int> lights;
};

/// The channels, as yet without keys, that a glTF channel's `target` stands for: a node's path, or a pointer of
/// KHR_animation_pointer. There are none if it moves nothing in the scene, and several if one texture serves several
/// maps.
std::vector<AnimationChannel> find_targets(const Document& document, const Json& target, const Numbering& numbering,
                                           const Materials& materials);

}  // namespace tessera::gltf
