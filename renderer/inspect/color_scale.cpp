#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/exact_math.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/renderer/inspect/color_scale.hpp>
#include <tessera/shading/srgb.hpp>

namespace tessera {
namespace {

/// Lightness rises all the way, so the order survives colour blindness and a grey print.
constexpr Float3 kRamp[] = {{0.11F, 0.04F, 0.30F}, {0.22F, 0.24F, 0.62F}, {0.12F, 0.49F, 0.66F},
                            {0.14F, 0.69F, 0.53F}, {0.57F, 0.84F, 0.29F}, {1.00F, 0.94F, 0.35F}};
constexpr Float3 kDivergingRamp[] = {
    {0.08F, 0.20F, 0.55F}, {0.40F, 0.62F, 0.85F}, {0.97F, 0.97F, 0.96F}, {0.95F, 0.55F, 0.35F}, {0.62F, 0.07F, 0.12F}};

/// A logarithmic scale spans at most so many doublings.
constexpr float kMostOctaves = 20;

Rgba8 to_bytes(const Float3& color) {
  const auto byte = [](float share) { return static_cast<std::uint8_t>(to_int(saturate(share) * 255 + 0.5F)); };
  return {byte(color.x), byte(color.y), byte(color.z), 255};
}

Float3 along(std::span<const Float3> stops, float share) {
  const int last = static_cast<int>(stops.size()) - 1;
  const float place = saturate(share) * to_float(last);
  const int stop = std::min(to_int(place), last - 1);
  return lerp(stops[stop], stops[stop + 1], place - to_float(stop));
}

/// Each number turns the hue by the golden angle, and steps through three strengths.
Float3 label_color(float number) {
  const auto label = static_cast<std::uint32_t>(to_int(number));
  const float hue = static_cast<float>((label * 2654435769U) >> 16) * (6.0F / 65536);
  const Float3 pure = each(Float3{abs(hue - 3) - 1, 2 - abs(hue - 2), 2 - abs(hue - 4)}, saturate<float>);
  constexpr Float2 kDarkestAndLightest[] = {{0.25F, 0.95F}, {0.12F, 0.68F}, {0.58F, 1.0F}};
  const Float2 tones = kDarkestAndLightest[label % 3];
  return splat<float>(tones.x) + pure * (tones.y - tones.x);
}

float octave_of(float value) { return log2(max(value, 1e-30F)); }

std::vector<float> numbers_in(const FloatImage& values, ViewScale kind) {
  std::vector<float> numbers;
  for (const Float4& value : values.pixels) {
    if (value.w == 0 || !std::isfinite(value.x + value.y + value.z)) continue;
    if (kind == ViewScale::vector) numbers.insert(numbers.end(), {value.y, value.z});
    if (kind != ViewScale::logarithmic || value.x > 0) numbers.push_back(value.x);
  }
  return numbers;
}

/// What lies far beyond the other 98%, such as the horizon's depth, must not flatten the rest.
Float2 range_without_outliers(std::vector<float>& numbers, const Float2& whole) {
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
  std::vector<float> numbers = numbers_in(values, kind_);
  if (numbers.empty()) return;
  const auto [least, greatest] = std::ranges::minmax(numbers);
  Float2 range = {0, greatest};
  if (kind_ == ViewScale::logarithmic) {
    range = {max(octave_of(least), octave_of(greatest) - kMostOctaves), octave_of(greatest)};
  } else if (kind_ != ViewScale::count) {
    range = range_without_outliers(numbers, {least, greatest});
  }
  // Adding zero drops the sign of a zero, which depends on how equal numbers were ordered.
  low_ = range.x + 0.0F;
  high_ = range.y > range.x ? range.y + 0.0F : low_ + max(abs(low_), 1.0F);
}

float ColorScale::share_of(float value) const {
  if (kind_ == ViewScale::color) return encode_srgb(saturate(value));
  if (kind_ == ViewScale::repeating) return value - floor(value);
  const float share = ((kind_ == ViewScale::logarithmic ? octave_of(value) : value) - low_) / (high_ - low_);
  // A unit vector's shortening grows with the square of an angle, so its root spreads the angles evenly.
  return kind_ == ViewScale::near_one ? 1 - sqrt(saturate(1 - share)) : share;
}

float ColorScale::value_at(float share) const {
  if (kind_ == ViewScale::color) return static_cast<float>(exact::srgb_to_linear(share));
  if (kind_ == ViewScale::count) return min(floor(share * (high_ + 1)), high_);
  const float value = low_ + (high_ - low_) * (kind_ == ViewScale::near_one ? 1 - square(1 - share) : share);
  return kind_ == ViewScale::logarithmic ? exp2(value) : value;
}

Rgba8 ColorScale::color_of(const Float4& value) const {
  switch (kind_) {
    case ViewScale::color:
    case ViewScale::components:
    case ViewScale::vector:
    case ViewScale::repeating: return to_bytes(each(xyz(value), [&](float number) { return share_of(number); }));
    case ViewScale::label: return to_bytes(label_color(value.x));
    case ViewScale::diverging: return to_bytes(along(kDivergingRamp, share_of(value.x)));
    default: return to_bytes(along(kRamp, share_of(value.x)));
  }
}

Rgba8 no_value_color(int x, int y) {
  return (x / 4 + y / 4) % 2 == 0 ? Rgba8{52, 52, 52, 255} : Rgba8{66, 66, 66, 255};
}

}  // namespace tessera
