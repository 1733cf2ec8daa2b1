#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <tessera/core/vector_types.hpp>

namespace tessera {

/// Rows of pixels, from the top.
template <class Pixel>
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Image() = default;
  Image(int columns, int rows, Pixel fill = {})
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  /// The pixel must lie inside the image.
  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;
};

using Rgba8 = Vec4<std::uint8_t>;
/// sRGB bytes with straight alpha.
using ByteImage = Image<Rgba8>;
/// Linear light with premultiplied alpha.
using FloatImage = Image<Float4>;

/// A texture as its file stores it: undecoded integers, in rows from the top.
struct TextureImage {
  int width = 0;
  int height = 0;
  int channels = 4;  ///< 1: grey. 2: grey and alpha. 3: RGB. 4: RGBA.
  /// One of these two holds the samples and the other is empty.
  std::vector<std::uint8_t> samples8;
  std::vector<std::uint16_t> samples16;
  /// What was wrong with its file and had to be repaired. Each line names the file.
  std::vector<std::string> warnings{};

  /// Internal. Where a texel keeps R, G, B or A (0 to 3); -1 for an alpha that it lacks.
  int sample_of(int rgba_channel) const {
    if (rgba_channel == 3) return channels % 2 == 0 ? channels - 1 : -1;
    return channels < 3 ? 0 : rgba_channel;
  }

  /// R, G, B or A of a texel, scaled to 0..65535.
  std::uint16_t value(int x, int y, int rgba_channel) const {
    const int sample = sample_of(rgba_channel);
    if (sample < 0) return 65535;
    const std::size_t index = (static_cast<std::size_t>(y) * width + x) * channels + sample;
    return samples16.empty() ? static_cast<std::uint16_t>(samples8[index] * 257) : samples16[index];
  }
};

}  // namespace tessera
