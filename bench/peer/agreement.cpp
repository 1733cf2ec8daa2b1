#include "agreement.hpp"

#include <algorithm>
#include <cstdlib>

namespace tessera::peer {
namespace {

constexpr int kOutlierError = 16;
constexpr int kDifferenceGain = 8;

bool is_black(Rgba8 pixel) { return pixel.x == 0 && pixel.y == 0 && pixel.z == 0; }

}  // namespace

Agreement compare_pictures(const ByteImage& a, const ByteImage& b) {
  double pixels = 0;
  double errors = 0;
  double outliers = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Rgba8 p = a.pixels[i];
    const Rgba8 q = b.pixels[i];
    if (is_black(p) && is_black(q)) continue;
    const int error = std::max({std::abs(p.x - q.x), std::abs(p.y - q.y), std::abs(p.z - q.z)});
    pixels += 1;
    errors += error;
    outliers += error > kOutlierError ? 1 : 0;
  }
  // Two blank pictures give NaN, which does not hold.
  return {errors / pixels, outliers / pixels};
}

ByteImage difference_picture(const ByteImage& a, const ByteImage& b) {
  const auto gap = [](int p, int q) {
    return static_cast<std::uint8_t>(std::min(255, kDifferenceGain * std::abs(p - q)));
  };
  ByteImage difference(a.width, a.height);
  std::transform(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), difference.pixels.begin(), [&](Rgba8 p, Rgba8 q) {
    return Rgba8{gap(p.x, q.x), gap(p.y, q.y), gap(p.z, q.z), 255};
  });
  return difference;
}

}  // namespace tessera::peer
