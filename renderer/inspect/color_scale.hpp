#pragma once

#include <tessera/core/image.hpp>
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
  /// The value that lies a share of the way from the scale's start to its end.
  float value_at(float share) const;

 private:
  float share_of(float value) const;

  ViewScale kind_;
  float low_, high_;  ///< On a logarithmic scale, their logarithms.
};

/// A checkerboard, which no value can be taken for.
Rgba8 no_value_color(int x, int y);

}  // namespace tessera
