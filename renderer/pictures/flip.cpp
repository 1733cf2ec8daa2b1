// Andersson et al. 2020, "FLIP: A Difference Evaluator for Alternating Images".

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/pictures/flip.hpp>

namespace tessera::detail {
namespace flip {
namespace {

/// The paper's observer sits 0.7 m from a screen that is 0.7 m and 3840 pixels wide.
constexpr double kPixelsPerDegree = exact::radians(3840);

using Plane = Image<float>;
using Taps = std::vector<double>;

double total(const Taps& taps) { return std::accumulate(taps.begin(), taps.end(), 0.0); }

Taps scaled(Taps taps, double factor) {
  for (double& tap : taps) tap *= factor;
  return taps;
}

/// `shape(x)` times a Gaussian of deviation `sigma`, at the pixels from -radius to radius.
template <class Shape>
Taps gaussian_taps(double sigma, int radius, const Shape& shape) {
  constexpr double kLog2OfE = 1.4426950408889634;
  Taps taps;
  for (int x = -radius; x <= radius; ++x)
    taps.push_back(shape(x) * exact::exp2(-kLog2OfE * x * x / (2 * sigma * sigma)));
  return taps;
}

Taps gaussian_taps(double sigma, int radius) {
  return gaussian_taps(sigma, radius, [](int /*x*/) { return 1.0; });
}

/// Filters with the product of two kernels. Beyond the border, the edge pixels repeat.
Plane filtered(const Plane& plane, const Taps& across, const Taps& down) {
  const int radius = static_cast<int>(across.size()) / 2;
  Plane columns_done(plane.width, plane.height);
  Plane result(plane.width, plane.height);
  parallel_for(plane.height, [&](int y) {
    for (int k = -radius; k <= radius; ++k) {
      const auto weight = static_cast<float>(down[k + radius]);
      const int row = std::clamp(y + k, 0, plane.height - 1);
      for (int x = 0; x < plane.width; ++x) columns_done.at(x, y) += weight * plane.at(x, row);
    }
    for (int k = -radius; k <= radius; ++k) {
      const auto weight = static_cast<float>(across[k + radius]);
      for (int x = 0; x < plane.width; ++x) {
        result.at(x, y) += weight * columns_done.at(std::clamp(x + k, 0, plane.width - 1), y);
      }
    }
  });
  return result;
}

/// From linear sRGB to CIE XYZ, with each axis divided by white's.
glm::dmat3 xyz_from_rgb() {
  glm::dmat3 rows({0.4123908, 0.3575843, 0.1804808}, {0.2126390, 0.7151687, 0.0721923},
                  {0.0193308, 0.1191948, 0.9505322});
  for (int i = 0; i < 3; ++i) rows[i] /= rows[i].x + rows[i].y + rows[i].z;
  return glm::transpose(rows);
}

/// Luminance, red against green, and blue against yellow. These are the paper's YyCxCz without their scales and
/// offset, which a filter would pass through unchanged.
std::array<Plane, 3> opponent_planes(const TextureImage& image, double paper) {
  std::array<double, 256> linear_of_byte{};
  for (int byte = 0; byte < 256; ++byte) linear_of_byte[byte] = exact::srgb_to_linear(byte / 255.0);
  const auto linear = [&](int level) {
    return level % 257 == 0 ? linear_of_byte[level / 257] : exact::srgb_to_linear(level / 65535.0);
  };
  const glm::dmat3 to_xyz = xyz_from_rgb();
  std::array<Plane, 3> planes;
  planes.fill(Plane(image.width, image.height));
  parallel_for(image.height, [&](int y) {
    for (int x = 0; x < image.width; ++x) {
      const glm::dvec3 rgb(linear(image.value(x, y, 0)), linear(image.value(x, y, 1)), linear(image.value(x, y, 2)));
      const glm::dvec3 xyz = to_xyz * glm::mix(glm::dvec3(paper), rgb, image.value(x, y, 3) / 65535.0);
      planes[0].at(x, y) = static_cast<float>(xyz.y);
      planes[1].at(x, y) = static_cast<float>(xyz.x - xyz.y);
      planes[2].at(x, y) = static_cast<float>(xyz.y - xyz.z);
    }
  });
  return planes;
}

/// One term of a contrast sensitivity function. At x degrees it is a sqrt(pi / b) exp(-pi^2 x^2 / b).
struct Sensitivity {
  double a, b;

  double sigma() const { return std::sqrt(b / 2) / exact::kPi * kPixelsPerDegree; }
};

/// Removes the detail that the eye cannot resolve in this channel.
Plane as_resolved(const Plane& plane, const std::vector<Sensitivity>& terms) {
  const int radius = static_cast<int>(std::ceil(3 * Sensitivity{1, 0.04}.sigma()));  // Of the widest term of all.
  Plane sum(plane.width, plane.height);
  double volume = 0;
  for (const Sensitivity& term : terms) {
    const Taps bell = gaussian_taps(term.sigma(), radius);
    const Taps weighted = scaled(bell, term.a * std::sqrt(exact::kPi / term.b));
    volume += total(bell) * total(weighted);
    std::ranges::transform(sum.pixels, filtered(plane, bell, weighted).pixels, sum.pixels.begin(), std::plus());
  }
  for (float& value : sum.pixels) value = static_cast<float>(value / volume);
  return sum;
}

/// How strongly the luminance shows a feature, in any direction. The feature is `shape` times a Gaussian.
template <class Shape>
Plane feature_strength(const Plane& luminance, const Shape& shape) {
  constexpr double kSigma = 0.5 * 0.082 * kPixelsPerDegree;  // The eye's edge detector is 0.082 degrees wide.
  const int radius = static_cast<int>(std::ceil(3 * kSigma));
  const Taps bell = gaussian_taps(kSigma, radius);
  const Taps smooth = scaled(bell, 1 / total(bell));
  Taps detector = gaussian_taps(kSigma, radius, [&](int x) { return shape(x / kSigma); });
  // The positive taps must add up to 1, and the negative ones to -1.
  std::array<double, 2> sums{};
  for (const double tap : detector) sums[tap > 0 ? 1 : 0] += std::abs(tap);
  for (double& tap : detector) tap /= sums[tap > 0 ? 1 : 0];

  Plane strength = filtered(luminance, detector, smooth);
  std::ranges::transform(strength.pixels, filtered(luminance, smooth, detector).pixels, strength.pixels.begin(),
                         [](float across, float down) { return std::sqrt(across * across + down * down); });
  return strength;
}

struct Percept {
  std::array<Plane, 3> color;
  Plane edges, points;

  glm::vec3 color_at(int x, int y) const { return {color[0].at(x, y), color[1].at(x, y), color[2].at(x, y)}; }
};

Percept perceive(const TextureImage& image, double paper) {
  const auto [luminance, red_green, blue_yellow] = opponent_planes(image, paper);
  return {{as_resolved(luminance, {{1, 0.0047}}), as_resolved(red_green, {{1, 0.0053}}),
           as_resolved(blue_yellow, {{34.1, 0.04}, {13.5, 0.025}})},
          feature_strength(luminance, [](double x) { return -x; }),
          feature_strength(luminance, [](double x) { return x * x - 1; })};
}

class ColorMetric {
 public:
  /// From 0 to 1. The first 40% of the greatest distance take 95% of that range, for all large ones look alike.
  double error(const glm::dvec3& opponent_a, const glm::dvec3& opponent_b) const {
    constexpr double kKnee = 0.4;
    constexpr double kErrorAtKnee = 0.95;
    const double share = distance(rgb_of(opponent_a), rgb_of(opponent_b)) / greatest_;
    if (share < kKnee) return share / kKnee * kErrorAtKnee;
    return std::min(kErrorAtKnee + (share - kKnee) / (1 - kKnee) * (1 - kErrorAtKnee), 1.0);
  }

 private:
  glm::dvec3 rgb_of(const glm::dvec3& opponent) const {
    return glm::clamp(to_rgb_ * glm::dvec3(opponent.x + opponent.y, opponent.x, opponent.x - opponent.z), 0.0, 1.0);
  }

  /// CIELAB with the Hunt effect: a dark colour looks less colourful.
  glm::dvec3 hunt_lab(const glm::dvec3& rgb) const {
    constexpr double kToe = 6.0 / 29;
    const auto f = [](double t) {
      return t > kToe * kToe * kToe ? exact::pow(t, 1.0 / 3) : t / (3 * kToe * kToe) + 4.0 / 29;
    };
    const glm::dvec3 xyz = to_xyz_ * rgb;
    const double fy = f(xyz.y);
    const double lightness = 116 * fy - 16;
    return {lightness, 0.01 * lightness * 500 * (f(xyz.x) - fy), 0.01 * lightness * 200 * (fy - f(xyz.z))};
  }

  /// The HyAB distance, which holds for large differences too, compressed.
  double distance(const glm::dvec3& rgb_a, const glm::dvec3& rgb_b) const {
    const glm::dvec3 step = hunt_lab(rgb_a) - hunt_lab(rgb_b);
    return exact::pow(std::abs(step.x) + glm::length(glm::dvec2(step.y, step.z)), 0.7);
  }

  glm::dmat3 to_xyz_ = xyz_from_rgb();
  glm::dmat3 to_rgb_ = glm::inverse(to_xyz_);
  double greatest_ = distance({0, 1, 0}, {0, 0, 1});
};

/// Raises `errors` to those of the two pictures over one shade of paper.
void judge(const TextureImage& first, const TextureImage& second, double paper, Plane& errors) {
  const Percept a = perceive(first, paper);
  const Percept b = perceive(second, paper);
  const ColorMetric metric;
  parallel_for(errors.height, [&](int y) {
    for (int x = 0; x < errors.width; ++x) {
      if (a.color_at(x, y) == b.color_at(x, y)) continue;
      const double change =
          std::max(std::abs(a.edges.at(x, y) - b.edges.at(x, y)), std::abs(a.points.at(x, y) - b.points.at(x, y)));
      const double feature_error = std::sqrt(change / std::sqrt(2.0));
      // A changed edge or point lifts the colour error towards 1.
      const double error = exact::pow(metric.error(a.color_at(x, y), b.color_at(x, y)), 1 - feature_error);
      errors.at(x, y) = std::max(errors.at(x, y), static_cast<float>(error));
    }
  });
}

bool is_opaque(const TextureImage& image) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.value(x, y, 3) != 65535) return false;
    }
  }
  return true;
}

}  // namespace
}  // namespace flip

Image<float> flip_errors(const TextureImage& a, const TextureImage& b) {
  Image<float> errors(a.width, a.height);
  flip::judge(a, b, 0, errors);
  if (!flip::is_opaque(a) || !flip::is_opaque(b)) flip::judge(a, b, 1, errors);
  return errors;
}

}  // namespace tessera::detail
