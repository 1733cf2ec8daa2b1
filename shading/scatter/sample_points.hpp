#pragma once

// The numbers that steer a path. They depend on nothing but the pixel, the path's number and what they are for.

#include <cstdint>

#include <tessera/core/vector.hpp>

namespace tessera::inline TESSERA_ISA {

/// Every bit of the result depends on every bit of both numbers.
inline std::uint32_t mix_bits(std::uint32_t a, std::uint32_t b) {
  std::uint32_t x = a ^ (b * 0x9E3779B9U + 0x7F4A7C15U);
  x = (x ^ (x >> 16)) * 0x7FEB352DU;
  x = (x ^ (x >> 15)) * 0x846CA68BU;
  return x ^ (x >> 16);
}

inline std::uint32_t reverse_bits(std::uint32_t x) {
  x = (x << 24) | ((x & 0xFF00U) << 8) | ((x >> 8) & 0xFF00U) | (x >> 24);
  x = ((x & 0x0F0F0F0FU) << 4) | ((x >> 4) & 0x0F0F0F0FU);
  x = ((x & 0x33333333U) << 2) | ((x >> 2) & 0x33333333U);
  return ((x & 0x55555555U) << 1) | ((x >> 1) & 0x55555555U);
}

/// Flips each bit at random, by the bits below it alone (Laine and Karras 2011), and then reverses them.
inline std::uint32_t scramble(std::uint32_t x, std::uint32_t seed) {
  x += seed;
  x ^= x * 0x6C50B47CU;
  x ^= x * 0xB82F1E52U;
  x ^= x * 0xC7AFE638U;
  return reverse_bits(x ^ (x * 0x8D22F6E6U));
}

/// From 0 to just below 1.
inline float to_fraction(std::uint32_t bits) { return to_float(static_cast<std::int32_t>(bits >> 8)) * 0x1p-24F; }

/// Point `number` of a sequence in the unit square. Each seed gives another sequence, and in each the first 2^n points
/// fall one into every cell of any grid of 2^n equal cells. It is Sobol's, shuffled and scrambled (Burley 2020).
inline Float2 sample_point(std::uint32_t number, std::uint32_t seed) {
  const std::uint32_t x = scramble(reverse_bits(number), seed);
  // The second coordinate's digits are the first's times Pascal's triangle, modulo 2.
  std::uint32_t y = x ^ (x >> 16);
  y ^= (y >> 8) & 0x00FF00FFU;
  y ^= (y >> 4) & 0x0F0F0F0FU;
  y ^= (y >> 2) & 0x33333333U;
  y ^= (y >> 1) & 0x55555555U;
  return {to_fraction(scramble(x, mix_bits(seed, 1))), to_fraction(scramble(y, mix_bits(seed, 2)))};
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
