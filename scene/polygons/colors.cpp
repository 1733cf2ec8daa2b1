#include <algorithm>
#include <array>
#include <cmath>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/loading/neutral_material.hpp>
#include <tessera/scene/polygons/colors.hpp>

namespace tessera::polygons {

float brightest_channel(std::span<const Float4> colors) {
  float brightest = 0;
  for (const Float4& color : colors) brightest = std::max({brightest, color.x, color.y, color.z});
  return brightest;
}

void decode_colors(std::span<Float4> colors, double white) {
  if (colors.empty()) return;
  const auto compute = [&](double value) {
    return static_cast<float>(exact::srgb_to_linear(std::clamp(value / white, 0.0, 1.0)));
  };
  // Most files hold bytes, and a scan has millions of them.
  std::array<float, 256> of_byte{};
  for (std::size_t byte = 0; byte < of_byte.size(); ++byte) of_byte.at(byte) = compute(static_cast<double>(byte));
  const auto decode = [&](float value) {
    const bool is_byte = value >= 0 && value <= 255 && value == std::floor(value);
    return is_byte ? of_byte.at(static_cast<std::size_t>(value)) : compute(value);
  };

  constexpr std::size_t kColorsPerTask = 16384;
  parallel_for(static_cast<int>((colors.size() + kColorsPerTask - 1) / kColorsPerTask), [&](int task) {
    for (std::size_t i = task * kColorsPerTask; i < std::min((task + 1) * kColorsPerTask, colors.size()); ++i) {
      Float4& color = colors[i];
      color = color == kNoColor ? Float4{1, 1, 1, 1} : Float4{decode(color.x), decode(color.y), decode(color.z), 1};
    }
  });
}

Material stand_in_material(bool has_own_colors) {
  Material material = neutral_material();
  material.double_sided = true;
  if (has_own_colors) material.base_color = {1, 1, 1};
  return material;
}

}  // namespace tessera::polygons
