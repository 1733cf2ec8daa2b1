#include <cmath>
#include <memory>

#include <tessera/renderer/cost/cost_scene.hpp>

namespace tessera {
namespace {

constexpr int kTextureSide = 512;
/// Half the wall's side. The camera sees a height of 0.83 of it.
constexpr float kReach = 4;

std::shared_ptr<const Mesh> wall() {
  Mesh mesh{.indices = {0, 1, 2, 2, 1, 3}, .uv_sets = {{}}};
  for (const float y : {-1.0F, 1.0F}) {
    for (const float x : {-1.0F, 1.0F}) {
      const float length = std::sqrt(3.0F);
      mesh.positions.push_back({kReach * x, kReach * y, 0});
      mesh.normals.push_back({x / length, y / length, 1 / length});
      // Texels a little smaller than pixels, and three times as dense across as down: every filter has work to do.
      mesh.uv_sets[0].push_back({9 * x, -3 * y});
    }
  }
  return std::make_shared<const Mesh>(std::move(mesh));
}

/// Fine detail around (128, 128, 240), which passes for a colour, a roughness or a normal.
std::shared_ptr<const TextureImage> ripples() {
  TextureImage image{.width = kTextureSide, .height = kTextureSide, .channels = 3};
  for (int y = 0; y < kTextureSide; ++y) {
    for (int x = 0; x < kTextureSide; ++x) {
      for (const int sample : {96 + (5 * x + y) % 64, 96 + (x + 7 * y) % 64, 240}) {
        image.samples8.push_back(static_cast<std::uint8_t>(sample));
      }
    }
  }
  return std::make_shared<const TextureImage>(std::move(image));
}

}  // namespace

Scene cost_scene(const std::vector<Map>& maps) {
  Material material{.name = "wall", .base_color = {0.8F, 0.5F, 0.3F}};
  for (const Map map : maps) material.map(map).image = ripples();
  Scene scene;
  scene.nodes = {{.name = "wall", .primitives = {0}}};
  scene.primitives = {{.name = "wall", .mesh = wall()}};
  scene.materials = {material};
  scene.settings = {{"size", "512x256"},    {"eye", "0,0,1"},   {"target", "0,0,0"}, {"sun", "0.4,0.7,0.6,3"},
                    {"samples", "1"},       {"shadows", "off"}, {"dither", "off"},   {"tonemap", "none"},
                    {"specular-aa", "off"}, {"threads", "1"},   {"background", "0"}, {"shadow-size", "256"}};
  return scene;
}

}  // namespace tessera
