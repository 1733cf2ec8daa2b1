#include <cmath>
#include <memory>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/builtin/painting.hpp>

namespace tessera::builtin {
namespace {

std::shared_ptr<TextureImage> blank_texture(int side) {
  auto image = std::make_shared<TextureImage>(TextureImage{.width = side, .height = side, .channels = 3});
  image->samples8.resize(std::size_t{3} * side * side);
  return image;
}

void set_texel(TextureImage& image, int x, int y, Float3 value) {
  std::uint8_t* texel = &image.samples8[(static_cast<std::size_t>(y) * image.width + x) * 3];
  texel[0] = to_byte(value.x);
  texel[1] = to_byte(value.y);
  texel[2] = to_byte(value.z);
}

std::shared_ptr<TextureImage> normal_map_of(const Image<float>& heights) {
  const int side = heights.width;
  const float per_step = static_cast<float>(side) / 2;
  auto normals = blank_texture(side);
  parallel_for(side, [&](int y) {
    const int above = (y + side - 1) % side;
    const int below = (y + 1) % side;
    for (int x = 0; x < side; ++x) {
      const float right =
          (heights.at(x > 0 ? x - 1 : side - 1, y) - heights.at(x + 1 < side ? x + 1 : 0, y)) * per_step;
      const float up = (heights.at(x, below) - heights.at(x, above)) * per_step;
      const float scale = 0.5F / std::sqrt(right * right + up * up + 1);
      set_texel(*normals, x, y, {0.5F + right * scale, 0.5F + up * scale, 0.5F + scale});
    }
  });
  return normals;
}

}  // namespace

void paint_maps(Material& material, int side, const std::function<Paint(float, float)>& formula) {
  const auto colors = blank_texture(side);
  const auto finish = blank_texture(side);
  Image<float> heights(side, side);
  const auto center_of = [&](int texel) { return (static_cast<float>(texel) + 0.5F) / static_cast<float>(side); };
  parallel_for(side, [&](int y) {
    for (int x = 0; x < side; ++x) {
      const Paint paint = formula(center_of(x), center_of(y));
      set_texel(*colors, x, y, paint.color);
      set_texel(*finish, x, y, {0, paint.roughness, paint.metallic});
      heights.at(x, y) = paint.height;
    }
  });
  material.roughness = 1;
  material.metallic = 1;
  material.map(Map::base_color) = {.image = colors};
  material.map(Map::roughness) = {.image = finish, .channel = 1};
  material.map(Map::metallic) = {.image = finish, .channel = 2};
  material.map(Map::normal) = {.image = normal_map_of(heights)};
}

}  // namespace tessera::builtin
