#include <algorithm>
#include <cmath>
#include <string>

#include <tessera/scene/builtin/noise.hpp>
#include <tessera/scene/builtin/painting.hpp>
#include <tessera/scene/builtin/showcase_materials.hpp>

namespace tessera::builtin {
namespace {

/// For a value less than one period outside the first.
int wrapped(int value, int period) { return value < 0 ? value + period : (value < period ? value : value - period); }

/// The distances, in cells, to the two nearest of some points scattered one to a cell (Worley 1996).
Float2 nearest_two(float u, float v, int cells, int seed) {
  const GridPlace x = on_grid(u, cells);
  const GridPlace y = on_grid(v, cells);
  Float2 squares = {9, 9};
  for (int down = -1; down <= 1; ++down) {
    const int row = wrapped(y.cell + down, cells);
    for (int right = -1; right <= 1; ++right) {
      const int column = wrapped(x.cell + right, cells);
      const float dx = static_cast<float>(right) + mix(0.1F, 0.9F, random_at(column, row, seed)) - x.within;
      const float dy = static_cast<float>(down) + mix(0.1F, 0.9F, random_at(column, row, seed + 1)) - y.within;
      const float square = dx * dx + dy * dy;
      squares = {std::min(squares.x, square), std::min(squares.y, std::max(squares.x, square))};
    }
  }
  return {std::sqrt(squares.x), std::sqrt(squares.y)};
}

Paint oak_at(float u, float v) {
  constexpr int kCells = 16;  // A plank is one cell wide.
  constexpr int kLength = 4;
  const GridPlace x = on_grid(u, kCells);
  const GridPlace y = on_grid(v, kCells);
  // Each row is the one above it, moved one cell along: a plank that lies, then the cells of several that stand.
  const int phase = (kCells + x.cell - y.cell) % (2 * kLength);
  const bool lies = phase < kLength;
  const int step = lies ? phase : 2 * kLength - 1 - phase;
  const int plank =
      lies ? wrapped(x.cell - step, kCells) + kCells * y.cell : x.cell + kCells * wrapped(y.cell - step, kCells);
  const float along = (static_cast<float>(step) + (lies ? x.within : y.within)) / kLength;
  const float across = lies ? y.within : x.within;

  const float sway = 0.22F * noise(along, across / 2, 3, 3, plank);
  const float rings = noise(along, across + sway, 2, 9, plank + 1000);
  const float pores = noise(along, across + sway / 2, 14, 26, plank + 2000);
  const float tone = 0.15F + 0.6F * random_at(plank, 0, 1) + 0.17F * rings + 0.1F * pores;
  const float to_edge = std::min(std::min(across, 1 - across), kLength * std::min(along, 1 - along));
  const float face = ramp(0, 0.045F, to_edge);
  const float tilt = (random_at(plank, 0, 2) - 0.5F) * across;
  return {.color = mix({0.1F, 0.06F, 0.04F}, mix({0.29F, 0.2F, 0.15F}, {0.58F, 0.44F, 0.33F}, tone), face),
          .roughness = mix(0.8F, 0.3F + 0.05F * pores + 0.08F * random_at(plank, 0, 3), face),
          .height = 0.0007F * face + 0.00004F * pores + 0.001F * tilt * face};
}

Paint tile_at(float u, float v) {
  constexpr int kColumns = 12;
  constexpr int kRows = 4;
  const GridPlace x = on_grid(u, kColumns);
  const GridPlace y = on_grid(v + (x.cell % 2 == 0 ? 0 : 0.5F / kRows), kRows);
  const int tile = x.cell + kColumns * y.cell;
  const float to_edge = std::min(std::min(x.within, 1 - x.within), std::min(y.within, 1 - y.within) * kColumns / kRows);
  const float glazed = ramp(0.015F, 0.04F, to_edge);
  const float pillow = ramp(-0.08F, 0.16F, to_edge);
  const float ripple = fractal_noise(u, v, 18, 2, tile);
  const float tilt =
      (random_at(tile, 0, 1) - 0.5F) * (x.within - 0.5F) + 3 * (random_at(tile, 0, 2) - 0.5F) * (y.within - 0.5F);
  // Glaze runs thin, and so pale, over the edges.
  const float depth = 0.65F * random_at(tile, 0, 3) + 0.25F * ripple + 0.5F * (1 - pillow);
  return {.color = mix({0.3F, 0.32F, 0.3F}, mix({0.07F, 0.17F, 0.21F}, {0.13F, 0.33F, 0.36F}, depth), glazed),
          .roughness = mix(0.9F, 0.12F, glazed),
          .height = pillow * (0.005F + 0.003F * ripple + 0.006F * tilt)};
}

Paint marble_at(float u, float v) {
  // Veins are where a bent noise crosses zero.
  const float bend = 0.2F * fractal_noise(u, v, 4, 5, 10);
  const float cloud = noise(u + bend, v - bend, 5, 5, 20);
  const float bold = 1 - ramp(0, 0.2F, std::abs(noise(u + v + bend, v + bend, 4, 1, 31)));
  const float fine = 1 - ramp(0, 0.07F, std::abs(noise(u + v - bend, v + 2 * bend, 7, 3, 40)));
  const float vein = bold * bold * bold * (0.55F + 0.35F * cloud) + 0.15F * bold + 0.22F * fine * (1 - cloud);
  return {.color = mix(mix({0.84F, 0.83F, 0.81F}, {0.75F, 0.75F, 0.76F}, ramp(-0.2F, 1, cloud)), {0.36F, 0.36F, 0.38F},
                       vein),
          .roughness = 0.16F + 0.15F * vein};
}

Paint copper_at(float u, float v) {
  const float from_blow = nearest_two(u, v, 9, 50).x;
  return {.color = {0.96F, 0.68F, 0.53F},
          .roughness = 0.14F + 0.08F * from_blow,
          .metallic = 1,
          .height = 0.013F * from_blow * from_blow};
}

Paint steel_at(float u, float v) {
  const float groove = noise(u, v, 3, 128, 60);
  return {
      .color = {0.76F, 0.77F, 0.79F}, .roughness = 0.24F + 0.04F * groove, .metallic = 1, .height = 0.0001F * groove};
}

Paint porcelain_at(float u, float v) {
  const float wander = 0.05F * fractal_noise(u, v, 9, 3, 70);
  const Float2 distances = nearest_two(u + wander, v - wander, 4, 83);
  const float gold = 1 - ramp(0.016F, 0.03F, distances.y - distances.x);
  const Float3 glaze = mix({0.84F, 0.82F, 0.78F}, {0.78F, 0.79F, 0.77F}, 0.5F + 10 * wander);
  return {.color = mix(glaze, {0.95F, 0.76F, 0.42F}, gold),
          .roughness = mix(0.1F, 0.32F, gold),
          .metallic = gold,
          .height = 0.0012F * (1 - ramp(0, 0.04F, distances.y - distances.x))};
}

Material painted(const std::string& name, int side, Paint (*formula)(float, float)) {
  Material material{.name = name};
  paint_maps(material, side, formula);
  return material;
}

}  // namespace

Material herringbone_oak() { return painted("herringbone oak", 768, oak_at); }
Material glazed_tiles() { return painted("glazed tiles", 512, tile_at); }
Material hammered_copper() { return painted("hammered copper", 256, copper_at); }
Material mended_porcelain() { return painted("mended porcelain", 512, porcelain_at); }

Material white_marble() {
  Material material = painted("white marble", 512, marble_at);
  material.map(Map::normal) = {};
  return material;
}

Material brushed_steel() {
  Material material = painted("brushed steel", 256, steel_at);
  material.anisotropy = 0.5F;
  // The grooves run along u, and highlights stretch across them.
  material.anisotropy_rotation = 90;
  return material;
}

}  // namespace tessera::builtin
