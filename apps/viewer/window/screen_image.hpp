#pragma once

#include <cstdint>

#include <tessera/core/image.hpp>

namespace tessera::viewer {

/// Opaque pixels as the window stores them, 0xXXRRGGBB, so that showing them is a plain copy.
using ScreenImage = Image<std::uint32_t>;

/// Lays a picture over a chequerboard, and stretches it to `size` by repeating or skipping pixels.
ScreenImage to_screen(const ByteImage& picture, Vec2<int> size);

/// How far two images of one size differ in each channel, times `gain`.
ScreenImage difference_of(const ScreenImage& a, const ScreenImage& b, int gain);

}  // namespace tessera::viewer
