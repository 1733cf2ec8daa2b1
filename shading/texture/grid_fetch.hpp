#pragma once

// Tuning for bilinear lookups in a grid of floats. Fetching costs far more than blending, so each way saves fetches.

#include <tessera/core/vector.hpp>

namespace tessera::inline TESSERA_ISA {

/// Neighbouring pixels often fall in one cell, and then four loads serve them all.
template <Lanes F>
Vec4<F> interpolate_shared_cell(const Float4* upper, const Float4* lower, const Vec2<F>& weights) {
  // Straight from memory: the compiler would otherwise subtract scalars, and then have to spread the results.
  const auto entry = [](const Float4* at) { return from_bits<F>(broadcast_record<F>(at)); };
  const auto row = [&](const Float4* left) { return lerp(entry(left), entry(left + 1), weights.x); };
  return lerp(row(upper), row(lower), weights.y);
}

/// Blends the entries as they were loaded, with the weights laid out to match, so that only the result is transposed.
template <Lanes F>
Vec4<F> interpolate_cells(const Float4* grid, const std::int32_t* upper, const std::int32_t* lower,
                          const Vec2<F>& weights) {
  const auto blend = [](const Vec4<F>& a, const Vec4<F>& b, F weight) {
    const Vec4<F> t = transpose(Vec4<F>{weight, weight, weight, weight});
    return Vec4<F>{lerp<F>(a.x, b.x, t.x), lerp<F>(a.y, b.y, t.y), lerp<F>(a.z, b.z, t.z), lerp<F>(a.w, b.w, t.w)};
  };
  const auto row = [&](const std::int32_t* left) {
    Vec4<Int<F>> entries[2];
    load_unsorted_rows<F>(grid, left, 1, entries);
    return blend(from_bits<F>(entries[0]), from_bits<F>(entries[1]), weights.x);
  };
  return transpose(blend(row(upper), row(lower), weights.y));
}

}  // namespace tessera::inline TESSERA_ISA
