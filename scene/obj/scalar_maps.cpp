#include <array>
#include <cstdint>

#include <tessera/scene/obj/scalar_maps.hpp>

namespace tessera::obj {
namespace {

std::array<std::uint32_t, 3> rgb_at(const TextureImage& image, int x, int y) {
  return {image.value(x, y, 0), image.value(x, y, 1), image.value(x, y, 2)};
}

TextureImage luminance_image(const TextureImage& image) {
  TextureImage grey{.width = image.width, .height = image.height, .channels = 1, .warnings = image.warnings};
  grey.samples16.reserve(static_cast<std::size_t>(image.width) * image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto [red, green, blue] = rgb_at(image, x, y);
      // The weights of Rec. 709, in 65536ths.
      grey.samples16.push_back(static_cast<std::uint16_t>((13933 * red + 46871 * green + 4732 * blue + 32768) >> 16));
    }
  }
  return grey;
}

}  // namespace

ScalarMaps::Survey& ScalarMaps::survey(const SharedImage& image) {
  const auto [entry, is_new] = surveys_.try_emplace(image);
  Survey& found = entry->second;
  if (!is_new) return found;
  const std::array first_color = rgb_at(*image, 0, 0);
  const std::uint16_t first_alpha = image->value(0, 0, 3);
  for (int y = 0; y < image->height; ++y) {
    for (int x = 0; x < image->width; ++x) {
      const std::array color = rgb_at(*image, x, y);
      if (color[0] != color[1] || color[1] != color[2]) found.is_grey = false;
      if (color != first_color) found.color_varies = true;
      if (image->value(x, y, 3) != first_alpha) found.alpha_varies = true;
    }
  }
  return found;
}

bool ScalarMaps::is_in_alpha(Map map, const SharedImage& image) {
  const Survey& found = survey(image);
  // Where a roughness or a height varies in both, the alpha is only the outline of the painted area.
  if (map != Map::alpha) return found.alpha_varies && !found.color_varies;
  const std::uint16_t alpha = image->value(0, 0, 3);
  const bool is_translucent = alpha > 0 && alpha < 65535;
  return found.alpha_varies || is_translucent;
}

ScalarMaps::SharedImage ScalarMaps::luminance(const SharedImage& image) {
  Survey& found = survey(image);
  if (found.is_grey) return image;
  if (!found.luminance) found.luminance = std::make_shared<const TextureImage>(luminance_image(*image));
  return found.luminance;
}

}  // namespace tessera::obj
