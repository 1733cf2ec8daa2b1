#pragma once

#include <cstdint>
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

enum class AnimatedProperty : std::uint8_t { translation, rotation, scale, morph_weights };
enum class KeyInterpolation : std::uint8_t { step, linear, cubic_spline };

/// How one property of one node changes with time.
struct AnimationChannel {
  int node = 0;
  AnimatedProperty property = AnimatedProperty::translation;
  KeyInterpolation interpolation = KeyInterpolation::linear;
  std::vector<float> times;  ///< Of the keys, in seconds. They never fall.
  /// A value per key, a rotation as x, y, z, w. A cubic spline's key is an in-tangent, a value and an out-tangent.
  std::vector<float> values;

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
