#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

constexpr int kMapSide = 256;
constexpr double kLastLevel = 8;

/// The level that is read by a pixel whose sides span these numbers of texels, when the map is turned by `angle`.
double mip_level_of(double across, double down, double angle) {
  static const TextureMap map = painted(kMapSide, kMapSide, [](int x, int /*y*/) { return grey(x); });
  Mesh mesh = wall();
  for (Float2& uv : mesh.uv_sets[0]) {
    const glm::dvec2 step = glm::dvec2(uv.x * across, uv.y * down) / double{kMapSide};
    uv = {static_cast<float>(step.x * std::cos(angle) - step.y * std::sin(angle)),
          static_cast<float>(step.x * std::sin(angle) + step.y * std::cos(angle))};
  }
  Renderer renderer(scene_of(mesh, wearing(Map::base_color, map)));
  const std::string flags = "size=1x1 samples=1 env=none brdf=lambert filter=trilinear view=mip-level";
  return renderer.render(with_flags(flags + kFacingWall)).linear.at(0, 0).x;
}

TEST(MipLevel, IsLog2OfThePixelsLongerSide) {
  // A chord lies up to 0.0861 below log2 between two powers of two, and the level is half the log2 of a square.
  constexpr double kChordError = 0.04304;
  constexpr double kFixedPointStep = 1.0 / 32768;
  double worst = 0;
  for (int step = -15; step <= 100; ++step) {
    const double log2 = step / 11.0;
    const double longer = std::exp2(log2);
    const double shorter = longer / (1 + std::abs(step % 3));
    const double level = step % 2 == 0 ? mip_level_of(longer, shorter, step) : mip_level_of(shorter, longer, step);
    const double shortfall = std::clamp(log2, 0.0, kLastLevel) - level;
    EXPECT_GE(shortfall, -1e-5) << longer << " texels";
    EXPECT_LE(shortfall, kChordError + kFixedPointStep) << longer << " texels";
    worst = std::max(worst, shortfall);
  }
  EXPECT_NEAR(worst, kChordError, 1e-3);
}

TEST(MipLevel, IsWholeAtAPowerOfTwo) {
  for (int level = 0; level <= kLastLevel; ++level) EXPECT_NEAR(mip_level_of(1 << level, 1, 0), level, 1e-4);
}

}  // namespace
}  // namespace tessera::test
