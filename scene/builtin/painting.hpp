#pragma once

#include <cstdint>
#include <functional>

#include <tessera/shading/material.hpp>

// Internal: textures from formulas. They use only IEEE arithmetic, so every machine paints the same texels.
namespace tessera::builtin {

/// What a formula says about one point of a surface.
struct Paint {
  Float3 color{1, 1, 1};  ///< sRGB-encoded, as a painter would pick it.
  float roughness = 0.5F;
  float metallic = 0;
  float occlusion = 1;
  float height = 0;  ///< In units of u.
};

/// Gives `material` base colour, normal, and occlusion-roughness-metallic maps of `side` by `side` texels.
/// `formula(u, v)` should repeat with period 1.
void paint_maps(Material& material, int side, const std::function<Paint(float, float)>& formula);

/// From 0 to 1, and unrelated for different arguments.
float random_at(int x, int y, int seed);

/// Smooth value noise from -1 to 1, with `columns` by `rows` cells in the unit square. It repeats with period 1.
float noise(float u, float v, int columns, int rows, int seed);

/// Octaves of noise, each twice as fine and half as strong as the last.
float fractal_noise(float u, float v, int cells, int octaves, int seed);

/// Rises smoothly from 0 at `from` to 1 at `to`.
float ramp(float from, float to, float x);

inline float mix(float a, float b, float share) { return a + (b - a) * share; }
inline Float3 mix(Float3 a, Float3 b, float share) {
  return {mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share)};
}

/// 0 to 1 as 0 to 255.
std::uint8_t to_byte(float value);

}  // namespace tessera::builtin
