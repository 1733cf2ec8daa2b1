#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include <tessera/core/exact_double.hpp>

namespace tessera {
namespace {

constexpr double kBound = 1e-14;

/// Over evenly spread points and both ends, relative to max(1, |result|).
template <class Ours, class Reference>
double worst_error(Ours ours, Reference reference, double from, double to) {
  constexpr int kSteps = 20'011;
  double worst = 0;
  for (int i = 0; i <= kSteps; ++i) {
    const double x = from + (to - from) * i / kSteps;
    const double expected = reference(x);
    const double error = std::abs(ours(x) - expected) / std::max(1.0, std::abs(expected));
    if (std::isnan(error)) return HUGE_VAL;
    worst = std::max(worst, error);
  }
  return worst;
}

TEST(ExactDouble, SineAndCosineMeetTheirBound) {
  for (const double reach : {1e-6, 7.0, 1e6}) {
    EXPECT_LE(worst_error(
                  exact::sin, [](double x) { return std::sin(x); }, -reach, reach),
              kBound)
        << reach;
    EXPECT_LE(worst_error(
                  exact::cos, [](double x) { return std::cos(x); }, -reach, reach),
              kBound)
        << reach;
  }
  EXPECT_EQ(exact::sin(0), 0);
  EXPECT_EQ(exact::cos(0), 1);
}

TEST(ExactDouble, TangentMeetsItsBound) {
  EXPECT_LE(worst_error(
                exact::tan, [](double x) { return std::tan(x); }, -1.57, 1.57),
            kBound);
}

TEST(ExactDouble, InversesMeetTheirBound) {
  EXPECT_LE(worst_error(
                exact::acos, [](double x) { return std::acos(x); }, -1, 1),
            kBound);
  EXPECT_LE(worst_error(
                exact::acos, [](double x) { return std::acos(x); }, 1 - 1e-9, 1),
            kBound);
  EXPECT_EQ(exact::acos(1.5), 0);
  for (const double x : {-1e9, -1.0, -1e-9, 0.0, 1e-9, 1.0, 1e9}) {
    EXPECT_LE(
        worst_error([&](double y) { return exact::atan2(y, x); }, [&](double y) { return std::atan2(y, x); }, -9, 9),
        kBound)
        << x;
  }
  EXPECT_EQ(exact::atan2(0, 0), 0);
}

TEST(ExactDouble, PowersMeetTheirBound) {
  EXPECT_LE(worst_error(
                exact::exp2, [](double x) { return std::exp2(x); }, -1000, 1000),
            kBound);
  for (const double top : {1e-300, 1e-3, 2.0, 1e300}) {
    EXPECT_LE(worst_error(
                  exact::log2, [](double x) { return std::log2(x); }, top / 1000, top),
              kBound)
        << top;
  }
  EXPECT_LE(worst_error([](double x) { return exact::pow(x, 2.4); }, [](double x) { return std::pow(x, 2.4); }, 0, 16),
            kBound);
  EXPECT_EQ(exact::exp2(10), 1024);
  EXPECT_EQ(exact::log2(0.125), -3);
  EXPECT_EQ(exact::pow(-2, 2), 0);
}

TEST(ExactDouble, SrgbFollowsItsDefinition) {
  const auto decode = [](double x) { return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4); };
  const auto encode = [](double x) { return x <= 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055; };
  EXPECT_LE(worst_error(exact::srgb_to_linear, decode, 0, 1), kBound);
  EXPECT_LE(worst_error(exact::linear_to_srgb, encode, 0, 1), kBound);
}

}  // namespace
}  // namespace tessera
