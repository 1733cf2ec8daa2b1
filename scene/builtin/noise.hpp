#pragma once

#include <algorithm>
#include <cstdint>

#include <tessera/core/vector_types.hpp>

// Internal: the pieces of a procedural texture. They use only integer and IEEE arithmetic, so every machine paints the
// same texels.
namespace tessera::builtin {

inline float mix(float a, float b, float share) { return a + (b - a) * share; }
inline Float3 mix(Float3 a, Float3 b, float share) {
  return {mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share)};
}

inline float ease(float x) { return x * x * (3 - 2 * x); }

/// Rises smoothly from 0 at `from` to 1 at `to`.
inline float ramp(float from, float to, float x) {
  return ease(std::min(std::max((x - from) / (to - from), 0.0F), 1.0F));
}

/// From 0 to 1, and unrelated for different arguments.
inline float random_at(int x, int y, int seed) {
  std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x85EBCA77U +
                       static_cast<std::uint32_t>(seed) * 0xC2B2AE3DU;
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
  bits = (bits ^ (bits >> 13)) * 0x297A2D39U;
  return static_cast<float>(bits >> 8) * 0x1p-24F;
}

struct GridPlace {
  int cell;
  int next_cell;
  float within;  ///< From 0 to 1.
};

/// Where a coordinate falls among `cells` cells that repeat with period 1.
inline GridPlace on_grid(float coordinate, int cells) {
  // In 32.32 fixed point, dropping the upper half wraps.
  const auto fraction = static_cast<std::uint32_t>(static_cast<std::int64_t>(coordinate * 0x1p32F));
  const std::int64_t scaled = std::int64_t{fraction} * cells;
  const auto cell = static_cast<int>(scaled >> 32);
  return {cell, cell + 1 < cells ? cell + 1 : 0, static_cast<float>(scaled & 0xFFFFFFFF) * 0x1p-32F};
}

/// Smooth value noise from -1 to 1, with `columns` by `rows` cells in the unit square. It repeats with period 1.
inline float noise(float u, float v, int columns, int rows, int seed) {
  const GridPlace x = on_grid(u, columns);
  const GridPlace y = on_grid(v, rows);
  const float across = ease(x.within);
  const float top = mix(random_at(x.cell, y.cell, seed), random_at(x.next_cell, y.cell, seed), across);
  const float bottom = mix(random_at(x.cell, y.next_cell, seed), random_at(x.next_cell, y.next_cell, seed), across);
  return 2 * mix(top, bottom, ease(y.within)) - 1;
}

/// Octaves of noise, each twice as fine and half as strong as the last.
inline float fractal_noise(float u, float v, int cells, int octaves, int seed) {
  float sum = 0;
  float strength = 0.5F;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += strength * noise(u, v, cells << octave, cells << octave, seed + octave);
    strength /= 2;
  }
  return sum;
}

}  // namespace tessera::builtin
