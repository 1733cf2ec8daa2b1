#include <algorithm>
#include <cmath>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/light/environment.hpp>
#include <tessera/shading/light/environment_lookup.hpp>
#include <tessera/shading/light/light_tree.hpp>

namespace tessera {
namespace {

constexpr int kSampleCount = 1024;

/// Where `share` of the total falls in a rising list that starts at 0: an index, with the fraction beyond it.
double invert_sums(const std::vector<double>& sums, double share) {
  const double wanted = share * sums.back();
  const auto above = std::upper_bound(sums.begin() + 1, sums.end() - 1, wanted);
  return static_cast<double>(above - sums.begin() - 1) + (wanted - above[-1]) / (*above - above[-1]);
}

FloatPyramid in_color(const GreyEnvironment& grey) {
  FloatPyramid picture(std::vector{grey.size});
  parallel_for(grey.size.y, [&](int y) {
    std::ranges::transform(grey.picture.subspan(y * grey.size.x, grey.size.x), &picture.at(0, 0, y), [](float x) {
      return Float4{x, x, x, 1};
    });
  });
  picture.fill_border(0, FloatPyramid::Border::equirectangular);
  return picture;
}

}  // namespace

Environment::Environment(const GreyEnvironment& grey, Isa isa)
    : equirectangular_(in_color(grey)), prefiltered_({}, equirectangular_.chain(), isa, grey.blurs) {}

Environment::Environment(const FloatImage& picture, Isa isa)
    : equirectangular_(picture, FloatPyramid::Border::equirectangular),
      prefiltered_(picture, equirectangular_.chain(), isa, {}) {}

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

SkyChances Environment::chances() {
  if (!sky_table_) sky_table_.emplace(equirectangular_);
  return sky_table_->chances();
}

EnvironmentMaps Environment::maps(float rotation_degrees, float intensity, bool with_samples) {
  if (with_samples && samples_.empty()) draw_samples();
  if (!prefiltered_.is_finished() && ++frames_ > kLazyFrames) prefiltered_.finish();
  const double angle = exact::radians(rotation_degrees);
  return {.prefiltered = prefiltered_.chain(),
          .equirectangular = equirectangular_.chain(),
          .rotation = {static_cast<float>(exact::cos(angle)), static_cast<float>(exact::sin(angle))},
          .intensity = intensity,
          .samples = samples_.data(),
          .sample_count = static_cast<int>(samples_.size()),
          .total_luminance = total_luminance_,
          .unfinished = prefiltered_.is_finished() ? nullptr : &prefiltered_};
}

}  // namespace tessera
