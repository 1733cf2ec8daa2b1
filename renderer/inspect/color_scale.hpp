#pragma once

#include <span>
#include <string_view>

#include <tessera/core/image.hpp>
#include <tessera/core/isa_kinds.hpp>
#include <tessera/renderer/views.hpp>

namespace tessera {

/// A view's colours, with the range settled.
class ColorScale {
 public:
  /// Fits the range to the pixels that have a value, if the view leaves it open.
  ColorScale(const ViewInfo& view, const FloatImage& values);
  static bool depends_on_picture(ViewScale kind);

  ViewScale kind() const { return kind_; }
  Rgba8 color_of(const Float4& value) const;
  /// The same for many at once. What the pixels without a value get is undefined.
  void paint(std::span<const Float4> values, Rgba8* colors, Isa isa) const;
  /// What a legend calls the scale if equal steps along it are not equal steps in value, and else nothing.
  std::string_view nonlinearity() const;
  /// The value that lies a share of the way from the scale's start to its end.
  float value_at(float share) const;

 private:
  ViewScale kind_;
  float low_, high_;  ///< On a logarithmic scale, their logarithms.
};

/// A checkerboard, which no value can be taken for.
inline Rgba8 no_value_color(int x, int y) {
  return ((x ^ y) & 4) == 0 ? Rgba8{52, 52, 52, 255} : Rgba8{66, 66, 66, 255};
}

}  // namespace tessera
