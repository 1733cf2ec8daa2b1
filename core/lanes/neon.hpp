#pragma once

#include <cstdint>

#include <arm_neon.h>
#include <xsimd/xsimd.hpp>

namespace tessera::inline neon::native {

using Arch = xsimd::neon64;
using IntRegister = int32x4_t;
using MaskRegister = uint32x4_t;

inline int32x4_t to_bits(float32x4_t x) { return vreinterpretq_s32_f32(x); }
inline float32x4_t from_bits(int32x4_t x) { return vreinterpretq_f32_s32(x); }
inline int32x4_t to_int(float32x4_t x) { return vcvtq_s32_f32(x); }
inline float32x4_t to_float(int32x4_t x) { return vcvtq_f32_s32(x); }

inline uint32x4_t both(uint32x4_t a, uint32x4_t b) { return vandq_u32(a, b); }
inline uint32x4_t either(uint32x4_t a, uint32x4_t b) { return vorrq_u32(a, b); }
inline uint32x4_t opposite(uint32x4_t a) { return vmvnq_u32(a); }
inline std::uint32_t lane_bits(uint32x4_t mask) { return vaddvq_u32(vandq_u32(mask, uint32x4_t{1, 2, 4, 8})); }
inline float32x4_t select(uint32x4_t where, float32x4_t a, float32x4_t b) { return vbslq_f32(where, a, b); }

inline uint32x4_t equal(int32x4_t a, int32x4_t b) { return vceqq_s32(a, b); }
inline uint32x4_t less(int32x4_t a, int32x4_t b) { return vcltq_s32(a, b); }
inline uint32x4_t equal(float32x4_t a, float32x4_t b) { return vceqq_f32(a, b); }
inline uint32x4_t less(float32x4_t a, float32x4_t b) { return vcltq_f32(a, b); }
inline uint32x4_t less_or_equal(float32x4_t a, float32x4_t b) { return vcleq_f32(a, b); }

inline float32x4_t divide(float32x4_t a, float32x4_t b) { return vdivq_f32(a, b); }
inline float32x4_t sqrt(float32x4_t x) { return vsqrtq_f32(x); }
inline float32x4_t floor(float32x4_t x) { return vrndmq_f32(x); }
// NEON's own minimum and maximum treat NaN and signed zero differently from x86's.
inline float32x4_t min(float32x4_t a, float32x4_t b) { return select(less(a, b), a, b); }
inline float32x4_t max(float32x4_t a, float32x4_t b) { return select(less(b, a), a, b); }

inline int32x4_t shift_left(int32x4_t x, int bits) { return vshlq_s32(x, vdupq_n_s32(bits)); }
inline int32x4_t shift_right(int32x4_t x, int bits) { return vshlq_s32(x, vdupq_n_s32(-bits)); }

inline int32x4_t lerp_pairs(int32x4_t a, int32x4_t b, int32x4_t t) {
  const int16x8_t from = vreinterpretq_s16_s32(a);
  const int16x8_t step = vqrdmulhq_s16(vsubq_s16(vreinterpretq_s16_s32(b), from), vreinterpretq_s16_s32(t));
  return vreinterpretq_s32_s16(vaddq_s16(from, step));
}

inline int32x4_t broadcast(const void* word) {
  std::int32_t value = 0;
  __builtin_memcpy(&value, word, sizeof value);
  return vdupq_n_s32(value);
}

template <class AddressOfLane>
int32x4_t load_quads(AddressOfLane address, int lane) {
  int32x4_t quad;
  __builtin_memcpy(&quad, address(lane), sizeof quad);
  return quad;
}

template <class AddressOfLane>
void store_quads(AddressOfLane address, int lane, int32x4_t quad) {
  __builtin_memcpy(address(lane), &quad, sizeof quad);
}

inline void transpose_quads(int32x4_t (&r)[4]) {
  const int32x4x2_t even = vzipq_s32(r[0], r[2]);
  const int32x4x2_t odd = vzipq_s32(r[1], r[3]);
  r[0] = vzip1q_s32(even.val[0], odd.val[0]);
  r[1] = vzip2q_s32(even.val[0], odd.val[0]);
  r[2] = vzip1q_s32(even.val[1], odd.val[1]);
  r[3] = vzip2q_s32(even.val[1], odd.val[1]);
}

}  // namespace tessera::inline neon::native
