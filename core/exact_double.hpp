#pragma once

/// Double-precision functions for preparation (cameras, animation, tables). They use only IEEE arithmetic, so unlike
/// the C library's they give the same bits on every machine. Each is within 1e-14, relative to max(1, |result|).
namespace tessera::exact {

inline constexpr double kPi = 3.14159265358979323846;

constexpr double radians(double degrees) { return degrees * (kPi / 180); }
constexpr double degrees(double radians) { return radians * (180 / kPi); }

/// The bound holds for |x| up to 1e6.
double sin(double x);
double cos(double x);
double tan(double x);
double atan2(double y, double x);
/// x is clamped to [-1, 1].
double acos(double x);
double exp2(double x);
/// For x above 0.
double log2(double x);
/// 0 for a base at or below 0. The error grows with |log2 of the result|.
double pow(double base, double exponent);

double srgb_to_linear(double encoded);
double linear_to_srgb(double linear);

}  // namespace tessera::exact
