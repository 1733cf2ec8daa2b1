#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include <tessera/shading/material.hpp>

// Internal: textures from formulas.
namespace tessera::builtin {

/// What a formula says about one point of a surface.
struct Paint {
  Float3 color{1, 1, 1};  ///< sRGB-encoded, as a painter would pick it.
  float roughness = 0.5F;
  float metallic = 0;
  float height = 0;  ///< In units of u.
};

/// Gives `material` base colour, normal, roughness and metallic maps of `side` by `side` texels.
/// `formula(u, v)` should repeat with period 1.
void paint_maps(Material& material, int side, const std::function<Paint(float, float)>& formula);

/// 0 to 1 as 0 to 255.
inline std::uint8_t to_byte(float value) {
  const auto halves = static_cast<int>(value * 510);
  return static_cast<std::uint8_t>(std::clamp((halves + 1) / 2, 0, 255));
}

}  // namespace tessera::builtin
