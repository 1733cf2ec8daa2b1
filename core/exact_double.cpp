#include <algorithm>
#include <cmath>

#include <tessera/core/exact_double.hpp>

// floor, fmod, frexp, ldexp and sqrt have one right answer, so every C library agrees on them.
namespace tessera::exact {
namespace {

constexpr double kLn2 = 0.69314718055994530942;

/// sin(x + quarter_turns * pi/2), by Taylor series around the nearest multiple of pi/2.
double shifted_sine(double x, int quarter_turns) {
  // pi/2 in two parts, the first with so few bits that its multiples are exact (Cody and Waite).
  constexpr double kHalfPiHigh = 1.57079632673412561417;
  constexpr double kHalfPiLow = 6.07710050650619224932e-11;
  if (!std::isfinite(x)) return 0;
  if (std::abs(x) > 1e6) x = std::fmod(x, 2 * kPi);
  const double turns = std::floor(x * (2 / kPi) + 0.5);
  const double rest = (x - turns * kHalfPiHigh) - turns * kHalfPiLow;
  const int quadrant = (static_cast<int>(turns) + quarter_turns) & 3;
  const bool is_cosine = quadrant % 2 == 1;
  double sum = 1;
  for (int n = is_cosine ? 18 : 19; n > 1; n -= 2) sum = 1 - sum * rest * rest / (n * (n - 1));
  const double value = is_cosine ? sum : sum * rest;
  return quadrant < 2 ? value : -value;
}

/// x + sign x^3/3 + x^5/5 + sign x^7/7 ...: atanh for sign 1 and atan for -1, where |x| is below 0.2.
double odd_series(double x, double sign) {
  double sum = 0;
  for (int n = 23; n > 0; n -= 2) sum = 1.0 / n + sign * x * x * sum;
  return x * sum;
}

}  // namespace

double sin(double x) { return shifted_sine(x, 0); }
double cos(double x) { return shifted_sine(x, 1); }
double tan(double x) { return sin(x) / cos(x); }

double atan2(double y, double x) {
  const double longer = std::max(std::abs(x), std::abs(y));
  if (longer == 0) return 0;
  double tangent = std::min(std::abs(x), std::abs(y)) / longer;
  for (int halving = 0; halving < 2; ++halving) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  double angle = 4 * odd_series(tangent, -1);
  if (std::abs(y) > std::abs(x)) angle = kPi / 2 - angle;
  if (x < 0) angle = kPi - angle;
  return y < 0 ? -angle : angle;
}

double acos(double x) {
  x = std::clamp(x, -1.0, 1.0);
  return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

double exp2(double x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -1100.0, 1100.0);
  const double whole = std::floor(x + 0.5);
  const double rest = (x - whole) * kLn2;
  double sum = 1;
  for (int n = 14; n > 0; --n) sum = 1 + sum * rest / n;
  return std::ldexp(sum, static_cast<int>(whole));
}

double log2(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < 0.70710678118654752) {
    mantissa *= 2;
    --exponent;
  }
  return exponent + odd_series((mantissa - 1) / (mantissa + 1), 1) * (2 / kLn2);
}

double pow(double base, double exponent) { return base > 0 ? exp2(exponent * log2(base)) : 0; }

double srgb_to_linear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

}  // namespace tessera::exact
