#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tessera/scene/mesh_options.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

/// The axis that points up in a model's file.
enum class ModelUp : std::uint8_t { y, z };

struct PoseOptions {
  std::optional<double> time;  ///< Seconds into the animation; without it or `animation`, the rest pose.
  std::string animation;       ///< A name or number; empty plays the first of each model.
  std::string variant;         ///< A name or number from KHR_materials_variants.
  MeshOptions mesh;
  ModelUp model_up = ModelUp::y;  ///< `z` turns the scene upright, with its lights and cameras.

  bool operator==(const PoseOptions&) const = default;
};

/// A primitive at its place in the world.
struct Instance {
  /// Morphed, skinned and given the normals and tangents that it lacked. Instances of one rigid primitive share it.
  std::shared_ptr<const Mesh> mesh;
  glm::dmat4 transform{1};
  int node = 0;
  int primitive = 0;
  int material = 0;
};

/// A scene at one instant, flattened into world space. Cameras keep their order, and the rest follows the nodes.
struct Pose {
  std::vector<Instance> instances;
  std::vector<Light> lights;
  std::vector<Camera> cameras;
  std::map<int, Material> materials;  ///< Those that the animation changes, by their numbers in the scene.
};

/// A mesh gets tangents if its material has a normal, height or clearcoat normal map, or anisotropy.
Pose pose_scene(const Scene& scene, const PoseOptions& options);

/// The seconds until what `PoseOptions::animation` selects comes to rest; 0 for a scene without animations.
double animation_duration(const Scene& scene, const std::string& animation = {});

}  // namespace tessera
