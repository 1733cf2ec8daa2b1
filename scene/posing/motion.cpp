#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include <tessera/core/exact_double.hpp>
#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/scene/loading/selection.hpp>
#include <tessera/scene/posing/gltf_values.hpp>
#include <tessera/scene/posing/motion.hpp>
#include <tessera/scene/posing/properties.hpp>
#include <tessera/shading/inputs/validation.hpp>

namespace tessera {
namespace {

using ChannelValue = std::span<const double>;

/// The entry to change, which starts as it is at rest.
template <class T>
T& changing(std::map<int, T>& moved, int number, const T& at_rest) {
  return moved.try_emplace(number, at_rest).first->second;
}

/// One for each morph target at the node.
std::vector<float> weights_at_rest(const Scene& scene, const Node& node) {
  std::vector<float> weights = node.morph_weights;
  for (const int primitive : node.primitives) {
    const Deformation* deformation = scene.primitives[primitive].deformation.get();
    if (deformation == nullptr) continue;
    if (weights.empty()) weights = deformation->morph_weights;
    weights.resize(std::max(weights.size(), deformation->morph_targets.size()));
  }
  return weights;
}

void move_node(const Scene& scene, const AnimationChannel& channel, ChannelValue v, Motion& motion) {
  const Node& node = scene.nodes[channel.node];
  const auto trs = [&]() -> Trs& { return changing(motion.transforms, channel.node, node.trs); };
  switch (channel.property) {
    case AnimatedProperty::translation: trs().translation = {v[0], v[1], v[2]}; break;
    case AnimatedProperty::rotation: trs().rotation = {v[3], v[0], v[1], v[2]}; break;
    case AnimatedProperty::scale: trs().scale = {v[0], v[1], v[2]}; break;
    case AnimatedProperty::visibility: motion.visible[channel.node] = v[0] != 0; break;
    case AnimatedProperty::morph_weights: motion.morph_weights[channel.node].assign(v.begin(), v.end()); break;
    default: {
      std::vector<float>& weights = motion.morph_weights[channel.node];
      if (weights.empty()) weights = weights_at_rest(scene, node);
      if (channel.part < std::ssize(weights)) weights[channel.part] = static_cast<float>(v[0]);
    }
  }
}

/// For a material and a map, or -1 for its emission: the numbers that several channels may each set a part of.
using CombinedParts = std::map<std::pair<int, int>, std::vector<double>>;

void change_material(Material& material, const AnimationChannel& channel, ChannelValue v, CombinedParts& combined) {
  const auto combine = [&](int map, int first) -> ChannelValue {
    std::vector<double>& parts = combined.try_emplace({channel.target, map}, channel.rest).first->second;
    std::ranges::copy(v, parts.begin() + first);
    return parts;
  };
  const auto place_map = [&](int first) {
    material.maps.at(channel.part).transform = gltf_uv_transform(combine(channel.part, first));
  };
  switch (channel.property) {
    case AnimatedProperty::base_color: set_gltf_base_color(material, v); break;
    case AnimatedProperty::emissive_color: set_gltf_emission(material, combine(-1, 0)); break;
    case AnimatedProperty::emissive_strength: set_gltf_emission(material, combine(-1, 3)); break;
    case AnimatedProperty::map_offset: place_map(0); break;
    case AnimatedProperty::map_rotation: place_map(2); break;
    case AnimatedProperty::map_scale: place_map(3); break;
    default: set_gltf_field(material, material_table()[channel.part], v);
  }
}

void change_light(Light& light, AnimatedProperty property, ChannelValue v) {
  const auto amount = [](double number) {
    return static_cast<float>(std::clamp<double>(number, 0, std::numeric_limits<float>::max()));
  };
  const auto cone_angle = [&] { return std::min(amount(exact::degrees(v[0])), 90.0F); };
  switch (property) {
    case AnimatedProperty::light_color: light.color = {amount(v[0]), amount(v[1]), amount(v[2])}; break;
    case AnimatedProperty::light_intensity: light.intensity = amount(v[0]); break;
    case AnimatedProperty::light_range: light.range = amount(v[0]); break;
    case AnimatedProperty::light_inner_angle: light.inner_angle = cone_angle(); break;
    default: light.outer_angle = cone_angle();
  }
}

void change_camera(Camera& camera, AnimatedProperty property, double value) {
  const double extent = std::max(std::abs(value), 1e-30);
  switch (property) {
    case AnimatedProperty::camera_fov: camera.fov = std::clamp(exact::degrees(value), 0.001, 179.999); break;
    case AnimatedProperty::camera_aspect: camera.aspect = std::max(value, 0.0); break;
    case AnimatedProperty::camera_half_width: camera.aspect = extent / camera.half_height; break;
    case AnimatedProperty::camera_half_height:
      camera.aspect *= camera.half_height / extent;  // The width stays.
      camera.half_height = extent;
      break;
    case AnimatedProperty::camera_near: camera.near_plane = value; break;
    default: camera.far_plane = value;
  }
}

/// What depends on several channels, once all have had their say.
void settle(Motion& motion) {
  for (const auto& [number, material] : motion.materials) validate_material(material);
  for (auto& [number, light] : motion.lights) {
    light.inner_angle = std::min(light.inner_angle, light.outer_angle);
    validate_light(light);
  }
  for (auto& [number, camera] : motion.cameras) {
    if (camera.far_plane <= camera.near_plane) camera.far_plane.reset();
    validate_camera(camera);
  }
}

}  // namespace

std::vector<const Animation*> select_animations(const Scene& scene, const std::string& wanted) {
  std::vector<const Animation*> selected;
  std::vector<std::string> names;
  for (const Animation& animation : scene.animations) {
    if (wanted.empty() ? animation.plays_by_default : animation.name == wanted) selected.push_back(&animation);
    names.push_back(animation.name);
  }
  if (!selected.empty() || wanted.empty()) return selected;
  return {&scene.animations[select_by_name_or_number(names, wanted, "animation")]};
}

Motion animate(const Scene& scene, const PoseOptions& options) {
  const std::vector<const Animation*> animations = select_animations(scene, options.animation);
  Motion motion;
  if (!options.time && options.animation.empty()) return motion;
  CombinedParts combined;
  for (const Animation* animation : animations) {
    for (const AnimationChannel& channel : animation->channels) {
      const std::vector<double> v = channel.sample(options.time.value_or(0));
      const int target = channel.target;
      switch (owner_of(channel.property)) {
        case PropertyOwner::node: move_node(scene, channel, v, motion); break;
        case PropertyOwner::material:
          change_material(changing(motion.materials, target, scene.materials[target]), channel, v, combined);
          break;
        case PropertyOwner::light:
          change_light(changing(motion.lights, target, scene.lights[target]), channel.property, v);
          break;
        case PropertyOwner::camera:
          change_camera(changing(motion.cameras, target, scene.cameras[target]), channel.property, v[0]);
          break;
      }
    }
  }
  settle(motion);
  return motion;
}

}  // namespace tessera
