#pragma once

#include <concepts>

#include <tessera/core/lanes/scalar.hpp>

// `native` holds what xsimd lacks, and what it does differently from one instruction set to the next.
#if defined(TESSERA_LANES_AVX512)
#include <tessera/core/lanes/avx512.hpp>
#elif defined(TESSERA_LANES_AVX2)
#include <tessera/core/lanes/avx2.hpp>
#elif defined(TESSERA_LANES_WASM)
#include <tessera/core/lanes/wasm.hpp>
#else
#include <tessera/core/lanes/neon.hpp>
#endif

namespace tessera::inline TESSERA_ISA {

struct WideMask {
  native::MaskRegister bits;

  friend WideMask operator&&(WideMask a, WideMask b) { return {native::both(a.bits, b.bits)}; }
  friend WideMask operator||(WideMask a, WideMask b) { return {native::either(a.bits, b.bits)}; }
  friend WideMask operator!(WideMask a) { return {native::opposite(a.bits)}; }

  __attribute__((
      unavailable("this condition differs from pixel to pixel, so `if` and `?:` cannot take it; write "
                  "select(condition, a, b)"))) explicit
  operator bool() const;
};

struct WideInt {
  using Batch = xsimd::batch<std::int32_t, native::Arch>;
  Batch lanes;

  WideInt() = default;
  template <std::same_as<std::int32_t> T>
  WideInt(T value) : lanes(value) {}
  explicit WideInt(Batch batch) : lanes(batch) {}

  friend WideInt operator+(WideInt a, WideInt b) { return WideInt(a.lanes + b.lanes); }
  friend WideInt operator-(WideInt a, WideInt b) { return WideInt(a.lanes - b.lanes); }
  friend WideInt operator*(WideInt a, WideInt b) { return WideInt(a.lanes * b.lanes); }
  friend WideInt operator&(WideInt a, WideInt b) { return WideInt(a.lanes & b.lanes); }
  friend WideInt operator|(WideInt a, WideInt b) { return WideInt(a.lanes | b.lanes); }
  friend WideInt operator^(WideInt a, WideInt b) { return WideInt(a.lanes ^ b.lanes); }
  friend WideInt operator<<(WideInt a, int bits) { return WideInt(native::shift_left(a.lanes, bits)); }
  friend WideInt operator>>(WideInt a, int bits) { return WideInt(native::shift_right(a.lanes, bits)); }
  WideInt& operator+=(WideInt b) { return *this = *this + b; }

  friend WideMask operator==(WideInt a, WideInt b) { return {native::equal(a.lanes, b.lanes)}; }
  friend WideMask operator!=(WideInt a, WideInt b) { return !(a == b); }
  friend WideMask operator<(WideInt a, WideInt b) { return {native::less(a.lanes, b.lanes)}; }
  friend WideMask operator>(WideInt a, WideInt b) { return b < a; }
  friend WideMask operator<=(WideInt a, WideInt b) { return !(b < a); }
  friend WideMask operator>=(WideInt a, WideInt b) { return !(a < b); }
};

struct WideFloat {
  using Batch = xsimd::batch<float, native::Arch>;
  Batch lanes;

  WideFloat() = default;
  WideFloat(float value) : lanes(value) {}
  explicit WideFloat(Batch batch) : lanes(batch) {}

  friend WideFloat operator+(WideFloat a, WideFloat b) { return WideFloat(a.lanes + b.lanes); }
  friend WideFloat operator-(WideFloat a, WideFloat b) { return WideFloat(a.lanes - b.lanes); }
  friend WideFloat operator*(WideFloat a, WideFloat b) { return WideFloat(a.lanes * b.lanes); }
  friend WideFloat operator/(WideFloat a, WideFloat b) { return WideFloat(native::divide(a.lanes, b.lanes)); }
  friend WideFloat operator-(WideFloat a) { return WideFloat(a.lanes ^ Batch(-0.0F)); }
  WideFloat& operator+=(WideFloat b) { return *this = *this + b; }
  WideFloat& operator*=(WideFloat b) { return *this = *this * b; }

  friend WideMask operator==(WideFloat a, WideFloat b) { return {native::equal(a.lanes, b.lanes)}; }
  friend WideMask operator!=(WideFloat a, WideFloat b) { return !(a == b); }
  friend WideMask operator<(WideFloat a, WideFloat b) { return {native::less(a.lanes, b.lanes)}; }
  friend WideMask operator>(WideFloat a, WideFloat b) { return b < a; }
  friend WideMask operator<=(WideFloat a, WideFloat b) { return {native::less_or_equal(a.lanes, b.lanes)}; }
  friend WideMask operator>=(WideFloat a, WideFloat b) { return b <= a; }
};

template <>
struct LaneTraits<WideFloat> {
  using Int = WideInt;
  using Mask = WideMask;
  static constexpr int kCount = static_cast<int>(WideFloat::Batch::size);

  static Int lane_numbers() {
    static constexpr std::int32_t kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(kNumbers);
  }
  static WideFloat load(const float* from) { return WideFloat(WideFloat::Batch::load_unaligned(from)); }
  static Int load(const std::int32_t* from) { return Int(Int::Batch::load_unaligned(from)); }

  static Vec4<Int> load_record(const void* from) {
    const auto word = [=](int i) { return Int(native::broadcast(static_cast<const char*>(from) + 4L * i)); };
    return {word(0), word(1), word(2), word(3)};
  }

  /// Register r holds the records of lanes r, r + 4, r + 8 and so on; transposing each 4x4 block sorts their words.
  template <class AddressOfLane>
  static Vec4<Int> load_unsorted(AddressOfLane address) {
    return {Int(native::load_quads(address, 0)), Int(native::load_quads(address, 1)),
            Int(native::load_quads(address, 2)), Int(native::load_quads(address, 3))};
  }

  static Vec4<Int> transpose(const Vec4<Int>& words) {
    native::IntRegister r[] = {words.x.lanes, words.y.lanes, words.z.lanes, words.w.lanes};
    native::transpose_quads(r);
    return {Int(r[0]), Int(r[1]), Int(r[2]), Int(r[3])};
  }

  template <class AddressOfLane>
  static Vec4<Int> load_records(AddressOfLane address) {
    return transpose(load_unsorted(address));
  }

  /// Each address is worked out once and then dropped. Row by row, the compiler would keep them all, and spill.
  template <class AddressOfLane, int kRows>
  static void load_unsorted_rows(AddressOfLane address, int pitch, Vec4<Int> (&rows)[kRows]) {
    const auto load_register = [&](int r, Int Vec4<Int>::*word) {
#pragma GCC unroll 4
      for (int y = 0; y < kRows; ++y) {
        rows[y].*word = Int(native::load_quads([&](int lane) { return address(lane) + y * pitch; }, r));
      }
    };
    load_register(0, &Vec4<Int>::x);
    load_register(1, &Vec4<Int>::y);
    load_register(2, &Vec4<Int>::z);
    load_register(3, &Vec4<Int>::w);
  }

#if defined(TESSERA_LANES_AVX2) || defined(TESSERA_LANES_AVX512)
  /// Fetches as many records as fit in one register, and gives each lane the one that starts at its `first_word`.
  template <class AddressOfRecord>
  static Vec4<Int> deal_records(AddressOfRecord address, Int first_word) {
    const native::IntRegister words = native::load_quads([&](int lane) { return address(lane / 4); }, 0);
    const auto word = [&](int i) { return Int(native::permute(words, (first_word + i).lanes)); };
    return {word(0), word(1), word(2), word(3)};
  }
#endif

  template <class AddressOfLane>
  static void store_records(AddressOfLane address, const Vec4<Int>& records) {
    native::IntRegister r[] = {records.x.lanes, records.y.lanes, records.z.lanes, records.w.lanes};
    native::transpose_quads(r);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) native::store_quads(address, i, r[i]);
  }
};

inline void store(float* to, WideFloat x) { x.lanes.store_unaligned(to); }
inline void store(std::int32_t* to, WideInt x) { x.lanes.store_unaligned(to); }

inline WideInt to_int(WideFloat x) { return WideInt(native::to_int(x.lanes)); }
inline WideFloat to_float(WideInt x) { return WideFloat(native::to_float(x.lanes)); }
inline WideInt to_bits(WideFloat x) { return WideInt(native::to_bits(x.lanes)); }
inline WideFloat from_bits(WideInt x) { return WideFloat(native::from_bits(x.lanes)); }

inline WideFloat select(WideMask where, WideFloat a, WideFloat b) {
  return WideFloat(native::select(where.bits, a.lanes, b.lanes));
}
inline WideInt select(WideMask where, WideInt a, WideInt b) {
  return to_bits(select(where, from_bits(a), from_bits(b)));
}

inline std::uint32_t lane_bits(WideMask mask) { return native::lane_bits(mask.bits); }
inline bool any(WideMask mask) { return lane_bits(mask) != 0; }
inline bool all(WideMask mask) { return lane_bits(mask) == (1U << kLanes<WideFloat>)-1; }

inline WideFloat min(WideFloat a, WideFloat b) { return WideFloat(native::min(a.lanes, b.lanes)); }
inline WideFloat max(WideFloat a, WideFloat b) { return WideFloat(native::max(a.lanes, b.lanes)); }
inline WideInt min(WideInt a, WideInt b) { return WideInt(xsimd::min(a.lanes, b.lanes)); }
inline WideInt max(WideInt a, WideInt b) { return WideInt(xsimd::max(a.lanes, b.lanes)); }

inline WideFloat sqrt(WideFloat x) { return WideFloat(native::sqrt(x.lanes)); }
inline WideFloat floor(WideFloat x) { return WideFloat(native::floor(x.lanes)); }

inline WideInt lerp_pairs(WideInt a, WideInt b, WideInt t) {
  return WideInt(native::lerp_pairs(a.lanes, b.lanes, t.lanes));
}

}  // namespace tessera::inline TESSERA_ISA
