#pragma once

#include <cstdint>

#include <wasm_simd128.h>
#include <xsimd/xsimd.hpp>

// WebAssembly has one vector type for floats, integers and masks, so the comparisons take xsimd's typed batches.
namespace tessera::inline wasm::native {

using Arch = xsimd::wasm;
using IntRegister = v128_t;
using MaskRegister = v128_t;
using Ints = xsimd::batch<std::int32_t, Arch>;
using Floats = xsimd::batch<float, Arch>;

inline v128_t to_bits(v128_t x) { return x; }
inline v128_t from_bits(v128_t x) { return x; }
inline v128_t to_int(v128_t x) { return wasm_i32x4_trunc_sat_f32x4(x); }
inline v128_t to_float(v128_t x) { return wasm_f32x4_convert_i32x4(x); }

inline v128_t both(v128_t a, v128_t b) { return wasm_v128_and(a, b); }
inline v128_t either(v128_t a, v128_t b) { return wasm_v128_or(a, b); }
inline v128_t opposite(v128_t a) { return wasm_v128_not(a); }
inline std::uint32_t lane_bits(v128_t mask) { return wasm_i32x4_bitmask(mask); }
inline v128_t select(v128_t where, v128_t a, v128_t b) { return wasm_v128_bitselect(a, b, where); }

inline v128_t equal(Ints a, Ints b) { return wasm_i32x4_eq(a, b); }
inline v128_t less(Ints a, Ints b) { return wasm_i32x4_lt(a, b); }
inline v128_t equal(Floats a, Floats b) { return wasm_f32x4_eq(a, b); }
inline v128_t less(Floats a, Floats b) { return wasm_f32x4_lt(a, b); }
inline v128_t less_or_equal(v128_t a, v128_t b) { return wasm_f32x4_le(a, b); }

inline v128_t divide(v128_t a, v128_t b) { return wasm_f32x4_div(a, b); }
inline v128_t sqrt(v128_t x) { return wasm_f32x4_sqrt(x); }
inline v128_t floor(v128_t x) { return wasm_f32x4_floor(x); }
// With their arguments swapped, the pseudo-minimum and maximum treat NaN and signed zero as x86 does.
inline v128_t min(v128_t a, v128_t b) { return wasm_f32x4_pmin(b, a); }
inline v128_t max(v128_t a, v128_t b) { return wasm_f32x4_pmax(b, a); }

inline v128_t shift_left(v128_t x, int bits) { return wasm_i32x4_shl(x, bits); }
inline v128_t shift_right(v128_t x, int bits) { return wasm_i32x4_shr(x, bits); }

inline v128_t lerp_pairs(v128_t a, v128_t b, v128_t t) {
  return wasm_i16x8_add(a, wasm_i16x8_q15mulr_sat(wasm_i16x8_sub(b, a), t));
}

inline v128_t broadcast(const void* word) { return wasm_v128_load32_splat(word); }

template <class AddressOfLane>
v128_t load_quads(AddressOfLane address, int lane) {
  return wasm_v128_load(address(lane));
}

template <class AddressOfLane>
void store_quads(AddressOfLane address, int lane, v128_t quad) {
  wasm_v128_store(address(lane), quad);
}

inline void transpose_quads(v128_t (&r)[4]) {
  const v128_t even[] = {wasm_i32x4_shuffle(r[0], r[2], 0, 4, 1, 5), wasm_i32x4_shuffle(r[0], r[2], 2, 6, 3, 7)};
  const v128_t odd[] = {wasm_i32x4_shuffle(r[1], r[3], 0, 4, 1, 5), wasm_i32x4_shuffle(r[1], r[3], 2, 6, 3, 7)};
  r[0] = wasm_i32x4_shuffle(even[0], odd[0], 0, 4, 1, 5);
  r[1] = wasm_i32x4_shuffle(even[0], odd[0], 2, 6, 3, 7);
  r[2] = wasm_i32x4_shuffle(even[1], odd[1], 0, 4, 1, 5);
  r[3] = wasm_i32x4_shuffle(even[1], odd[1], 2, 6, 3, 7);
}

}  // namespace tessera::inline wasm::native
