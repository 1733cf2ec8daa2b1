#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tessera {

/// How a view turns its raw values into colours.
enum class ViewScale : std::uint8_t {
  picture,      ///< The shaded picture, or a drawing over it.
  fixed,        ///< One number, on a ramp from `low` to `high`.
  near_one,     ///< One number from `low` to 1, on a ramp that is stretched near 1.
  diverging,    ///< One number from `low` to `high`: blue below zero, and red above.
  fitted,       ///< One number, on a ramp from the picture's least to its greatest.
  logarithmic,  ///< The same, with equal steps for equal ratios.
  count,        ///< A small whole number, with a colour for each.
  label,        ///< A number that names something. Neighbouring numbers get unlike colours.
  color,        ///< Linear light, encoded as sRGB with no tone map.
  components,   ///< Red, green and blue are the first three components, each from `low` to `high`.
  vector,       ///< The same, over the range that the picture has.
  repeating,    ///< Red and green are the fractions of two coordinates.
};

/// A value of `Settings::view`.
struct ViewInfo {
  std::string_view name;
  ViewScale scale = ViewScale::picture;
  std::string_view help;
  float low = 0;
  float high = 1;
};

/// "shaded", the drawings and heat maps, and then each value that `explain` names, in pipeline order.
std::span<const ViewInfo> views_table();

/// The view that a setting such as "depth" or "n-dot-l:1" names. The number picks a light or a map.
/// Throws SettingError, with the nearest name, if there is no such view.
const ViewInfo& find_view(std::string_view view);

}  // namespace tessera
