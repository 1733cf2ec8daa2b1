#pragma once

// The C library's functions differ between machines, so pixels use these. The coefficients are minimax fits.

#include <tessera/core/lanes.hpp>

namespace tessera::inline TESSERA_ISA {

inline constexpr float kPi = 3.14159265F;
inline constexpr float kInversePi = 0.318309886F;
inline constexpr float kLog2OfE = 1.44269504F;

/// c0 + c1 x + c2 x^2 + ...
template <Lanes F, class... Higher>
F polynomial(F x, float c0, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return c0;
  } else {
    return c0 + x * polynomial(x, higher...);
  }
}

/// Relative error below 2e-7. 0 below -126, and 2^127 above 127.
template <Lanes F>
F exp2(F x) {
  const F limited = clamp(x, -126.0F, 127.0F);
  const F whole = floor(limited + 0.5F);
  const F mantissa = polynomial(limited - whole, 1.0F, 0.693147203F, 0.240226479F, 0.0555033247F, 0.00961843736F,
                                0.00133988744F, 0.000153533618F);
  return select(x < -126.0F, F(0.0F), mantissa * from_bits((to_int(whole) + 127) << 23));
}

/// Relative error below 4e-7, for x that is positive and not denormal.
template <Lanes F>
F log2(F x) {
  constexpr std::int32_t kBitsOfRootHalf = 0x3F3504F3;
  const Int<F> exponent = (to_bits(x) - kBitsOfRootHalf) >> 23;
  const F mantissa = from_bits(to_bits(x) - (exponent << 23));  // Between sqrt(1/2) and sqrt(2).
  const F s = (mantissa - 1.0F) / (mantissa + 1.0F);
  return to_float(exponent) + s * polynomial(s * s, 2.88539008F, 0.961798854F, 0.576713764F, 0.43175023F);
}

/// Relative error below 3e-7 * (1 + |log2 of the result|). 0 for a base below 1e-37.
template <Lanes F>
F pow(F base, Same<F> exponent) {
  constexpr float kSmallestBase = 1e-37F;
  return select(base >= kSmallestBase, exp2(exponent * log2(max(base, kSmallestBase))), F(0.0F));
}

/// Internal. sin(x + half_turns * pi), where `half_turns` is 0 or 1/2.
template <Lanes F>
F shifted_sine(F x, float half_turns) {
  const F whole = floor(x * kInversePi + (0.5F + half_turns));
  // pi in two parts, the first with so few bits that its multiples are exact (Cody and Waite).
  const F rest = (x - (whole - half_turns) * 3.140625F) - (whole - half_turns) * 9.67653590e-4F;
  const F sine = rest * polynomial(rest * rest, 1.0F, -0.16666658F, 0.00833305106F, -0.000198090753F, 2.60522492e-6F);
  return from_bits(to_bits(sine) ^ (to_int(whole) << 31));
}

/// Absolute error below 3e-7, for |x| up to 1000.
template <Lanes F>
F sin(F x) {
  return shifted_sine(x, 0.0F);
}
template <Lanes F>
F cos(F x) {
  return shifted_sine(x, 0.5F);
}

/// Absolute error below 5e-7. 0 at the origin.
template <Lanes F>
F atan2(F y, F x) {
  const F tangent = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-37F);
  F angle = tangent * polynomial(tangent * tangent, 0.999999336F, -0.333298608F, 0.199465655F, -0.139086288F,
                                 0.0964219536F, -0.0559123006F, 0.0218629402F, -0.00405456246F);
  angle = select(abs(y) > abs(x), kPi / 2 - angle, angle);
  return times_sign(select(x < 0.0F, kPi - angle, angle), y);
}

/// Absolute error below 5e-7. x is clamped to [-1, 1].
template <Lanes F>
F acos(F x) {
  const F cosine = clamp(x, -1.0F, 1.0F);
  return atan2(sqrt((1.0F - cosine) * (1.0F + cosine)), cosine);
}

}  // namespace tessera::inline TESSERA_ISA
