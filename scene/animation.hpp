#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <glm/ext/quaternion_double.hpp>
#include <glm/mat4x4.hpp>

namespace tessera {

/// A transform that scales, then rotates, then translates.
struct Trs {
  glm::dvec3 translation{0};
  glm::dquat rotation{1, 0, 0, 0};  ///< Its length does not matter.
  glm::dvec3 scale{1};

  glm::dmat4 matrix() const;
};

/// Values are in glTF's units, so angles are in radians. Those outside glTF's ranges are clamped.
enum class AnimatedProperty : std::uint8_t {
  // Of a node.
  translation,
  rotation,
  scale,
  morph_weights,
  morph_weight,  ///< `part` is the morph target.
  visibility,    ///< 0 hides.
  // Of a material.
  material_field,     ///< `part` is a row of `material_table()`.
  base_color,         ///< With alpha.
  emissive_color,     ///< `rest` is the colour and the strength.
  emissive_strength,  ///< Likewise.
  map_offset,         ///< `part` is a `Map`, and `rest` is its offset, rotation and scale.
  map_rotation,       ///< Likewise.
  map_scale,          ///< Likewise.
  // Of a light.
  light_color,
  light_intensity,
  light_range,
  light_inner_angle,
  light_outer_angle,
  // Of a camera.
  camera_fov,
  camera_aspect,
  camera_half_width,
  camera_half_height,
  camera_near,
  camera_far,
};

enum class KeyInterpolation : std::uint8_t { step, linear, cubic_spline };

/// How one property of a node, a material, a light or a camera changes with time.
struct AnimationChannel {
  int node = 0;
  AnimatedProperty property = AnimatedProperty::translation;
  KeyInterpolation interpolation = KeyInterpolation::linear;
  std::vector<float> times;  ///< Of the keys, in seconds. They never fall.
  /// A value per key, a rotation as x, y, z, w. A cubic spline's key is an in-tangent, a value and an out-tangent.
  std::vector<float> values;

  int target = 0;  ///< The material, the light or the camera, for a property that is not a node's.
  int part = 0;    ///< Which one, where the property is one of several.
  /// Where several properties combine into one member of a material, all their numbers at rest.
  std::vector<double> rest;
  /// If set, these take the place of `times` and `values`, so that many channels can follow one list.
  std::shared_ptr<const std::vector<float>> shared_times, shared_values;

  std::span<const float> key_times() const { return shared_times ? *shared_times : times; }
  std::span<const float> key_values() const { return shared_values ? *shared_values : values; }
  /// How many numbers make one value.
  std::size_t width() const;
  /// The value at `time`. It rests before the first key and after the last.
  std::vector<double> sample(double time) const;
};

struct Animation {
  std::string name;
  std::vector<AnimationChannel> channels;
  bool plays_by_default = true;  ///< Of a file's animations, only the first does.

  /// The time of the last key, in seconds.
  double duration() const;
};

}  // namespace tessera
