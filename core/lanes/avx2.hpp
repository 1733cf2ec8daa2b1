#pragma once

#include <cstdint>

#include <immintrin.h>
#include <xsimd/xsimd.hpp>

namespace tessera::inline avx2::native {

using Arch = xsimd::avx2;
using IntRegister = __m256i;
using MaskRegister = __m256;

inline __m256i to_bits(__m256 x) { return _mm256_castps_si256(x); }
inline __m256 from_bits(__m256i x) { return _mm256_castsi256_ps(x); }
inline __m256i to_int(__m256 x) { return _mm256_cvttps_epi32(x); }
inline __m256 to_float(__m256i x) { return _mm256_cvtepi32_ps(x); }

inline __m256 both(__m256 a, __m256 b) { return _mm256_and_ps(a, b); }
inline __m256 either(__m256 a, __m256 b) { return _mm256_or_ps(a, b); }
inline __m256 opposite(__m256 a) { return _mm256_xor_ps(a, from_bits(_mm256_set1_epi32(-1))); }
inline std::uint32_t lane_bits(__m256 mask) { return static_cast<std::uint32_t>(_mm256_movemask_ps(mask)); }
inline __m256 select(__m256 where, __m256 a, __m256 b) { return _mm256_blendv_ps(b, a, where); }

inline __m256 equal(__m256i a, __m256i b) { return from_bits(_mm256_cmpeq_epi32(a, b)); }
inline __m256 less(__m256i a, __m256i b) { return from_bits(_mm256_cmpgt_epi32(b, a)); }
inline __m256 equal(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
inline __m256 less(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
inline __m256 less_or_equal(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }

inline __m256 divide(__m256 a, __m256 b) { return _mm256_div_ps(a, b); }
inline __m256 sqrt(__m256 x) { return _mm256_sqrt_ps(x); }
inline __m256 floor(__m256 x) { return _mm256_floor_ps(x); }
inline __m256 min(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
inline __m256 max(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }

inline __m256i shift_left(__m256i x, int bits) { return _mm256_slli_epi32(x, bits); }
inline __m256i shift_right(__m256i x, int bits) { return _mm256_srai_epi32(x, bits); }

inline __m256i lerp_pairs(__m256i a, __m256i b, __m256i t) {
  return _mm256_add_epi16(a, _mm256_mulhrs_epi16(_mm256_sub_epi16(b, a), t));
}

inline __m256i broadcast(const void* word) { return _mm256_broadcastd_epi32(_mm_loadu_si32(word)); }

template <class AddressOfLane>
__m256i load_quads(AddressOfLane address, int lane) {
  const auto quad = [&](int i) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(address(i))); };
  return _mm256_inserti128_si256(_mm256_castsi128_si256(quad(lane)), quad(lane + 4), 1);
}

template <class AddressOfLane>
void store_quads(AddressOfLane address, int lane, __m256i quads) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(address(lane)), _mm256_castsi256_si128(quads));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(address(lane + 4)), _mm256_extracti128_si256(quads, 1));
}

inline __m256i permute(__m256i words, __m256i from) { return _mm256_permutevar8x32_epi32(words, from); }

inline void transpose_quads(__m256i (&r)[4]) {
  const __m256i xy01 = _mm256_unpacklo_epi32(r[0], r[1]);
  const __m256i zw01 = _mm256_unpackhi_epi32(r[0], r[1]);
  const __m256i xy23 = _mm256_unpacklo_epi32(r[2], r[3]);
  const __m256i zw23 = _mm256_unpackhi_epi32(r[2], r[3]);
  r[0] = _mm256_unpacklo_epi64(xy01, xy23);
  r[1] = _mm256_unpackhi_epi64(xy01, xy23);
  r[2] = _mm256_unpacklo_epi64(zw01, zw23);
  r[3] = _mm256_unpackhi_epi64(zw01, zw23);
}

}  // namespace tessera::inline avx2::native
