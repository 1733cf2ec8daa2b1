#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/scene/loading/draw_count.hpp>
#include <tessera/scene/posing/properties.hpp>
#include <tessera/scene/scene.hpp>
#include <tessera/shading/inputs/validation.hpp>

namespace tessera {
namespace {

/// Checks one entry of one of the scene's lists.
struct Check {
  std::string_view kind;
  std::size_t number;

  void that(bool holds, std::string_view otherwise) const {
    if (!holds) throw DataError(fmt::format("{} {} {}", kind, number, otherwise));
  }
  void refers(std::string_view to, int index, std::size_t count) const {
    if (index < 0 || static_cast<std::size_t>(index) >= count) {
      throw DataError(fmt::format("{} {} refers to {} {}, but the scene has {}", kind, number, to, index, count));
    }
  }
};

void validate_primitive(const Scene& scene, std::size_t index) {
  const Primitive& primitive = scene.primitives[index];
  const Check check{"primitive", index};
  check.that(primitive.mesh != nullptr, "has no mesh");
  check.refers("material", primitive.material, scene.materials.size());
  for (const auto& [variant, material] : primitive.variant_materials) {
    check.refers("variant", variant, scene.variants.size());
    check.refers("material", material, scene.materials.size());
  }
  if (!primitive.deformation) return;
  const std::size_t vertices = primitive.mesh->positions.size();
  for (const JointSet& set : primitive.deformation->joint_sets) {
    check.that(set.joints.size() == vertices && set.weights.size() == vertices, "lacks joints for some vertices");
  }
  for (const MorphTarget& target : primitive.deformation->morph_targets) {
    const std::size_t moved = target.vertices.empty() ? vertices : target.vertices.size();
    const auto fits = [&](const auto& list) { return list.empty() || list.size() == moved; };
    const auto exists = [&](std::uint32_t vertex) { return vertex < vertices; };
    check.that(fits(target.positions) && fits(target.normals) && fits(target.tangents) && fits(target.colors) &&
                   std::ranges::all_of(target.uv_sets, fits) && std::ranges::all_of(target.vertices, exists),
               "has a morph target that does not match its vertices");
  }
}

void validate_node(const Scene& scene, std::size_t index, DrawCount& drawn) {
  const Node& node = scene.nodes[index];
  const Check check{"node", index};
  check.that(node.parent < static_cast<int>(index), "does not come after its parent");
  if (node.light >= 0) check.refers("light", node.light, scene.lights.size());
  if (node.camera >= 0) check.refers("camera", node.camera, scene.cameras.size());
  if (node.skin >= 0) check.refers("skin", node.skin, scene.skins.size());
  for (const int primitive : node.primitives) check.refers("primitive", primitive, scene.primitives.size());
  drawn.add_node(scene, node);
}

void validate_target(const Scene& scene, const AnimationChannel& channel, const Check& check) {
  switch (owner_of(channel.property)) {
    case PropertyOwner::node: check.refers("node", channel.node, scene.nodes.size()); break;
    case PropertyOwner::material: check.refers("material", channel.target, scene.materials.size()); break;
    case PropertyOwner::light: check.refers("light", channel.target, scene.lights.size()); break;
    case PropertyOwner::camera: check.refers("camera", channel.target, scene.cameras.size()); break;
  }
  check.that(has_valid_parts(channel), "has a channel whose part or rest does not suit its property");
}

/// `sound_times` holds the lists of times that have been checked, since many channels may share one.
void validate_animation(const Scene& scene, std::size_t index, std::set<const float*>& sound_times) {
  const Check check{"animation", index};
  for (const AnimationChannel& channel : scene.animations[index].channels) {
    validate_target(scene, channel, check);
    const std::span<const float> times = channel.key_times();
    const std::size_t width = expected_width(channel) > 0 ? expected_width(channel) : channel.width();
    const std::size_t per_key = channel.interpolation == KeyInterpolation::cubic_spline ? 3 * width : width;
    check.that(!channel.key_values().empty() && channel.key_values().size() == times.size() * per_key,
               "has a channel whose values do not match its times");
    if (channel.shared_times && !sound_times.insert(times.data()).second) continue;
    check.that(
        std::ranges::all_of(times, [](float time) { return std::isfinite(time); }) && std::ranges::is_sorted(times),
        "has a channel whose times fall, or are not finite");
  }
}

}  // namespace

void validate_scene(const Scene& scene) {
  for (std::size_t i = 0; i < scene.primitives.size(); ++i) validate_primitive(scene, i);
  for (const Material& material : scene.materials) validate_material(material);
  for (const Light& light : scene.lights) validate_light(light);
  for (const Camera& camera : scene.cameras) validate_camera(camera);
  DrawCount drawn;
  for (std::size_t i = 0; i < scene.nodes.size(); ++i) validate_node(scene, i, drawn);
  std::set<const float*> sound_times;
  for (std::size_t i = 0; i < scene.animations.size(); ++i) validate_animation(scene, i, sound_times);
  for (std::size_t i = 0; i < scene.skins.size(); ++i) {
    const Check check{"skin", i};
    check.that(!scene.skins[i].joints.empty(), "has no joints");
    for (const Joint& joint : scene.skins[i].joints) check.refers("node", joint.node, scene.nodes.size());
  }
}

}  // namespace tessera
