#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "random.hpp"
#include "renderer/stage.hpp"

namespace tessera::test {

inline Mesh triangle(Float3 a, Float3 b, Float3 c) {
  return {.indices = {0, 1, 2}, .positions = {a, b, c}, .normals = std::vector<Float3>(3, {0, 0, 1})};
}

inline TextureMap noise(int size, std::uint32_t seed) {
  Random random(seed);
  return painted(size, size, [&](int /*x*/, int /*y*/) {
    const auto byte = [&] { return static_cast<std::uint8_t>(random.whole(0, 255)); };
    return Rgba8{byte(), byte(), byte(), byte()};
  });
}

/// Overlapping walls that use every stage between them, over a floor that passes behind the eye.
inline Scene everything() {
  Material layered = {.anisotropy = 0.5F, .clearcoat = 1, .sheen_color = {0.2F, 0.1F, 0.1F}, .sheen_roughness = 0.5F};
  for (const Map map : {Map::base_color, Map::normal, Map::roughness, Map::height, Map::lightmap}) {
    layered.map(map) = noise(32, static_cast<std::uint32_t>(map));
  }
  Material masked = {.workflow = Workflow::classic, .alpha_mode = AlphaMode::mask};
  masked.map(Map::alpha) = noise(4, 9);
  Mesh tinted = wall();
  tinted.colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 0.5F}};

  Scene scene = scene_of(wall(-0.5F), layered);
  add_object(scene, wall(), masked, placed({-0.5, 0.4, 0}, {0.6, 0.6, 1}));
  add_object(scene, wall(), {.transmission = 1, .thickness = 0.1F}, placed({0.5, 0.4, 0.1}, {0.5, 0.5, 1}));
  add_object(scene, tinted, {.double_sided = true, .alpha = 0.5F, .alpha_mode = AlphaMode::blend},
             placed({0, -0.3, 0.3}, {0.7, 0.5, -1}));
  add_object(scene, triangle({-9, -1, -3}, {0, -1, 9}, {9, -1, -3}), {});
  return scene;
}

inline const std::string kEverything =
    "size=70x40 eye=0.3,0.2,3 target=0,0,0 sun=1,1,2 point-light=0,1,1,2 shadow-size=64 "
    "hemisphere=0.3:0.1 ";

}  // namespace tessera::test
