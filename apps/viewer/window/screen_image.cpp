#include "viewer/window/screen_image.hpp"

#include <algorithm>
#include <cstdlib>

namespace tessera::viewer {
namespace {

std::uint32_t over_chequerboard(Rgba8 pixel, int x, int y) {
  if (pixel.w == 255) return pixel.x << 16 | pixel.y << 8 | pixel.z;
  constexpr int kSquare = 12;
  const int under = ((x / kSquare + y / kSquare) % 2 == 0 ? 96 : 128) * (255 - pixel.w);
  const auto blend = [&](int channel) { return (channel * pixel.w + under) / 255; };
  return blend(pixel.x) << 16 | blend(pixel.y) << 8 | blend(pixel.z);
}

}  // namespace

ScreenImage to_screen(const ByteImage& picture, Vec2<int> size) {
  const auto source_of = [](int i, int from, int to) { return static_cast<int>((2LL * i + 1) * from / (2 * to)); };
  std::vector<int> columns(size.x);
  for (int x = 0; x < size.x; ++x) columns[x] = source_of(x, picture.width, size.x);
  ScreenImage image(size.x, size.y);
  for (int y = 0; y < size.y; ++y) {
    const Rgba8* from = &picture.at(0, source_of(y, picture.height, size.y));
    std::uint32_t* to = &image.at(0, y);
    for (int x = 0; x < size.x; ++x) to[x] = over_chequerboard(from[columns[x]], x, y);
  }
  return image;
}

ScreenImage difference_of(const ScreenImage& a, const ScreenImage& b, int gain) {
  ScreenImage image(a.width, a.height);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    for (int shift = 0; shift < 24; shift += 8) {
      const int gap = static_cast<int>(a.pixels[i] >> shift & 255) - static_cast<int>(b.pixels[i] >> shift & 255);
      image.pixels[i] |= std::min(std::abs(gap) * gain, 255) << shift;
    }
  }
  return image;
}

}  // namespace tessera::viewer
