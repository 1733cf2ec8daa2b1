#include <algorithm>
#include <cmath>
#include <memory>

#include <tessera/core/parallel.hpp>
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

float ease(float x) { return x * x * (3 - 2 * x); }

/// Where a coordinate falls on a lattice that repeats.
struct Cell {
  int first, second;
  float share;
};

Cell find_cell(float coordinate, int cells) {
  // Truncation is floor once the number is positive, and much faster where the CPU lacks a rounding instruction.
  constexpr float kPeriodsBelowZero = 4;
  const float shifted = coordinate + kPeriodsBelowZero;
  const float scaled = (shifted - static_cast<float>(static_cast<int>(shifted))) * static_cast<float>(cells);
  const int first = static_cast<int>(scaled);
  return {first, first + 1 < cells ? first + 1 : 0, ease(scaled - static_cast<float>(first))};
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
      set_texel(*finish, x, y, {paint.occlusion, paint.roughness, paint.metallic});
      heights.at(x, y) = paint.height;
    }
  });
  material.roughness = 1;
  material.metallic = 1;
  material.map(Map::base_color) = {.image = colors};
  material.map(Map::occlusion) = {.image = finish, .channel = 0};
  material.map(Map::roughness) = {.image = finish, .channel = 1};
  material.map(Map::metallic) = {.image = finish, .channel = 2};
  material.map(Map::normal) = {.image = normal_map_of(heights)};
}

float random_at(int x, int y, int seed) {
  std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x85EBCA77U +
                       static_cast<std::uint32_t>(seed) * 0xC2B2AE3DU;
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
  bits = (bits ^ (bits >> 13)) * 0x297A2D39U;
  return static_cast<float>(bits >> 8) * 0x1p-24F;
}

float noise(float u, float v, int columns, int rows, int seed) {
  const Cell x = find_cell(u, columns);
  const Cell y = find_cell(v, rows);
  const float top = mix(random_at(x.first, y.first, seed), random_at(x.second, y.first, seed), x.share);
  const float bottom = mix(random_at(x.first, y.second, seed), random_at(x.second, y.second, seed), x.share);
  return 2 * mix(top, bottom, y.share) - 1;
}

float fractal_noise(float u, float v, int cells, int octaves, int seed) {
  float sum = 0;
  float strength = 0.5F;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += strength * noise(u, v, cells << octave, cells << octave, seed + octave);
    strength /= 2;
  }
  return sum;
}

float ramp(float from, float to, float x) { return ease(std::clamp((x - from) / (to - from), 0.0F, 1.0F)); }

std::uint8_t to_byte(float value) {
  const auto halves = static_cast<int>(std::clamp(value, 0.0F, 1.0F) * 510);
  return static_cast<std::uint8_t>((halves + 1) / 2);
}

}  // namespace tessera::builtin
