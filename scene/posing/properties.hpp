#pragma once

#include <cstddef>
#include <cstdint>

#include <tessera/scene/animation.hpp>

// What each animated property belongs to, and how many numbers it takes.
namespace tessera {

enum class PropertyOwner : std::uint8_t { node, material, light, camera };

constexpr PropertyOwner owner_of(AnimatedProperty property) {
  if (property < AnimatedProperty::material_field) return PropertyOwner::node;
  if (property < AnimatedProperty::light_color) return PropertyOwner::material;
  return property < AnimatedProperty::camera_fov ? PropertyOwner::light : PropertyOwner::camera;
}

/// How many numbers make one of the channel's values. 0 for morph weights, where that depends on the mesh.
std::size_t expected_width(const AnimationChannel& channel);

/// Whether the channel's `part` and `rest` are as its property demands.
bool has_valid_parts(const AnimationChannel& channel);

}  // namespace tessera
