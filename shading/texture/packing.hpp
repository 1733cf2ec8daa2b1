#pragma once

// Tuning for the filters: each 32-bit lane holds two channels, and one instruction blends both.

#include <tessera/core/vector.hpp>
#include <tessera/shading/texture/fixed_point.hpp>
#include <tessera/shading/texture/texture.hpp>

namespace tessera::inline TESSERA_ISA {

/// A Texel in each lane: channels 0 and 1 in x, and 2 and 3 in y.
template <Lanes F>
using TexelPairs = Vec2<Int<F>>;

template <Lanes F>
Vec4<F> unpack(const TexelPairs<F>& pairs) {
  const Vec4<F> fixed = {to_float(pairs.x & 0xFFFF), to_float(pairs.x >> 16), to_float(pairs.y & 0xFFFF),
                         to_float(pairs.y >> 16)};
  return fixed * (1.0F / kTexelOne);
}

template <Lanes F>
TexelPairs<F> lerp_texels(const TexelPairs<F>& a, const TexelPairs<F>& b, Int<F> weight) {
  return {lerp_pairs(a.x, b.x, weight), lerp_pairs(a.y, b.y, weight)};
}

/// A weight as `lerp_texels` takes it: once for each channel of a word.
template <class Integer>
Integer pack_weight(Integer fixed) {
  return fixed | fixed << 16;
}

template <Lanes F>
F unpack_weight(Int<F> packed) {
  return from_fixed<F>(packed >> 16);
}

}  // namespace tessera::inline TESSERA_ISA
