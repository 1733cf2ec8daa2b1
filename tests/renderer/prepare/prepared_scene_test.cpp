#include <cmath>
#include <map>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include <tessera/renderer/tessera.hpp>

#include "refusal.hpp"
#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

TEST(SetTransform, GivesTheBitsOfASceneBuiltThatWay) {
  // The ball and the wall, then a light and a camera, which both hang from the ball.
  Scene scene = scene_of(make_sphere(12, 6));
  add_object(scene, wall(), {}, placed({0, 0, -3}, {5, 5, 5}));
  const int lamp = add_light(scene, {.direction = {0.3, -0.2, -1}});
  scene.nodes[lamp].parent = 0;
  scene.lights[0].casts_shadow = true;
  scene.cameras.push_back({.eye = {0, 0, 6}});
  scene.nodes.push_back({.parent = 0, .camera = 0});
  const Settings settings = with_flags("size=48x48 env=none shadow-size=128");

  Renderer renderer(scene);
  std::string before = picture_hash(renderer.render(settings));
  const glm::dmat4 turned = Trs{.translation = {0.3, 0, 0.2}, .rotation = {1, 0.1, 0.1, 0}}.matrix();
  const glm::dmat4 mirrored = placed({0, 0.5, 0}, {-1, 2, 1});
  for (const auto& [node, transform] : {std::pair{0, turned}, {2, turned}, {3, turned}, {0, mirrored}}) {
    renderer.set_transform(node, transform);
    scene.nodes[node].transform = transform;
    const std::string after = picture_hash(renderer.render(settings));
    EXPECT_EQ(after, picture_hash(Renderer(scene).render(settings))) << node;
    EXPECT_NE(after, before) << node;
    before = after;
  }
}

TEST(SetTransform, OnlyARealChangeMakesTheSceneForgetItsFile) {
  Renderer renderer(load_scene("builtin:cube"));
  glm::dmat4 transposed(1);
  transposed[0][3] = 2;
  EXPECT_TRUE(refuses<DataError>([&] { renderer.set_transform(-1, glm::dmat4(1)); }, "there is no node -1"));
  EXPECT_TRUE(refuses<DataError>([&] { renderer.set_transform(99, glm::dmat4(1)); }, "there is no node 99"));
  EXPECT_TRUE(refuses<DataError>([&] { renderer.set_transform(0, glm::dmat4(NAN)); }, "is not finite"));
  EXPECT_TRUE(refuses<DataError>([&] { renderer.set_transform(0, transposed); }, "is it transposed?"));
  renderer.set_transform(0, renderer.scene().nodes[0].transform);
  EXPECT_EQ(renderer.scene().source.name, "builtin:cube");
  renderer.set_transform(0, translation({1, 2, 3}));
  EXPECT_EQ(renderer.scene().source.name, "");
}

TEST(MaterialIndex, CountsTheScenesOwnMaterials) {
  // Neither has a name. A line without normals is drawn in an unlit copy of its material.
  Scene scene = scene_of(wall());
  add_object(scene, {.topology = Topology::lines, .positions = {{-1, 0, 0.5F}, {1, 0, 0.5F}}});
  const Settings settings = with_flags("size=9x9 env=none ground=on eye=0,3,3 target=0,0,0.5 line-width=4");
  std::map<int, int> worn;
  for (const Candidate& candidate : Renderer(scene).explain(settings, 4, 4).candidates) {
    worn[candidate.object] = candidate.material_index;
  }
  EXPECT_EQ(worn, (std::map<int, int>{{0, 0}, {1, 1}, {2, -1}}));
}

TEST(DefaultRig, NamingItGivesTheSamePicture) {
  Renderer renderer(scene_of(make_sphere(12, 6)));
  Settings settings = with_flags("size=16x16 shadow-size=128");
  EXPECT_TRUE(uses_default_rig(settings.light));
  const std::string unnamed = picture_hash(renderer.render(settings));
  settings.light.environment = kDefaultEnvironment;
  settings.light.lights = {default_key_light()};
  EXPECT_FALSE(uses_default_rig(settings.light));
  EXPECT_EQ(picture_hash(renderer.render(settings)), unnamed);
}

}  // namespace
}  // namespace tessera::test
