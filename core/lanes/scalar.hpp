#pragma once

#include <cstdint>
#include <type_traits>

#include <tessera/core/lanes/namespace.hpp>
#include <tessera/core/platform/builtins.hpp>
#include <tessera/core/vector_types.hpp>

namespace tessera::inline TESSERA_ISA {

/// Internal.
template <class F>
struct LaneTraits;

template <class F>
concept Lanes = LaneTraits<F>::kCount != 0;

template <class F>
using Int = typename LaneTraits<F>::Int;
template <class F>
using Mask = typename LaneTraits<F>::Mask;
template <class F>
inline constexpr int kLanes = LaneTraits<F>::kCount;

/// A parameter that converts to F instead of deciding what F is.
template <class F>
using Same = std::type_identity_t<F>;

template <>
struct LaneTraits<float> {
  using Int = std::int32_t;
  using Mask = bool;
  static constexpr int kCount = 1;

  static Int lane_numbers() { return 0; }
  static float load(const float* from) { return *from; }
  static Int load(const std::int32_t* from) { return *from; }

  static Vec4<Int> load_record(const void* from) {
    Vec4<Int> record;
    builtin::copy_bytes(&record, from, sizeof record);
    return record;
  }

  template <class AddressOfLane>
  static Vec4<Int> load_records(AddressOfLane address) {
    return load_record(address(0));
  }

  template <class AddressOfLane>
  static Vec4<Int> load_unsorted(AddressOfLane address) {
    return load_record(address(0));
  }

  template <class AddressOfLane, int kRows>
  static void load_unsorted_rows(AddressOfLane address, int pitch, Vec4<Int> (&rows)[kRows]) {
    for (int y = 0; y < kRows; ++y) rows[y] = load_record(address(0) + y * pitch);
  }

  static Vec4<Int> transpose(const Vec4<Int>& words) { return words; }

  template <class AddressOfLane>
  static void store_records(AddressOfLane address, const Vec4<Int>& record) {
    builtin::copy_bytes(address(0), &record, sizeof record);
  }
};

/// 0, 1, 2 and so on.
template <Lanes F>
Int<F> lane_numbers() {
  return LaneTraits<F>::lane_numbers();
}

/// Consecutive values, one per lane. They need no alignment.
template <Lanes F>
F load(const float* from) {
  return LaneTraits<F>::load(from);
}
template <Lanes F>
Int<F> load(const std::int32_t* from) {
  return LaneTraits<F>::load(from);
}
inline void store(float* to, float x) { *to = x; }
inline void store(std::int32_t* to, std::int32_t x) { *to = x; }

// A record is 16 bytes, read as four words. Loading one per lane and transposing beats four gathers on every CPU.
// The functions on records are internal.

/// The record at `base[index[lane]]`.
template <Lanes F, class T>
Vec4<Int<F>> load_records(const T* base, const std::int32_t* index) {
  return LaneTraits<F>::load_records([=](int lane) { return base + static_cast<std::uint32_t>(index[lane]); });
}

/// The record at `first[lane]`.
template <Lanes F, class T>
Vec4<Int<F>> load_records(const T* first) {
  return LaneTraits<F>::load_records([=](int lane) { return first + lane; });
}

/// The same records as `load_records` gives, each still in one piece. Arithmetic that treats their four words alike
/// can be done on several of them first, and then one `transpose` sorts the result.
template <Lanes F, class T>
Vec4<Int<F>> load_unsorted(const T* base, const std::int32_t* index) {
  return LaneTraits<F>::load_unsorted([=](int lane) { return base + static_cast<std::uint32_t>(index[lane]); });
}

/// `load_unsorted` at `base`, at `base + pitch`, and so on.
template <Lanes F, class T, int kRows>
void load_unsorted_rows(const T* base, const std::int32_t* index, int pitch, Vec4<Int<F>> (&rows)[kRows]) {
  LaneTraits<F>::load_unsorted_rows([=](int lane) { return base + static_cast<std::uint32_t>(index[lane]); }, pitch,
                                    rows);
}

/// From whole records to a register for each of their words, and back.
template <Lanes F>
Vec4<Int<F>> transpose(const Vec4<Int<F>>& words) {
  return LaneTraits<F>::transpose(words);
}

/// One record, in every lane.
template <Lanes F, class T>
Vec4<Int<F>> broadcast_record(const T* from) {
  return LaneTraits<F>::load_record(from);
}

template <Lanes F, class T>
void store_records(T* first, const Vec4<Int<F>>& records) {
  LaneTraits<F>::store_records([=](int lane) { return first + lane; }, records);
}

inline float select(bool where, float a, float b) { return where ? a : b; }
inline std::int32_t select(bool where, std::int32_t a, std::int32_t b) { return where ? a : b; }

// A vote across lanes may skip work, but must never change a lane's value.
inline std::uint32_t lane_bits(bool mask) { return mask ? 1 : 0; }
inline bool any(bool mask) { return mask; }
inline bool all(bool mask) { return mask; }

// Both give `b` where either is NaN.
inline float min(float a, float b) { return a < b ? a : b; }
inline float max(float a, float b) { return a > b ? a : b; }
inline std::int32_t min(std::int32_t a, std::int32_t b) { return a < b ? a : b; }
inline std::int32_t max(std::int32_t a, std::int32_t b) { return a > b ? a : b; }

inline float sqrt(float x) { return builtin::sqrt(x); }
inline float floor(float x) { return builtin::floor(x); }

/// Rounds towards zero. `x` must fit an integer: instruction sets disagree about those that do not.
inline std::int32_t to_int(float x) { return static_cast<std::int32_t>(x); }
inline float to_float(std::int32_t x) { return static_cast<float>(x); }
inline std::int32_t to_bits(float x) { return builtin::bit_cast<std::int32_t>(x); }
inline float from_bits(std::int32_t x) { return builtin::bit_cast<float>(x); }

/// Internal. a + (b - a) * t / 32768, rounded, for each of the two 15-bit numbers in a word.
inline std::int32_t lerp_pairs(std::int32_t a, std::int32_t b, std::int32_t t) {
  const auto half = [](int from, int to, int weight) { return from + (((to - from) * weight + 16384) >> 15); };
  return half(a & 0xFFFF, b & 0xFFFF, t & 0xFFFF) | half(a >> 16, b >> 16, t >> 16) << 16;
}

}  // namespace tessera::inline TESSERA_ISA
