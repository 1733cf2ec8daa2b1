#include <algorithm>
#include <numeric>
#include <span>

#include <tessera/shading/light/environment_lookup.hpp>
#include <tessera/shading/light/light_tree.hpp>
#include <tessera/shading/scatter/sky_table.hpp>

namespace tessera {
namespace {

constexpr Vec2<int> kMostSkyCells = {1024, 512};

/// Filtering spreads a bright texel into the cells beside it, so a cell also counts the texels around it.
double cell_luminance(const FloatPyramid& picture, Vec2<int> cells, int column, int row) {
  const auto [width, height] = picture.size(0);
  double sum = 0;
  int count = 0;
  for (int y = row * height / cells.y - 1; y <= (row + 1) * height / cells.y; ++y) {
    for (int x = column * width / cells.x - 1; x <= (column + 1) * width / cells.x; ++x, ++count) {
      sum += luminance(xyz(picture.at(0, x, y)));
    }
  }
  return sum / count;
}

/// Appends the running sums of `weights` from 0 to 1, and returns their total.
double append_shares(std::span<const double> weights, std::vector<float>& sums) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double sum = 0;
  sums.push_back(0);
  for (const double weight : weights) sums.push_back(total > 0 ? static_cast<float>((sum += weight) / total) : 1);
  return total;
}

}  // namespace

SkyTable::SkyTable(const FloatPyramid& equirectangular)
    : size_{std::min(equirectangular.size(0).x, kMostSkyCells.x),
            std::min(equirectangular.size(0).y, kMostSkyCells.y)} {
  Image<double> cells(size_.x, size_.y);
  double mean = 0;
  double sphere = 0;
  for (int y = 0; y < size_.y; ++y) {
    const double solid_angle = texel_solid_angle(y, size_.x, size_.y);
    for (int x = 0; x < size_.x; ++x)
      mean += solid_angle * (cells.at(x, y) = cell_luminance(equirectangular, size_, x, y));
    sphere += solid_angle * size_.x;
  }
  // The rays that follow the BRDF find even light well, so only what stands out needs aiming at (Karlik et al. 2019).
  const double even = 1.01 * mean / sphere;
  for (double& cell : cells.pixels) cell = std::max(cell - even, 0.0);

  std::vector<double> rows(size_.y);
  for (int y = 0; y < size_.y; ++y) {
    rows[y] = texel_solid_angle(y, size_.x, size_.y) * append_shares(std::span(&cells.at(0, y), size_.x), cell_sums_);
  }
  if (append_shares(rows, row_sums_) == 0) row_sums_.clear();
}

}  // namespace tessera
