#include <array>
#include <cmath>
#include <memory>

#include <tessera/scene/builtin/noise.hpp>
#include <tessera/scene/builtin/painting.hpp>
#include <tessera/scene/builtin/specimens.hpp>
#include <tessera/scene/builtin/surfaces.hpp>

namespace tessera::builtin {
namespace {

constexpr float kMortarDepth = 0.035F;

TextureMap grey_map(int side, const std::function<float(float, float)>& formula) {
  TextureImage image{.width = side, .height = side, .channels = 1};
  const auto centre_of = [&](int texel) { return (static_cast<float>(texel) + 0.5F) / static_cast<float>(side); };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) image.samples8.push_back(to_byte(formula(centre_of(x), centre_of(y))));
  }
  return {.image = std::make_shared<const TextureImage>(std::move(image))};
}

Paint brick_at(float u, float v) {
  constexpr int kColumns = 2;
  constexpr int kRows = 5;
  const GridPlace y = on_grid(v, kRows);
  const GridPlace x = on_grid(u + 0.2F * static_cast<float>(y.cell * 3), kColumns);
  const float to_edge = std::min(std::min(x.within, 1 - x.within) * kRows / kColumns, std::min(y.within, 1 - y.within));
  const float grain = fractal_noise(u, v, 16, 3, 5);
  const Float3 clay = mix({0.66F, 0.33F, 0.22F}, {0.8F, 0.5F, 0.34F}, random_at(x.cell, y.cell, 1) + 0.3F * grain);
  const float is_brick = ramp(0.05F, 0.08F, to_edge);
  return {.color = mix({0.62F, 0.6F, 0.56F}, clay, is_brick),
          .roughness = mix(0.9F, 0.5F, is_brick),
          .height = kMortarDepth * ramp(0.04F, 0.24F, to_edge) * (0.92F + 0.08F * grain)};
}

Paint dimple_at(float u, float v) {
  constexpr int kCells = 4;
  const float x = on_grid(u, kCells).within - 0.5F;
  const float y = on_grid(v, kCells).within - 0.5F;
  return {.color = {0.2F, 0.42F, 0.72F}, .roughness = 0.3F, .height = 0.022F * ramp(0, 0.22F, x * x + y * y)};
}

void repeat_maps(Material& material, float across, float down) {
  for (TextureMap& map : material.maps) map.transform = {{across, 0, 0}, {0, down, 0}};
}

}  // namespace

Mesh make_fan() {
  constexpr std::array<Float3, 8> kRim = {
      {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}}};
  constexpr std::array<Float4, 4> kColors = {
      {{1, 0.1F, 0.05F, 1}, {1, 0.8F, 0.1F, 1}, {0.05F, 0.3F, 1, 1}, {0.1F, 0.9F, 0.4F, 1}}};
  Mesh mesh;
  for (std::size_t i = 0; i < kRim.size(); ++i) {
    for (const Float3& corner : {Float3{0, 0, 0}, kRim[i], kRim[(i + 1) % kRim.size()]}) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
      mesh.positions.push_back(corner);
      mesh.normals.push_back({0, 0, 1});
      mesh.colors.push_back(kColors[i % kColors.size()]);
      mesh.uv_sets.resize(1);
      mesh.uv_sets[0].push_back({(1 + corner.x) / 2, (1 - corner.y) / 2});
    }
  }
  return mesh;
}

Mesh make_wall(bool mirrored) {
  Mesh mesh;
  for (const double left : {0.0, 0.5}) {
    append_surface(mesh, 1, 1, [&](double share, double v) {
      const double u = left + share / 2;
      return SurfacePoint{{2 * u - 1, 1 - 2 * v, 0}, {0, 0, 1}, {mirrored ? std::min(u, 1 - u) : u, v}};
    });
  }
  return mesh;
}

Material checkerboard(int squares) {
  Material material{.name = "checkerboard", .double_sided = true, .roughness = 0.8F};
  material.map(Map::base_color) =
      grey_map(64, [](float u, float v) { return (u < 0.5F) == (v < 0.5F) ? 0.9F : 0.25F; });
  repeat_maps(material, static_cast<float>(squares) / 2, static_cast<float>(squares) / 2);
  return material;
}

Material bricks() {
  constexpr int kSide = 256;
  Material material{.name = "bricks", .double_sided = true, .height_scale = kMortarDepth};
  paint_maps(material, kSide, brick_at);
  const auto height = [](float u, float v) { return brick_at(u, v).height / kMortarDepth; };
  material.map(Map::height) = grey_map(kSide, height);
  material.map(Map::occlusion) = grey_map(kSide, [&](float u, float v) { return mix(0.3F, 1.05F, height(u, v)); });
  return material;
}

Material dimples(int repeats) {
  Material material{.name = "dimples"};
  paint_maps(material, 128, dimple_at);
  repeat_maps(material, 2 * static_cast<float>(repeats), static_cast<float>(repeats));
  return material;
}

}  // namespace tessera::builtin
