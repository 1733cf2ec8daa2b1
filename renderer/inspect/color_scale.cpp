#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/exact_math.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/renderer/inspect/color_kernels.hpp>
#include <tessera/renderer/inspect/color_scale.hpp>

namespace tessera {
namespace {

/// A logarithmic scale spans at most so many doublings.
constexpr float kMostOctaves = 20;

/// Each number turns the hue by the golden angle, and steps through three strengths.
Float3 label_color(float number) {
  const auto label = static_cast<std::uint32_t>(to_int(number));
  const float hue = static_cast<float>((label * 2654435769U) >> 16) * (6.0F / 65536);
  const Float3 pure = each(Float3{abs(hue - 3) - 1, 2 - abs(hue - 2), 2 - abs(hue - 4)}, saturate<float>);
  constexpr Float2 kDarkestAndLightest[] = {{0.25F, 0.95F}, {0.12F, 0.68F}, {0.58F, 1.0F}};
  const Float2 tones = kDarkestAndLightest[label % 3];
  return splat<float>(tones.x) + pure * (tones.y - tones.x);
}

/// Calls `visit` with the numbers that the scale is fitted to.
template <class Visit>
void for_each_number(std::span<const Float4> values, ViewScale kind, Visit visit) {
  for (const Float4& value : values) {
    if (value.w == 0 || !std::isfinite(value.x + value.y + value.z)) continue;
    if (kind != ViewScale::logarithmic || value.x > 0) visit(value.x);
    if (kind != ViewScale::vector) continue;
    visit(value.y);
    visit(value.z);
  }
}

/// The least and the greatest of them. With none, the first is above the second.
Float2 whole_range(const FloatImage& values, ViewScale kind) {
  constexpr Float2 kEmpty = {builtin::kInfinity, -builtin::kInfinity};
  const auto join = [](const Float2& a, const Float2& b) { return Float2{min(a.x, b.x), max(a.y, b.y)}; };
  std::vector<Float2> rows(values.height);
  parallel_for(values.height, [&](int y) {
    Float2 range = kEmpty;
    for_each_number(std::span(&values.at(0, y), values.width), kind, [&](float number) {
      range = join(range, {number, number});
    });
    rows[y] = range;
  });
  return std::accumulate(rows.begin(), rows.end(), kEmpty, join);
}

/// What lies far beyond the other 98%, such as the horizon's depth, must not flatten the rest.
Float2 range_without_outliers(const FloatImage& values, ViewScale kind, const Float2& whole) {
  std::vector<float> numbers;
  for_each_number(values.pixels, kind, [&](float number) { numbers.push_back(number); });
  const auto ranked = [&](std::size_t rank) {
    std::nth_element(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(rank), numbers.end());
    return numbers[rank];
  };
  const float low = ranked(numbers.size() / 100);
  const float high = ranked(numbers.size() - 1 - numbers.size() / 100);
  const float margin = (high - low) / 2;
  return margin > 0 ? Float2{max(whole.x, low - margin), min(whole.y, high + margin)} : whole;
}

}  // namespace

bool ColorScale::depends_on_picture(ViewScale kind) {
  using enum ViewScale;
  return kind == fitted || kind == logarithmic || kind == count || kind == vector;
}

ColorScale::ColorScale(const ViewInfo& view, const FloatImage& values)
    : kind_(view.scale), low_(view.low), high_(view.high) {
  if (!depends_on_picture(kind_)) return;
  const auto [least, greatest] = whole_range(values, kind_);
  if (least > greatest) return;
  Float2 range = {0, greatest};
  if (kind_ == ViewScale::logarithmic) {
    range = {max(octave_of(least), octave_of(greatest) - kMostOctaves), octave_of(greatest)};
  } else if (kind_ != ViewScale::count) {
    range = range_without_outliers(values, kind_, {least, greatest});
  }
  // Adding zero drops the sign of a zero, which depends on how equal numbers were ordered.
  low_ = range.x + 0.0F;
  high_ = range.y > range.x ? range.y + 0.0F : low_ + max(abs(low_), 1.0F);
}

float ColorScale::value_at(float share) const {
  if (kind_ == ViewScale::color) return static_cast<float>(exact::srgb_to_linear(share));
  if (kind_ == ViewScale::count) return min(floor(share * (high_ + 1)), high_);
  const float value = low_ + (high_ - low_) * (kind_ == ViewScale::near_one ? 1 - square(1 - share) : share);
  return kind_ == ViewScale::logarithmic ? exp2(value) : value;
}

std::string_view ColorScale::nonlinearity() const {
  switch (kind_) {
    case ViewScale::logarithmic: return "log scale";
    case ViewScale::near_one: return "stretched near 1";
    case ViewScale::color: return "sRGB scale";
    case ViewScale::repeating: return "repeating";
    default: return "";
  }
}

Rgba8 ColorScale::color_of(const Float4& value) const {
  return std::bit_cast<Rgba8>(opaque_bytes(
      kind_ == ViewScale::label ? label_color(value.x) : color_on_scale({kind_, low_, high_}, xyz(value))));
}

void ColorScale::paint(std::span<const Float4> values, Rgba8* colors, Isa isa) const {
  const int count = static_cast<int>(values.size());
  if (kind_ != ViewScale::label)
    return kernels<ColorKernels>(isa).paint({kind_, low_, high_}, values.data(), count, colors);
  for (int i = 0; i < count; ++i) {
    colors[i] = i > 0 && values[i].x == values[i - 1].x ? colors[i - 1] : color_of(values[i]);
  }
}

}  // namespace tessera
