#include <algorithm>
#include <span>

#include <tessera/renderer/inspect/shadow_map_view.hpp>

namespace tessera {
namespace {

const ShadowMap* find_shadow_map(const Lighting& lighting, int number) {
  for (const PunctualLight& light : std::span(lighting.lights, lighting.light_count)) {
    const int count = light.shadow_map_count;
    // A sun's last cascade is its widest, and the one in which the scene can be recognised.
    if (number < count) return light.shadow_maps + (light.directional ? count - 1 - number : number);
    number -= count;
  }
  return nullptr;
}

}  // namespace

void read_shadow_map(FrameDriver& driver, const Settings& settings, int number, FloatImage& values) {
  Settings without_bloom = settings;
  without_bloom.bloom = 0;
  driver.prepare(without_bloom);
  driver.draw_inputs(false);
  std::ranges::fill(values.pixels, Float4{});
  const ShadowMap* map = find_shadow_map(driver.lighting(), number);
  if (map == nullptr) return;

  const Rect region = region_of(settings);
  const int side = std::min(settings.size.x, settings.size.y);
  const Vec2<int> corner = {(settings.size.x - side) / 2 - region.x, (settings.size.y - side) / 2 - region.y};
  // Texels are picked and never mixed, so that each number is one that the map holds.
  const auto texel = [&](int pixel) { return (2 * pixel + 1) * map->size / (2 * side); };
  for (int y = std::max(corner.y, 0); y < std::min(corner.y + side, values.height); ++y) {
    for (int x = std::max(corner.x, 0); x < std::min(corner.x + side, values.width); ++x) {
      const float depth = map->depths[texel(y - corner.y) * map->size + texel(x - corner.x)];
      if (depth > 0) values.at(x, y) = {depth, depth, depth, 1};
    }
  }
}

}  // namespace tessera
