#pragma once

#include <array>

#include <glm/vec2.hpp>

#include <tessera/core/image.hpp>

/// From the other ways in which an EXR file can store colour to Tessera's own: RGB with the primaries of sRGB.
namespace tessera::internal {

/// The CIE x and y of red, green, blue and white.
using Primaries = std::array<glm::dvec2, 4>;

inline constexpr Primaries kSrgbPrimaries = {{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, {0.3127, 0.3290}}};

/// Interpolates a channel that has values only in every `step.x`th column of every `step.y`th row.
void fill_between_samples(FloatImage& image, float Float4::*channel, Vec2<int> step);

/// The image holds (R - Y) / Y, the luminance Y, and (B - Y) / Y.
void luminance_chroma_to_rgb(FloatImage& image, const Primaries& primaries);

/// White stays white. False, with nothing changed, if the primaries span no colour space.
bool convert_to_srgb_primaries(FloatImage& image, const Primaries& primaries);

}  // namespace tessera::internal
