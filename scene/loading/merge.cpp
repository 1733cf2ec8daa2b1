#include <algorithm>
#include <iterator>
#include <utility>

#include <tessera/scene/loading/merge.hpp>
#include <tessera/scene/posing/properties.hpp>

namespace tessera {
namespace {

template <class T>
void move_to_end(std::vector<T>& into, std::vector<T>& from) {
  into.insert(into.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

/// Keeps `index` pointing at its entry once that stands behind those of `list`.
template <class T>
void shift(int& index, const std::vector<T>& list) {
  if (index >= 0) index += static_cast<int>(list.size());
}

void shift_target(AnimationChannel& channel, const Scene& into) {
  switch (owner_of(channel.property)) {
    case PropertyOwner::node: shift(channel.node, into.nodes); break;
    case PropertyOwner::material: shift(channel.target, into.materials); break;
    case PropertyOwner::light: shift(channel.target, into.lights); break;
    case PropertyOwner::camera: shift(channel.target, into.cameras); break;
  }
}

int find_or_add(std::vector<std::string>& names, const std::string& name) {
  const auto index = std::find(names.begin(), names.end(), name) - names.begin();
  if (index == std::ssize(names)) names.push_back(name);
  return static_cast<int>(index);
}

}  // namespace

void append_scene(Scene& into, Scene from, const glm::dmat4& transform) {
  const int root = static_cast<int>(into.nodes.size());
  into.nodes.push_back({.transform = transform});

  for (Node& node : from.nodes) {
    shift(node.parent, into.nodes);
    if (node.parent < 0) node.parent = root;
    shift(node.light, into.lights);
    shift(node.camera, into.cameras);
    shift(node.skin, into.skins);
    for (int& primitive : node.primitives) shift(primitive, into.primitives);
  }
  std::vector<int> variants;
  variants.reserve(from.variants.size());
  for (const std::string& name : from.variants) variants.push_back(find_or_add(into.variants, name));
  for (Primitive& primitive : from.primitives) {
    shift(primitive.material, into.materials);
    for (auto [variant, material] : std::exchange(primitive.variant_materials, {})) {
      shift(material, into.materials);
      primitive.variant_materials[variants.at(variant)] = material;
    }
  }
  for (Skin& skin : from.skins) {
    for (Joint& joint : skin.joints) shift(joint.node, into.nodes);
  }
  for (Animation& animation : from.animations) {
    for (AnimationChannel& channel : animation.channels) shift_target(channel, into);
  }

  move_to_end(into.nodes, from.nodes);
  move_to_end(into.primitives, from.primitives);
  move_to_end(into.materials, from.materials);
  move_to_end(into.lights, from.lights);
  move_to_end(into.cameras, from.cameras);
  move_to_end(into.skins, from.skins);
  move_to_end(into.animations, from.animations);
  move_to_end(into.warnings, from.warnings);
}

}  // namespace tessera
