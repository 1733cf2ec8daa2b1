#pragma once

#include <cstdint>

// GCC 12 mistakes the deliberately undefined operands in its own AVX-512 header for uninitialised variables.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#include <xsimd/xsimd.hpp>

namespace tessera::inline avx512::native {

using Arch = xsimd::avx512dq;
using IntRegister = __m512i;
using MaskRegister = __mmask16;

inline __m512i to_bits(__m512 x) { return _mm512_castps_si512(x); }
inline __m512 from_bits(__m512i x) { return _mm512_castsi512_ps(x); }
inline __m512i to_int(__m512 x) { return _mm512_cvttps_epi32(x); }
inline __m512 to_float(__m512i x) { return _mm512_cvtepi32_ps(x); }

inline __mmask16 both(__mmask16 a, __mmask16 b) { return _mm512_kand(a, b); }
inline __mmask16 either(__mmask16 a, __mmask16 b) { return _mm512_kor(a, b); }
inline __mmask16 opposite(__mmask16 a) { return _mm512_knot(a); }
inline std::uint32_t lane_bits(__mmask16 mask) { return _cvtmask16_u32(mask); }
inline __m512 select(__mmask16 where, __m512 a, __m512 b) { return _mm512_mask_blend_ps(where, b, a); }

inline __mmask16 equal(__m512i a, __m512i b) { return _mm512_cmpeq_epi32_mask(a, b); }
inline __mmask16 less(__m512i a, __m512i b) { return _mm512_cmpgt_epi32_mask(b, a); }
inline __mmask16 equal(__m512 a, __m512 b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
inline __mmask16 less(__m512 a, __m512 b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
inline __mmask16 less_or_equal(__m512 a, __m512 b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }

inline __m512 divide(__m512 a, __m512 b) { return _mm512_div_ps(a, b); }
inline __m512 sqrt(__m512 x) { return _mm512_sqrt_ps(x); }
inline __m512 floor(__m512 x) { return _mm512_floor_ps(x); }
inline __m512 min(__m512 a, __m512 b) { return _mm512_min_ps(a, b); }
inline __m512 max(__m512 a, __m512 b) { return _mm512_max_ps(a, b); }

inline __m512i shift_left(__m512i x, int bits) { return _mm512_slli_epi32(x, bits); }
inline __m512i shift_right(__m512i x, int bits) { return _mm512_srai_epi32(x, bits); }

inline __m512i lerp_pairs(__m512i a, __m512i b, __m512i t) {
  return _mm512_add_epi16(a, _mm512_mulhrs_epi16(_mm512_sub_epi16(b, a), t));
}

inline __m512i broadcast(const void* word) { return _mm512_broadcastd_epi32(_mm_loadu_si32(word)); }

template <class AddressOfLane>
__m512i load_quads(AddressOfLane address, int lane) {
  const auto quad = [&](int i) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(address(i))); };
  __m512i quads = _mm512_castsi128_si512(quad(lane));
  quads = _mm512_inserti32x4(quads, quad(lane + 4), 1);
  quads = _mm512_inserti32x4(quads, quad(lane + 8), 2);
  return _mm512_inserti32x4(quads, quad(lane + 12), 3);
}

template <class AddressOfLane>
void store_quads(AddressOfLane address, int lane, __m512i quads) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(address(lane)), _mm512_castsi512_si128(quads));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(address(lane + 4)), _mm512_extracti32x4_epi32(quads, 1));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(address(lane + 8)), _mm512_extracti32x4_epi32(quads, 2));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(address(lane + 12)), _mm512_extracti32x4_epi32(quads, 3));
}

inline __m512i permute(__m512i words, __m512i from) { return _mm512_permutexvar_epi32(from, words); }

inline void transpose_quads(__m512i (&r)[4]) {
  const __m512i xy01 = _mm512_unpacklo_epi32(r[0], r[1]);
  const __m512i zw01 = _mm512_unpackhi_epi32(r[0], r[1]);
  const __m512i xy23 = _mm512_unpacklo_epi32(r[2], r[3]);
  const __m512i zw23 = _mm512_unpackhi_epi32(r[2], r[3]);
  r[0] = _mm512_unpacklo_epi64(xy01, xy23);
  r[1] = _mm512_unpackhi_epi64(xy01, xy23);
  r[2] = _mm512_unpacklo_epi64(zw01, zw23);
  r[3] = _mm512_unpackhi_epi64(zw01, zw23);
}

}  // namespace tessera::inline avx512::native
