#pragma once

// Each stage is a template over a lane type F. With `float` it handles one pixel; with `WideFloat`, a register full.
// `Int<F>` and `Mask<F>` are the matching integer and boolean. lanes/scalar.hpp defines what each operation means,
// and every instruction set gives those same bits.

#include <tessera/core/lanes/scalar.hpp>

#if defined(TESSERA_HAS_WIDE_LANES)
#include <tessera/core/lanes/wide.hpp>
#endif

namespace tessera::inline TESSERA_ISA {

/// The widest lane type of the instruction set that this file is being compiled for.
#if defined(TESSERA_HAS_WIDE_LANES)
using NativeFloat = WideFloat;
#else
using NativeFloat = float;
#endif

template <Lanes F>
F clamp(F x, Same<F> low, Same<F> high) {
  return min(max(x, low), high);
}

/// Clamps to [0, 1], and turns NaN into 0.
template <Lanes F>
F saturate(F x) {
  return clamp(x, 0.0F, 1.0F);
}

template <Lanes F>
F square(F x) {
  return x * x;
}

template <Lanes F>
F lerp(Same<F> a, Same<F> b, F t) {
  return a + (b - a) * t;
}

template <Lanes F>
F abs(F x) {
  return from_bits(to_bits(x) & 0x7FFFFFFF);
}

/// `x`, negated where the sign bit of `sign` is set.
template <Lanes F>
F times_sign(F x, F sign) {
  return from_bits(to_bits(x) ^ (to_bits(sign) & INT32_MIN));
}

// The rest is internal.

template <Lanes F>
Vec4<F> from_bits(const Vec4<Int<F>>& record) {
  return {from_bits(record.x), from_bits(record.y), from_bits(record.z), from_bits(record.w)};
}

template <Lanes F>
Vec4<F> transpose(const Vec4<F>& words) {
  return from_bits<F>(
      transpose<F>(Vec4<Int<F>>{to_bits(words.x), to_bits(words.y), to_bits(words.z), to_bits(words.w)}));
}

/// Whether all the lanes at `words` hold the same number.
template <Lanes F>
bool is_shared(const std::int32_t* words) {
  return all(load<F>(words) == words[0]);
}

/// The lanes of a register as an array, for the steps that go one lane at a time.
template <Lanes F>
struct LaneArray {
  std::int32_t lane[kLanes<F>];

  explicit LaneArray(Int<F> lanes) {
    store(lane, lanes);
    // Keeps the compiler from extracting each lane from the register, which is slower than reloading it.
    if constexpr (kLanes<F> != 1) builtin::force_to_memory(lane);
  }
};

/// Takes the lowest set bit out of `bits`, and returns its place.
inline int pop_lane(std::uint32_t& bits) {
  const int lane = builtin::lowest_bit(bits);
  bits &= bits - 1;
  return lane;
}

}  // namespace tessera::inline TESSERA_ISA
