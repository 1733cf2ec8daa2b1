// What a frame makes again, and what it leaves unmade, by counts.

#include <functional>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include <tessera/renderer/prepare/prepared_scene.hpp>
#include <tessera/renderer/tessera.hpp>
#include <tessera/scene/environment/environments.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

TextureMap ripples(int side, double frequency) {
  return painted_map(side, [&](double u, double v) { return glm::dvec3(glm::fract(u * frequency), v, 0.9); });
}

/// A ball before a wall, and a line without normals.
Scene ball_and_wall() {
  Scene scene = scene_of(make_sphere(12, 6), wearing(Map::base_color, ripples(16, 3)));
  add_object(scene, wall(), {}, placed({0, 0, -3}, {5, 5, 5}));
  add_object(scene, {.topology = Topology::lines, .positions = {{-2, 0, 1.5F}, {2, 0, 1.5F}}});
  return scene;
}

/// The steps that an edit causes, and whether the shadows must be drawn again.
std::pair<PreparedScene::Work, bool> cost_of(const std::function<void(PreparedScene&, Settings&)>& edit) {
  PreparedScene scene(ball_and_wall());
  Settings settings;
  scene.update(settings);
  const PreparedScene::Work before = scene.work();
  const int revision = scene.revision();
  edit(scene, settings);
  scene.update(settings);
  const PreparedScene::Work& after = scene.work();
  return {{after.overrides - before.overrides, after.poses - before.poses, after.packings - before.packings,
           after.placings - before.placings},
          scene.revision() != revision};
}

std::pair<PreparedScene::Work, bool> cost_of_repainting(const std::function<void(Material&)>& edit) {
  return cost_of([&](PreparedScene& scene, Settings& /*settings*/) {
    Material material = scene.source().materials[0];
    edit(material);
    scene.set_material(0, material);
  });
}

TEST(SetTransform, CostsWhatAStepOfAnimationDoes) {
  const auto moved = cost_of([](PreparedScene& scene, Settings&) { scene.set_transform(0, translation({1, 0, 0})); });
  EXPECT_EQ(moved, cost_of([](PreparedScene&, Settings& settings) { settings.pose.time = 1; }));
  EXPECT_EQ(moved, std::pair(PreparedScene::Work{.poses = 1, .placings = 1}, true));
}

TEST(SetMaterial, RedoesOnlyWhatItChanges) {
  using Work = PreparedScene::Work;
  EXPECT_EQ(cost_of_repainting([](Material&) {}), std::pair(Work{}, false));
  EXPECT_EQ(cost_of_repainting([](Material& m) { m.roughness = 0.1F; }), std::pair(Work{.packings = 1}, false));
  EXPECT_EQ(cost_of_repainting([](Material& m) { m.map(Map::emissive) = ripples(8, 2); }),
            std::pair(Work{.packings = 1}, false));
  EXPECT_EQ(cost_of_repainting([](Material& m) { m.maps = {}; }), std::pair(Work{.packings = 1, .placings = 1}, false));
  EXPECT_EQ(cost_of_repainting([](Material& m) { m.alpha_mode = AlphaMode::mask; }),
            std::pair(Work{.packings = 1, .placings = 1}, true));
  // The mesh now needs tangents.
  EXPECT_EQ(cost_of_repainting([](Material& m) { m.anisotropy = 0.5F; }).first.poses, 1);
}

TEST(SetMaterial, GivesTheBitsOfASceneBuiltThatWay) {
  Scene scene = ball_and_wall();
  const Settings settings = with_flags("size=32x32 env=none sun=1,1,2 shadow-size=64 multiscatter=off metallic=0.3");
  Renderer renderer(scene);
  std::string before = picture_hash(renderer.render(settings));
  const auto check = [&](int index, const std::function<void(Material&)>& edit) {
    edit(scene.materials[index]);
    renderer.set_material(index, scene.materials[index]);
    const std::string after = picture_hash(renderer.render(settings));
    EXPECT_EQ(after, picture_hash(Renderer(scene).render(settings)));
    EXPECT_NE(after, before);
    before = after;
  };
  check(0, [](Material& m) { m.roughness = 0.2F; });
  check(1, [](Material& m) { m.map(Map::base_color) = ripples(8, 2); });
  check(1, [](Material& m) { m.map(Map::normal) = ripples(8, 4); });
  check(2, [](Material& m) { m.base_color = {1, 0, 0}; });
  check(0, [](Material& m) { m.map(Map::alpha) = ripples(16, 2), m.alpha_mode = AlphaMode::mask; });
  check(0, [](Material& m) { m.alpha_cutoff = 0.8F; });
  check(0, [](Material& m) { m.map(Map::alpha) = ripples(16, 5); });
}

TEST(BakedStudio, GivesTheBitsOfTheSamePictureBlurredOnTheSpot) {
  const TextureMap ramp = painted_map(16, [](double u, double /*v*/) { return glm::dvec3(u); });
  Renderer renderer(scene_of(make_sphere(12, 6), wearing(Map::roughness, ramp, {.metallic = 0.5F, .roughness = 1})));
  Settings settings = with_flags("size=16x16 samples=1 shadows=off env=studio");
  const std::string named = picture_hash(renderer.render(settings));
  settings.light.environment_image = std::make_shared<const FloatImage>(load_environment("studio"));
  EXPECT_EQ(picture_hash(renderer.render(settings)), named);
}

/// Many balls, each turned its own way. One stands before the camera: the first or the last.
Scene turned_balls(bool is_first_seen) {
  constexpr int kCopies = 400;
  Scene scene = scene_of(make_sphere(64, 32), wearing(Map::normal, ripples(16, 4)));
  for (int i = 0; i < kCopies; ++i) {
    const int number = is_first_seen ? i : kCopies - 1 - i;
    const glm::dquat turn = glm::normalize(glm::dquat(1, 0.3 + number, 0.2, 0.1));
    scene.nodes[0].copies.push_back(Trs{.translation = {10.0 * number, 0, 0}, .rotation = turn}.matrix());
  }
  return scene;
}

TEST(TurnedCopies, KeepTheirAttributesWithinABudgetAndLookTheSameBeyondIt) {
  PreparedScene prepared(turned_balls(false));
  prepared.update({});
  EXPECT_NE(prepared.objects().front().attributes.records, nullptr);
  EXPECT_EQ(prepared.objects().back().attributes.records, nullptr);

  Renderer kept(turned_balls(true));
  Renderer worked_out(turned_balls(false));
  // From close by, a register shows one triangle, and some are clipped.
  for (const std::string eye : {"eye=0,0,3", "eye=0,0,1.01"}) {
    const std::string flags = eye + " target=0,0,0 sun=1,1,2 multiscatter=off";
    const FloatImage picture = draw(kept, flags);
    EXPECT_EQ(picture.at(16, 16).w, 1);
    EXPECT_EQ(draw(worked_out, flags), picture) << eye;
  }
}

TEST(TurnedCopies, AreBoundedByTheirVertices) {
  const Mesh mesh = make_sphere(64, 32);
  const glm::dmat4 transform =
      Trs{.translation = {5, 6, 7}, .rotation = glm::normalize(glm::dquat(1, 2, 3, 4)), .scale = {1, 3, 0.2}}.matrix();
  Box expected;
  for (const std::uint32_t index : mesh.indices) expected.add(transformed(transform, to_double(mesh.positions[index])));
  PreparedScene prepared(scene_of(mesh, {}, transform));
  prepared.update({});
  EXPECT_EQ(prepared.bounds().low, expected.low);
  EXPECT_EQ(prepared.bounds().high, expected.high);
}

}  // namespace
}  // namespace tessera::test
