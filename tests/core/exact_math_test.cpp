#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include <tessera/core/exact_math.hpp>

#include "random.hpp"

namespace {

/// The largest `error(x)` over seeded points of a range.
double worst(double low, double high, const std::function<double(float)>& error) {
  tessera::test::Random random(1);
  double largest = 0;
  for (int i = 0; i < 100000; ++i) largest = std::max(largest, error(static_cast<float>(random.between(low, high))));
  return largest;
}

double relative(float got, double wanted) { return wanted == got ? 0 : std::abs(got / wanted - 1); }

TEST(ExactMath, Exp2) {
  EXPECT_LT(worst(-126, 127, [](float x) { return relative(tessera::exp2(x), std::exp2(double{x})); }), 2e-7);
  EXPECT_EQ(tessera::exp2(10.0F), 1024);
  EXPECT_EQ(tessera::exp2(-200.0F), 0);
  EXPECT_EQ(tessera::exp2(200.0F), 0x1p127F);
}

TEST(ExactMath, Log2) {
  const auto error = [](float x) { return relative(tessera::log2(x), std::log2(double{x})); };
  EXPECT_LT(worst(0.5, 2, error), 4e-7);
  EXPECT_LT(worst(-125, 127, [&](float exponent) { return error(std::exp2(exponent)); }), 4e-7);
  EXPECT_EQ(tessera::log2(1.0F), 0);
}

TEST(ExactMath, Pow) {
  for (const float exponent : {0.41666F, 2.2F, 32.0F, 512.0F}) {
    const auto error = [&](float x) {
      const double wanted = std::pow(double{x}, double{exponent});
      return wanted < 1e-30 ? 0 : relative(tessera::pow(x, exponent), wanted) / (1 + std::abs(std::log2(wanted)));
    };
    EXPECT_LT(worst(0, 1, error), 3e-7) << exponent;
  }
  EXPECT_EQ(tessera::pow(0.0F, 0.0F), 0);
  EXPECT_EQ(tessera::pow(-1.0F, 2.0F), 0);
}

TEST(ExactMath, SineAndCosine) {
  for (const double range : {7, 1000}) {
    EXPECT_LT(worst(-range, range, [](float x) { return std::abs(tessera::sin(x) - std::sin(double{x})); }), 3e-7);
    EXPECT_LT(worst(-range, range, [](float x) { return std::abs(tessera::cos(x) - std::cos(double{x})); }), 3e-7);
  }
}

TEST(ExactMath, InverseFunctions) {
  const auto atan2_error = [](float angle) {
    const float x = 3 * std::cos(angle);
    const float y = 3 * std::sin(angle);
    return std::abs(tessera::atan2(y, x) - std::atan2(double{y}, double{x}));
  };
  EXPECT_LT(worst(-M_PI, M_PI, atan2_error), 5e-7);
  EXPECT_EQ(tessera::atan2(0.0F, 0.0F), 0);
  EXPECT_LT(worst(-1, 1, [](float x) { return std::abs(tessera::acos(x) - std::acos(double{x})); }), 5e-7);
  EXPECT_EQ(tessera::acos(1.5F), 0);
}

TEST(Lanes, PairsInterpolateToWithinHalfAUnit) {
  tessera::test::Random random(2);
  for (int i = 0; i < 10000; ++i) {
    const int a = random.whole(0, 32767);
    const int b = random.whole(0, 32767);
    const int t = random.whole(0, 32767);
    const int both = tessera::lerp_pairs(a | b << 16, b | a << 16, t | t << 16);
    ASSERT_NEAR(both & 0xFFFF, a + (b - a) * (t / 32768.0), 0.5);
    ASSERT_NEAR(both >> 16, b + (a - b) * (t / 32768.0), 0.5);
  }
}

}  // namespace
