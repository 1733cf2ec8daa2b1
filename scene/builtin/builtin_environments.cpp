#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <tessera/scene/builtin/builtin_environments.hpp>
#include <tessera/scene/environment/equirectangular.hpp>

namespace tessera::builtin {
namespace {

constexpr int kHeight = 256;

/// A glowing rectangle that faces the origin from one unit away.
class SoftBox {
 public:
  SoftBox(const glm::dvec3& toward, const glm::dvec2& half_size, double radiance)
      : center_(glm::normalize(toward)),
        right_(glm::normalize(glm::cross(center_, {0, 1, 0}))),
        up_(glm::cross(right_, center_)),
        half_size_(half_size),
        radiance_(radiance) {}

  double radiance(const glm::dvec3& direction) const {
    constexpr double kCornerRadius = 0.06;
    constexpr double kFeather = 0.02;
    const double depth = glm::dot(direction, center_);
    if (depth < 0.5) return 0;
    const glm::dvec2 aside = glm::abs(glm::dvec2(glm::dot(direction, right_), glm::dot(direction, up_)));
    const glm::dvec2 dark_beyond = (half_size_ + 2 * kFeather) * depth;
    if (aside.x > dark_beyond.x || aside.y > dark_beyond.y) return 0;
    const glm::dvec2 place = aside / depth;
    const double outside = glm::length(glm::max(place - half_size_ + kCornerRadius, 0.0)) - kCornerRadius;
    // The cloth is brightest in front of the lamp.
    const double falloff = 1 / (1 + 0.5 * glm::dot(place / half_size_, place / half_size_));
    return radiance_ * falloff * (1 - glm::smoothstep(-kFeather, kFeather, outside));
  }

 private:
  glm::dvec3 center_;
  glm::dvec3 right_;
  glm::dvec3 up_;
  glm::dvec2 half_size_;
  double radiance_;
};

/// Metal shows its shape by contrast: the walls are darkest at the horizon, above a paler floor.
double studio_room(const glm::dvec3& direction) {
  const double wall = glm::mix(0.07, 0.5, glm::smoothstep(0.0, 0.85, direction.y)) * (1 + 0.45 * direction.z);
  const double floor = glm::mix(0.5, 0.1, glm::smoothstep(0.05, 0.85, -direction.y)) * (1 - 0.4 * direction.x);
  // A glow behind the camera keeps flat metal that faces it from going dark.
  const double glow = 0.3 * glm::smoothstep(0.75, 1.0, direction.z);
  return glm::mix(floor, wall + glow, glm::smoothstep(-0.14, -0.04, direction.y));
}

glm::dvec3 daylight(const glm::dvec3& direction, const glm::dvec3& sun) {
  const glm::dvec3 zenith(0.1, 0.24, 0.62);
  const glm::dvec3 horizon(0.7, 0.8, 0.92);
  const glm::dvec3 ground(0.2, 0.175, 0.14);
  const glm::dvec3 sunlight(1, 0.92, 0.8);
  // Three texels in radius, so that it is round. It gives an irradiance of about 3.
  constexpr double kSunRadius = 0.037;
  constexpr double kSunRadiance = 700;

  const double lowness = 1 - std::abs(direction.y);
  const double haze = lowness * lowness * lowness * lowness;
  const double from_sun = glm::distance(direction, sun);
  const double glow = 0.7 / (1 + 30 * from_sun * from_sun);
  const double disc = kSunRadiance * (1 - glm::smoothstep(0.7 * kSunRadius, 1.3 * kSunRadius, from_sun));
  const glm::dvec3 above = glm::mix(zenith, horizon, haze) + (glow + disc) * sunlight;
  const glm::dvec3 below = glm::mix(ground, horizon, 0.45 * haze * haze * haze);
  return glm::mix(below, above, glm::smoothstep(-0.02, 0.01, direction.y));
}

}  // namespace

FloatImage make_studio() {
  const std::array boxes = {
      SoftBox({-0.55, 0.6, 0.6}, {0.36, 0.28}, 7.5),  // The key.
      SoftBox({0.85, 0.2, 0.5}, {0.2, 0.42}, 3.4),    // The fill.
      SoftBox({0.1, 1, -0.2}, {0.5, 0.2}, 4.5),       // Overhead.
      SoftBox({-0.85, 0.2, -0.5}, {0.09, 0.5}, 5),    // Two strips that draw the outline.
      SoftBox({0.7, 0.25, -0.7}, {0.09, 0.5}, 5.5),
  };
  return make_equirectangular(kHeight, [&](const glm::dvec3& direction) {
    double radiance = studio_room(direction);
    for (const SoftBox& box : boxes) radiance += box.radiance(direction);
    return glm::dvec3(radiance);
  });
}

FloatImage make_sky() {
  const glm::dvec3 sun = glm::normalize(glm::dvec3(-0.55, 0.6, 0.6));
  return make_equirectangular(kHeight, [&](const glm::dvec3& direction) { return daylight(direction, sun); });
}

}  // namespace tessera::builtin
