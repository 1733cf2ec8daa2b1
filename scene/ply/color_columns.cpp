#include <cmath>

#include <tessera/scene/ply/color_columns.hpp>
#include <tessera/scene/polygons/colors.hpp>

namespace tessera::ply {

ColorColumns::ColorColumns(const Element& element)
    : columns_{element.find({"red", "diffuse_red", "r", "f_dc_0"}),
               element.find({"green", "diffuse_green", "g", "f_dc_1"}),
               element.find({"blue", "diffuse_blue", "b", "f_dc_2"})} {
  const Column red = columns_[0];
  if (!red || !columns_[1] || !columns_[2]) {
    columns_ = {};
    return;
  }
  type_ = element.properties[*red].type;
  is_harmonic_ = element.properties[*red].name == "f_dc_0";
}

Float4 ColorColumns::read(const Rows& rows, polygons::Repairs& repairs) const {
  const auto channel = [&](Column column) {
    // A Gaussian splat keeps its mean colour as the weight of the constant spherical harmonic, 1 / sqrt(4 pi).
    constexpr double kConstantHarmonic = 0.28209479177387814;
    const double value = rows.number(column);
    if (is_harmonic_) return static_cast<float>(0.5 + kConstantHarmonic * value);
    // Bytes that the header calls signed are not.
    return static_cast<float>(value < 0 && type_->bytes == 1 ? value + 256 : value);
  };
  const Float4 color = {channel(columns_[0]), channel(columns_[1]), channel(columns_[2]), 1};
  if (!std::isnan(color.x) && !std::isnan(color.y) && !std::isnan(color.z)) return color;
  repairs.note(polygons::kBadColor, rows);
  return polygons::kNoColor;
}

/// Types say little: there are bytes in floats, and in 16 bits.
void ColorColumns::decode(std::span<Float4> colors) const {
  if (!exist()) return;
  const float brightest = polygons::brightest_channel(colors);
  const bool is_fraction = is_harmonic_ || (!type_->is_integer && brightest < 2);
  const double whole_white = type_->bytes > 1 && brightest > 256 ? 65535 : 255;
  polygons::decode_colors(colors, is_fraction ? 1 : whole_white);
}

}  // namespace tessera::ply
