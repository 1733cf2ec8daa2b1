#include <algorithm>
#include <cmath>
#include <span>

#include <tessera/core/exact_double.hpp>
#include <tessera/scene/animation.hpp>

namespace tessera {
namespace {

using Value = std::span<const float>;

double dot(Value a, Value b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += static_cast<double>(a[i]) * b[i];
  return sum;
}

std::vector<double> mix(Value a, double a_weight, Value b, double b_weight) {
  std::vector<double> sum(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) sum[i] = a_weight * a[i] + b_weight * b[i];
  return sum;
}

/// Turns at an even speed, the short way round.
std::vector<double> slerp(Value a, Value b, double t) {
  const double cosine = dot(a, b) / std::max(std::sqrt(dot(a, a) * dot(b, b)), 1e-30);
  const double side = cosine < 0 ? -1 : 1;
  const double angle = exact::acos(std::abs(cosine));
  if (angle < 1e-4) return mix(a, 1 - t, b, side * t);
  return mix(a, exact::sin(angle * (1 - t)) / exact::sin(angle), b, side * exact::sin(angle * t) / exact::sin(angle));
}

}  // namespace

glm::dmat4 Trs::matrix() const {
  const double x = rotation.x;
  const double y = rotation.y;
  const double z = rotation.z;
  const double w = rotation.w;
  const double length_squared = x * x + y * y + z * z + w * w;
  const double s = length_squared > 1e-300 ? 2 / length_squared : 0;
  return {glm::dvec4(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w), 0) * scale.x,
          glm::dvec4(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w), 0) * scale.y,
          glm::dvec4(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y), 0) * scale.z,
          glm::dvec4(translation, 1)};
}

std::size_t AnimationChannel::width() const {
  const std::size_t keys = key_times().size();
  return keys == 0 ? 0 : key_values().size() / keys / (interpolation == KeyInterpolation::cubic_spline ? 3 : 1);
}

std::vector<double> AnimationChannel::sample(double time) const {
  const bool cubic = interpolation == KeyInterpolation::cubic_spline;
  const auto entry = [&](std::size_t i) { return key_values().subspan(i * width(), width()); };
  const auto value = [&](std::size_t key) { return entry(cubic ? 3 * key + 1 : key); };

  const std::span<const float> keys = key_times();
  const auto next = static_cast<std::size_t>(std::upper_bound(keys.begin(), keys.end(), time) - keys.begin());
  const std::size_t last = std::max<std::size_t>(next, 1) - 1;
  if (next == 0 || next == keys.size() || interpolation == KeyInterpolation::step) {
    const Value held = value(last);
    return {held.begin(), held.end()};
  }

  const double seconds = static_cast<double>(keys[next]) - keys[last];
  const double t = (time - keys[last]) / seconds;
  if (!cubic) {
    return property == AnimatedProperty::rotation ? slerp(value(last), value(next), t)
                                                  : mix(value(last), 1 - t, value(next), t);
  }
  // The Hermite basis.
  const double eased = t * t * (3 - 2 * t);
  std::vector<double> result = mix(value(last), 1 - eased, value(next), eased);
  const std::vector<double> slopes = mix(entry(3 * last + 2), t * (1 - t) * (1 - t), entry(3 * next), t * t * (t - 1));
  for (std::size_t i = 0; i < result.size(); ++i) result[i] += seconds * slopes[i];
  return result;
}

double Animation::duration() const {
  float end = 0;
  for (const AnimationChannel& channel : channels) {
    if (!channel.key_times().empty()) end = std::max(end, channel.key_times().back());
  }
  return end;
}

}  // namespace tessera
