#pragma once

// Text and lines on pictures. Positions are in pixels from the top left corner, so a pixel's centre is at a half.
// Whatever falls outside the image is cut off, and a colour's alpha is its opacity.

#include <cstdint>
#include <span>
#include <string_view>

#include <tessera/core/image.hpp>

namespace tessera {

/// Draws one line of UTF-8 text. `height` spans the line, from its ascenders to its descenders.
void draw_text(ByteImage& image, std::string_view text, Vec2<int> top_left, int height, Rgba8 color);

/// How many pixels `draw_text` advances.
int text_width(std::string_view text, int height);

/// An anti-aliased line with round ends.
void draw_line(ByteImage& image, Float2 from, Float2 to, Rgba8 color, float width = 1);

void fill_rect(ByteImage& image, const Rect& rect, Rgba8 color);

/// Lays `color` over a pixel of which it covers a share, from 0 to 1.
void paint_over(Rgba8& pixel, Rgba8 color, float coverage);

/// The TrueType file of the labels' font, DejaVu Sans.
std::span<const std::uint8_t> label_font();

}  // namespace tessera
