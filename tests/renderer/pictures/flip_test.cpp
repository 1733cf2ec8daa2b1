#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include <gtest/gtest.h>

#include <tessera/renderer/comparison.hpp>

namespace tessera::test {
namespace {

Comparison by_flip(const ByteImage& a, const ByteImage& b, double limit = 0) {
  return compare_pictures(Picture{a}, Picture{b}, {.flip = limit});
}

FlipError flip_between(const ByteImage& a, const ByteImage& b) {
  return by_flip(a, b).flip.value_or(FlipError{-1, -1});
}

ByteImage plain(Rgba8 color) { return {40, 30, color}; }

/// The paper's formulas for a grey picture whose rows are all alike, which leaves one dimension and no chroma.
struct GreyRow {
  std::vector<std::uint8_t> bytes;

  static constexpr double kPixelsPerDegree = 3840 * std::numbers::pi / 180;

  ByteImage image() const {
    ByteImage rows(static_cast<int>(bytes.size()), 3);
    for (int i = 0; i < 3 * rows.width; ++i)
      rows.pixels[i] = {bytes[i % rows.width], bytes[i % rows.width], bytes[i % rows.width], 255};
    return rows;
  }

  /// The mean luminance under the kernel's positive part, less that under its negative part.
  template <class Kernel>
  double response(int x, int radius, Kernel kernel) const {
    double sums[2] = {};
    double weights[2] = {};
    for (int k = -radius; k <= radius; ++k) {
      const double level = bytes[std::clamp(x + k, 0, static_cast<int>(bytes.size()) - 1)] / 255.0;
      const int side = kernel(k) < 0 ? 1 : 0;
      sums[side] += kernel(k) * (level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4));
      weights[side] += kernel(k);
    }
    return sums[0] / weights[0] - (weights[1] < 0 ? sums[1] / weights[1] : 0);
  }

  double lightness(int x) const {
    const auto sensitivity = [](int k) {
      return std::exp(-std::pow(std::numbers::pi * k / kPixelsPerDegree, 2) / 0.0047);
    };
    return 116 * std::cbrt(response(x, 10, sensitivity)) - 16;
  }

  double feature(int x, bool is_point) const {
    return std::abs(response(x, 9, [&](int k) {
      const double u = k / (0.041 * kPixelsPerDegree);
      return (is_point ? u * u - 1 : -u) * std::exp(-u * u / 2);
    }));
  }
};

TEST(Flip, PlainColorsHaveTheErrorsOfTheReference) {
  // The first is what version 1.7 of the authors' program gives. In the second, L* moves by 100, and green and blue,
  // the farthest colours, are 203.3 apart.
  EXPECT_NEAR(flip_between(plain({128, 128, 128, 255}), plain({140, 120, 128, 255})).mean, 0.2014159, 1e-4);
  EXPECT_NEAR(flip_between(plain({0, 0, 0, 255}), plain({255, 255, 255, 255})).mean,
              0.95 + 0.05 * (std::pow(100 / 203.3, 0.7) - 0.4) / 0.6, 1e-4);
  EXPECT_NEAR(flip_between(plain({0, 255, 0, 255}), plain({0, 0, 255, 255})).mean, 1, 1e-5);
  EXPECT_EQ(flip_between(plain({9, 99, 199, 255}), plain({9, 99, 199, 255})).max, 0);
}

TEST(Flip, AMovedEdgeAndANewLineFollowThePapersFormulas) {
  GreyRow a = {std::vector<std::uint8_t>(48, 90)};
  std::fill(a.bytes.begin() + 14, a.bytes.end(), 150);
  GreyRow b = a;
  b.bytes[14] = 90;
  b.bytes[45] = 190;
  std::vector<double> errors;
  for (int x = 0; x < 48; ++x) {
    const double color = 0.95 / 0.4 * std::pow(std::abs(a.lightness(x) - b.lightness(x)) / 203.3, 0.7);
    const double change = std::max(std::abs(a.feature(x, false) - b.feature(x, false)),
                                   std::abs(a.feature(x, true) - b.feature(x, true)));
    errors.push_back(std::pow(color, 1 - std::sqrt(change / std::numbers::sqrt2)));
  }
  const FlipError found = flip_between(a.image(), b.image());
  EXPECT_NEAR(found.max, std::ranges::max(errors), 1e-4);
  EXPECT_NEAR(found.mean, std::accumulate(errors.begin(), errors.end(), 0.0) / 48, 1e-4);
}

TEST(Flip, PassesGrainThatAToleranceInLevelsCannotTellFromABlot) {
  const ByteImage clean = plain({128, 128, 128, 255});
  ByteImage grainy = clean;
  ByteImage blotted = clean;
  for (int y = 0; y < clean.height; ++y) {
    for (int x = 0; x < clean.width; ++x) {
      grainy.at(x, y).x = (x + y) % 2 == 0 ? 168 : 68;
      if (x >= 10 && x < 18 && y >= 10 && y < 17) blotted.at(x, y) = {178, 78, 78, 255};
    }
  }
  EXPECT_GT(by_flip(clean, grainy).max_difference, by_flip(clean, blotted).max_difference);
  EXPECT_TRUE(by_flip(clean, grainy, 0.3).matches);
  EXPECT_FALSE(by_flip(clean, blotted, 0.3).matches);
}

TEST(Flip, SeesAlphaButNotTheColorUnderIt) {
  EXPECT_GT(flip_between(plain({0, 0, 0, 255}), plain({0, 0, 0, 0})).mean, 0.9);
  EXPECT_GT(flip_between(plain({255, 255, 255, 255}), plain({255, 255, 255, 0})).mean, 0.9);
  EXPECT_EQ(flip_between(plain({255, 0, 0, 0}), plain({0, 255, 0, 0})).max, 0);
}

TEST(Flip, IsMeasuredOnlyOnRequestButRmseAndPsnrAlways) {
  const Comparison found = compare_pictures(Picture{plain({128, 128, 128, 255})}, Picture{plain({140, 120, 128, 255})});
  EXPECT_FALSE(found.flip);
  EXPECT_DOUBLE_EQ(found.rmse, std::sqrt((144 + 64) / 3.0));
  EXPECT_NEAR(found.psnr, 20 * std::log10(255 / found.rmse), 1e-9);
}

}  // namespace
}  // namespace tessera::test
