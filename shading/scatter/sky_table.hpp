#pragma once

#include <vector>

#include <tessera/shading/texture/float_pyramid.hpp>

namespace tessera {

/// The storage of SkyChances.
class SkyTable {
 public:
  explicit SkyTable(const FloatPyramid& equirectangular);

  SkyChances chances() const { return {size_, row_sums_.empty() ? nullptr : row_sums_.data(), cell_sums_.data()}; }

 private:
  Vec2<int> size_;
  std::vector<float> row_sums_, cell_sums_;
};

}  // namespace tessera
