#pragma once

#include <tessera/core/exact_math.hpp>

namespace tessera::inline TESSERA_ISA {

/// The sRGB curve as the standard gives it (IEC 61966-2-1): a short straight toe, and then a power.
template <Lanes F>
F srgb_curve(F linear) {
  return select(linear <= 0.0031308F, linear * 12.92F, 1.055F * pow(linear, 1 / 2.4F) - 0.055F);
}

/// The same for `linear` in [0, 1], to within 0.005 of an 8-bit level, and several times as quick. The power is fitted
/// by a ratio of polynomials in sqrt(x).
template <Lanes F>
F encode_srgb(F linear) {
  const F s = sqrt(linear);
  const F curve =
      polynomial(s, -0.00778862373F, 0.222214084F, 1.7495621F, 0.718828884F) / (0.165207254F + s * (1.51756142F + s));
  return select(linear <= 0.0031308F, linear * 12.92F, curve);
}

}  // namespace tessera::inline TESSERA_ISA
