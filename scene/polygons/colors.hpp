#pragma once

#include <span>

#include <tessera/shading/material.hpp>

// Internal: the colours that scanners and painting programs store with the geometry.
namespace tessera::polygons {

/// Marks what has no colour, in a file where other things have one.
inline constexpr Float4 kNoColor = {-1, -1, -1, -1};

/// The largest channel of any of the colours, or 0.
float brightest_channel(std::span<const Float4> colors);

/// From sRGB that runs from 0 to `white`, to linear and opaque. `kNoColor` becomes white.
void decode_colors(std::span<Float4> colors, double white);

/// What a surface wears if its file gives it no material. It is two-sided, for scans are open and windings unreliable.
Material stand_in_material(bool has_own_colors);

}  // namespace tessera::polygons
