#include <algorithm>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/texture/float_pyramid.hpp>

namespace tessera {

std::vector<Vec2<int>> mip_sizes(Vec2<int> size) {
  std::vector<Vec2<int>> sizes = {size};
  while (size.x > 1 || size.y > 1) {
    size = {std::max(size.x / 2, 1), std::max(size.y / 2, 1)};
    sizes.push_back(size);
  }
  return sizes;
}

FloatPyramid::FloatPyramid(const std::vector<Vec2<int>>& sizes) {
  std::int32_t total = 0;
  for (const Vec2<int>& size : sizes) {
    levels_.push_back({static_cast<float>(size.x), static_cast<float>(size.y), size.x + 2, total});
    total += (size.x + 2) * (size.y + 2);
  }
  levels_.push_back(levels_.back());
  texels_.reserve(total);
}

FloatPyramid::FloatPyramid(const FloatImage& image, Border border)
    : FloatPyramid(std::vector<Vec2<int>>{{image.width, image.height}}) {
  parallel_for(image.height, [&](int y) { std::copy_n(&image.at(0, y), image.width, &at(0, 0, y)); });
  fill_border(0, border);
}

void FloatPyramid::fill_border(int level, Border border) {
  const auto [width, height] = size(level);
  const bool wraps = border == Border::equirectangular;
  for (int y = 0; y < height; ++y) {
    at(level, -1, y) = at(level, wraps ? width - 1 : 0, y);
    at(level, width, y) = at(level, wraps ? 0 : width - 1, y);
  }
  for (int x = -1; x <= width; ++x) {
    at(level, x, -1) = at(level, x, 0);
    at(level, x, height) = at(level, x, height - 1);
  }
}

}  // namespace tessera
