#pragma once

// The numbers that steer a path. They depend on nothing but the pixel, the path's number and what they are for.

#include <cstdint>

#include <tessera/core/vector.hpp>

namespace tessera::inline TESSERA_ISA {

/// 32 bits in each lane, whose sums and products wrap round.
template <Lanes F>
struct Bits {
  Int<F> word;

  Bits(std::uint32_t value) : word(static_cast<std::int32_t>(value)) {}
  explicit Bits(Int<F> value) : word(value) {}

  friend Bits operator^(Bits a, Bits b) { return Bits(a.word ^ b.word); }
  friend Bits operator&(Bits a, Bits b) { return Bits(a.word & b.word); }
  friend Bits operator<<(Bits a, int bits) { return Bits(a.word << bits); }
  friend Bits operator>>(Bits a, int bits) { return Bits(a.word >> bits) & (~0U >> bits); }
  friend Bits operator+(Bits a, Bits b) {
    return wrapping(a, b, [](auto x, auto y) { return x + y; });
  }
  friend Bits operator*(Bits a, Bits b) {
    return wrapping(a, b, [](auto x, auto y) { return x * y; });
  }

 private:
  template <class Operation>
  static Bits wrapping(Bits a, Bits b, Operation operation) {
    if constexpr (kLanes<F> == 1) {
      return operation(static_cast<std::uint32_t>(a.word), static_cast<std::uint32_t>(b.word));
    } else {
      return Bits(operation(a.word, b.word));
    }
  }
};

/// Every bit of the result depends on every bit of both numbers.
template <Lanes F>
Bits<F> mix_bits(Bits<F> a, Bits<F> b) {
  Bits<F> x = a ^ (b * 0x9E3779B9U + 0x7F4A7C15U);
  x = (x ^ (x >> 16)) * 0x7FEB352DU;
  x = (x ^ (x >> 15)) * 0x846CA68BU;
  return x ^ (x >> 16);
}

inline std::int32_t mix_bits(std::int32_t a, std::int32_t b) { return mix_bits(Bits<float>(a), Bits<float>(b)).word; }

template <Lanes F>
Bits<F> reverse_bits(Bits<F> x) {
  const auto swap = [&](std::uint32_t mask, int bits) { x = ((x & mask) << bits) ^ ((x >> bits) & mask); };
  swap(0x0000FFFFU, 16);
  swap(0x00FF00FFU, 8);
  swap(0x0F0F0F0FU, 4);
  swap(0x33333333U, 2);
  swap(0x55555555U, 1);
  return x;
}

/// Flips each bit at random, by the bits below it alone (Laine and Karras 2011), and then reverses them.
template <Lanes F>
Bits<F> scramble(Bits<F> x, Bits<F> seed) {
  x = x + seed;
  x = x ^ (x * 0x6C50B47CU);
  x = x ^ (x * 0xB82F1E52U);
  x = x ^ (x * 0xC7AFE638U);
  return reverse_bits(x ^ (x * 0x8D22F6E6U));
}

/// From 0 to just below 1.
template <Lanes F>
F to_fraction(Bits<F> bits) {
  return to_float((bits >> 8).word) * 0x1p-24F;
}

/// Point `number` of a sequence in the unit square. Each seed gives another sequence, and in each the first 2^n points
/// fall one into every cell of any grid of 2^n equal cells. It is Sobol's, shuffled and scrambled (Burley 2020).
template <Lanes F>
Vec2<F> sample_point(Bits<F> number, Bits<F> seed) {
  const Bits<F> x = scramble(reverse_bits(number), seed);
  // The second coordinate's digits are the first's times Pascal's triangle, modulo 2.
  Bits<F> y = x ^ (x >> 16);
  y = y ^ ((y >> 8) & 0x00FF00FFU);
  y = y ^ ((y >> 4) & 0x0F0F0F0FU);
  y = y ^ ((y >> 2) & 0x33333333U);
  y = y ^ ((y >> 1) & 0x55555555U);
  return {to_fraction(scramble(x, mix_bits<F>(seed, 1U))), to_fraction(scramble(y, mix_bits<F>(seed, 2U)))};
}

/// Where `share` falls in a rising list of `count` + 1 sums from 0 to 1: an index, and how far beyond it.
struct ListPlace {
  int index;
  float fraction;
};
inline ListPlace find_share(const float* sums, int count, float share) {
  int low = 0;
  for (; count > 1; count -= count / 2) low += sums[low + count / 2] <= share ? count / 2 : 0;
  return {low, min((share - sums[low]) / max(sums[low + 1] - sums[low], kTiny), 1.0F)};
}

}  // namespace tessera::inline TESSERA_ISA
