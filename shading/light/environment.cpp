#include <algorithm>
#include <bit>
#include <cmath>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/light/environment.hpp>
#include <tessera/shading/light/environment_lookup.hpp>
#include <tessera/shading/light/light_tree.hpp>

namespace tessera {
namespace {

constexpr int kSampleCount = 1024;

/// A level's texels are finer than its lobe. The last serves as the irradiance, where a sun has a sharp terminator.
std::vector<Vec2<int>> level_sizes(int source_height) {
  const int mirror = static_cast<int>(std::bit_ceil(std::clamp(source_height, 256, 1024) + 0U));
  std::vector<Vec2<int>> sizes;
  for (const int side : {mirror, std::min(mirror / 2, 256), 128, 64, 64, 32, 32, 32, 64}) sizes.push_back({side, side});
  return sizes;
}

/// The chord from a block's axis to the farthest of its texels.
float block_spread(const OctahedralBlock& block, Float3& axis) {
  const auto direction = [&](float x, float y) {
    return octahedral_direction(Float2{to_float(block.x) + x, to_float(block.y) + y} * (1 / to_float(block.map_size)));
  };
  constexpr float kSide = OctahedralBlock::kSide;
  axis = direction(kSide / 2, kSide / 2);
  float spread = 0;
  for (const float y : {0.0F, kSide}) {
    for (const float x : {0.0F, kSide}) spread = max(spread, length(direction(x, y) - axis));
  }
  return spread;
}

/// Where `share` of the total falls in a rising list that starts at 0: an index, with the fraction beyond it.
double invert_sums(const std::vector<double>& sums, double share) {
  const double wanted = share * sums.back();
  const auto above = std::upper_bound(sums.begin() + 1, sums.end() - 1, wanted);
  return static_cast<double>(above - sums.begin() - 1) + (wanted - above[-1]) / (*above - above[-1]);
}

}  // namespace

Environment::Environment(const FloatImage& picture, Isa isa)
    : equirectangular_(picture, FloatPyramid::Border::equirectangular, false),
      prefiltered_(level_sizes(picture.height)) {
  prefilter(picture, isa);
}

void Environment::prefilter(const FloatImage& picture, Isa isa) {
  constexpr int kSide = OctahedralBlock::kSide;
  const LightTree tree(picture);
  const TableKernels& kernel = kernels<TableKernels>(isa);
  const int last_level = prefiltered_.chain().last_level;
  for (int level = 0; level <= last_level; ++level) {
    const int size = prefiltered_.size(level).x;
    const float alpha = square(to_float(level) / to_float(last_level));
    parallel_for(size / kSide, [&](int row) {
      std::vector<LightPatch> patches;
      for (OctahedralBlock block = {0, row * kSide, size, {}}; block.x < size; block.x += kSide) {
        if (level == 0) {
          kernel.resample_environment(equirectangular_.chain(), block);
        } else {
          Float3 axis;
          const float spread = block_spread(block, axis);
          tree.cut(axis, spread, alpha, patches);
          kernel.blur_environment(patches.data(), static_cast<int>(patches.size()), alpha, block);
        }
        for (int y = 0; y < kSide; ++y) {
          std::copy_n(block.texels + y * kSide, kSide, &prefiltered_.at(level, block.x, block.y + y));
        }
      }
    });
    prefiltered_.fill_border(level, FloatPyramid::Border::octahedral);
  }
}

/// Warps a Fibonacci lattice by the running sums of luminance: first down the rows, then along one.
void Environment::draw_samples() {
  const Vec2<int> size = equirectangular_.size(0);
  const auto sums_along = [&](int y) {
    std::vector<double> sums = {0};
    for (int x = 0; x < size.x; ++x) sums.push_back(sums.back() + luminance(xyz(equirectangular_.at(0, x, y))));
    return sums;
  };
  std::vector<double> row_sums = {0};
  for (int y = 0; y < size.y; ++y) {
    row_sums.push_back(row_sums.back() + sums_along(y).back() * texel_solid_angle(y, size.x, size.y));
  }
  total_luminance_ = static_cast<float>(row_sums.back());
  for (int i = 0; i < kSampleCount && total_luminance_ > 0; ++i) {
    const double y = invert_sums(row_sums, (i + 0.5) / kSampleCount);
    const double turns = (i + 0.5) * 0.6180339887498949;
    const double x = invert_sums(sums_along(static_cast<int>(y)), turns - std::floor(turns));
    samples_.push_back({equirectangular_direction(static_cast<float>(x / size.x), static_cast<float>(y / size.y)),
                        xyz(equirectangular_.at(0, static_cast<int>(x), static_cast<int>(y)))});
  }
}

EnvironmentMaps Environment::maps(float rotation_degrees, float intensity, bool with_samples) {
  if (with_samples && samples_.empty()) draw_samples();
  const double angle = exact::radians(rotation_degrees);
  return {.prefiltered = prefiltered_.chain(),
          .equirectangular = equirectangular_.chain(),
          .rotation = {static_cast<float>(exact::cos(angle)), static_cast<float>(exact::sin(angle))},
          .intensity = intensity,
          .samples = samples_.data(),
          .sample_count = static_cast<int>(samples_.size()),
          .total_luminance = total_luminance_};
}

}  // namespace tessera
