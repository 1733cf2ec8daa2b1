// Small scenes that hold the awkward inputs. A formula that is wrong anywhere should be wrong here.

#include "common/exercises/scenes.hpp"

#include <array>
#include <utility>

#include <glm/ext/matrix_transform.hpp>

#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/build.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/load.hpp>

namespace tessera::app {
namespace {

glm::dmat4 placed(glm::dvec3 position, double degrees, glm::dvec3 axis, glm::dvec3 scale) {
  return glm::scale(glm::rotate(glm::translate(glm::dmat4(1), position), glm::radians(degrees), axis), scale);
}

/// Twice as wide as it is high, so that a mix-up of the two shows.
std::shared_ptr<const TextureImage> floor_tiles() {
  std::vector<std::uint8_t> greys;
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 128; ++x) greys.push_back((x / 32 + y / 16) % 2 == 0 ? 215 : 90);
  }
  return make_texture(128, 64, 1, greys);
}

Scene still_life() {
  Scene scene;
  const Material red = {.base_color = {0.7F, 0.08F, 0.05F}, .roughness = 0.35F};
  add_object(scene, make_sphere(16, 10), red, placed({-1.2, 0.75, 0}, 35, {0, 0, 1}, {0.5, 0.85, 0.6}));

  const Material gold = {.base_color = {1, 0.77F, 0.34F}, .metallic = 1, .roughness = 0.5F};
  const glm::dvec3 mirrored(-0.75, 0.75, 0.75);
  add_object(scene, make_torus(18, 8), gold, placed({0.3, 0.75, -0.7}, -25, {1, 0, 0}, mirrored));

  // Two boxes in one place tie in depth.
  const glm::dmat4 box = placed({1.4, 0.3, 0.4}, 30, {0, 1, 0}, {0.45, 0.3, 0.3});
  add_object(scene, make_cube(1), {.base_color = {0.1F, 0.5F, 0.15F}}, box);
  add_object(scene, make_cube(1), {.base_color = {0.9F, 0.1F, 0.8F}}, box);

  // The floor passes behind the eye, and is seen at a grazing angle in the distance. It follows what stands on it,
  // so that a first difference is in a fragment that stays visible.
  Material tiles = {.roughness = 0.7F};
  tiles.map(Map::base_color) = {.image = floor_tiles(), .transform = {{3, 0, 0}, {0, 3, 0}}};
  add_object(scene, make_plane(1), tiles, placed({0, 0, 0}, 0, {0, 1, 0}, {5, 5, 5}));

  // The pane shows its back.
  const Material glass = {
      .double_sided = true, .base_color = {0.1F, 0.4F, 0.9F}, .alpha = 0.4F, .alpha_mode = AlphaMode::blend};
  add_object(scene, make_plane(1), glass, placed({0.2, 0.4, 1}, -90, {1, 0, 0}, {0.6, 1, 0.4}));

  // The second sun stands behind the objects, and grazes their rims.
  scene.settings = {{"eye", "1,1.8,3.8"},
                    {"target", "0,0.5,0"},
                    {"sun", "-0.5,0.8,0.6,2.6;0.3,0.25,-1,1"},
                    {"ambient", "0.06"},
                    {"background", "0.05,0.07,0.11"}};
  return scene;
}

/// Eight translucent triangles, whose level, upright and slanting edges run exactly through pixel centres.
Scene fan() {
  constexpr std::array<Float2, 8> kRim = {{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  Scene scene;
  for (std::size_t i = 0; i < kRim.size(); ++i) {
    const Float2 from = kRim.at(i);
    const Float2 to = kRim.at((i + 1) % kRim.size());
    const Float3 color = i % 2 == 0 ? Float3{1, 0.5F, 0.1F} : Float3{0.1F, 0.5F, 1};
    add_object(scene, {.positions = {{0, 0, 0}, {from.x, from.y, 0}, {to.x, to.y, 0}}},
               {.workflow = Workflow::unlit, .base_color = color, .alpha = 0.5F, .alpha_mode = AlphaMode::blend});
  }
  // One unit is 16 pixels, and the origin is the centre of the middle one.
  scene.settings = {
      {"size", "41x41"},   {"projection", "orthographic"}, {"fov", "90"}, {"eye", "0,0,1.28125"}, {"target", "0,0,0"},
      {"tonemap", "none"}, {"background", "0.01"}};
  return scene;
}

}  // namespace

TextbookJob exercise_job(const Exercise& exercise) {
  const std::string& name = exercise.scene;
  Scene scene = name == "still-life" ? still_life() : name == "fan" ? fan() : load_scene(name);
  Settings settings;
  apply_settings(settings, scene.settings);
  if (name != "fan") settings.size = {160, 120};
  settings.light.shadows = false;
  apply_settings(settings, exercise.settings);
  return make_textbook_job(std::move(scene), settings);
}

}  // namespace tessera::app
