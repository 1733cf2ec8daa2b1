#pragma once

#include <vector>

#include <tessera/core/image.hpp>
#include <tessera/core/platform/buffer.hpp>
#include <tessera/shading/inputs/context.hpp>

namespace tessera {

/// The storage of a FloatChain.
class FloatPyramid {
 public:
  /// What lies beyond the edge of a level.
  enum class Border : std::uint8_t { clamp, equirectangular };

  FloatPyramid() = default;
  explicit FloatPyramid(const std::vector<Vec2<int>>& sizes);
  /// One level, which holds the picture.
  FloatPyramid(const FloatImage& image, Border border);

  Vec2<int> size(int level) const { return {levels_[level].pitch - 2, static_cast<int>(levels_[level].height)}; }
  /// -1 and the size reach the border.
  Float4& at(int level, int x, int y) { return texels_[index(level, x, y)]; }
  const Float4& at(int level, int x, int y) const { return texels_[index(level, x, y)]; }
  void fill_border(int level, Border border);
  std::size_t texel_count() const { return texels_.size(); }
  FloatChain chain() const { return {texels_.data(), levels_.data(), static_cast<int>(levels_.size()) - 2}; }

 private:
  std::size_t index(int level, int x, int y) const {
    return levels_[level].first + static_cast<std::size_t>(y + 1) * levels_[level].pitch + (x + 1);
  }

  std::vector<MipLevel> levels_;
  Buffer<Float4> texels_;
};

/// Each size is half the one before, rounded down, and the last is 1x1.
std::vector<Vec2<int>> mip_sizes(Vec2<int> size);

}  // namespace tessera
