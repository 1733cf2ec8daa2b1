#pragma once

#include <map>
#include <string>
#include <vector>

#include <tessera/scene/pose.hpp>

namespace tessera {

/// What the animations have changed at one instant, by its number in the scene.
struct Motion {
  std::map<int, Trs> transforms;
  std::map<int, std::vector<float>> morph_weights;  ///< By node.
  std::map<int, bool> visible;                      ///< By node.
  std::map<int, Material> materials;
  std::map<int, Light> lights;
  std::map<int, Camera> cameras;
};

/// The entry that an animation has changed, or else the one at rest.
template <class T>
const T& moved_or(const std::map<int, T>& moved, int number, const T& at_rest) {
  const auto found = moved.find(number);
  return found == moved.end() ? at_rest : found->second;
}

/// A name selects every animation that has it, so that copies of a model move together.
std::vector<const Animation*> select_animations(const Scene& scene, const std::string& wanted);

/// The scene must be valid.
Motion animate(const Scene& scene, const PoseOptions& options);

}  // namespace tessera
