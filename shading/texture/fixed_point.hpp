#pragma once

#include <tessera/core/lanes.hpp>

namespace tessera::inline TESSERA_ISA {

/// Filter weights, places among texels and mip levels are integers with this many bits after the point.
inline constexpr int kFractionBits = 15;
inline constexpr int kFixedOne = 1 << kFractionBits;

template <Lanes F>
Int<F> to_fixed(F x) {
  return to_int(x * float{kFixedOne});
}

template <Lanes F>
F from_fixed(Int<F> fixed) {
  return to_float(fixed) / float{kFixedOne};
}

/// The part before the point, as a plain integer.
template <class Integer>
Integer whole(Integer fixed) {
  return fixed >> kFractionBits;
}

template <class Integer>
Integer fraction(Integer fixed) {
  return fixed & (kFixedOne - 1);
}

template <class Integer>
Integer round_to_whole(Integer fixed) {
  return (fixed + kFixedOne / 2) & -kFixedOne;
}

/// log2(x) / 2, to within 0.043. Read as an integer, a float is its exponent followed by 23 bits that rise evenly to
/// the next power of two: its logarithm, in fixed point.
template <Lanes F>
Int<F> half_log2(F x) {
  return (to_bits(x) - to_bits(1.0F)) >> (23 - kFractionBits + 1);
}

}  // namespace tessera::inline TESSERA_ISA
