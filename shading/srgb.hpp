#pragma once

#include <tessera/core/exact_math.hpp>

namespace tessera::inline TESSERA_ISA {

/// The sRGB curve, for `linear` in [0, 1], to within 0.005 of an 8-bit level. 1.055 x^(1/2.4) - 0.055 is fitted by a
/// ratio of polynomials in sqrt(x).
template <Lanes F>
F encode_srgb(F linear) {
  const F s = sqrt(linear);
  const F curve =
      polynomial(s, -0.00778862373F, 0.222214084F, 1.7495621F, 0.718828884F) / (0.165207254F + s * (1.51756142F + s));
  return select(linear <= 0.0031308F, linear * 12.92F, curve);
}

}  // namespace tessera::inline TESSERA_ISA
