#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/scene/loading/merge.hpp>
#include <tessera/scene/pose.hpp>

#include "refusal.hpp"
#include "scene/gltf/gltf_model.hpp"

namespace tessera::test {
namespace {

/// A triangle with a material, a spot light and a camera. The file's light and camera 0 are not in the scene.
class GltfPointer : public testing::Test {
 protected:
  GltfPointer() {
    model_.set("@/material", 0).set("/materials/0", "{}").set("/scenes/0/nodes", "[0, 1]");
    model_.set("/nodes/1",
               R"({"camera": 1, "translation": [0, 0, 3], "extensions": {"KHR_lights_punctual": {"light": 1}}})");
    model_.set("/extensions/KHR_lights_punctual/lights", R"([{}, {"type": "spot", "spot": {"innerConeAngle": 0.5}}])");
    model_.set("/cameras", R"([{}, {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])");
  }

  /// With keys at 0 and 2 seconds.
  void animate(const std::string& pointer, const char* type, const std::vector<float>& values) {
    model_.set(
        fmt::format("/animations/0/channels/{}", channels_),
        fmt::format(
            R"({{"sampler": {}, "target": {{"path": "pointer", "extensions": {{"KHR_animation_pointer": {{"pointer": "{}"}}}}}}}})",
            channels_, pointer));
    const std::string sampler = fmt::format("/animations/0/samplers/{}", channels_++);
    model_.set(sampler + "/input", model_.add_accessor("SCALAR", {0, 2}));
    model_.set(sampler + "/output", model_.add_accessor(type, values));
  }
  Pose at(double time) const { return pose_scene(model_.load(), {.time = time}); }

  GltfModel model_;
  int channels_ = 0;
};

TEST_F(GltfPointer, MovesMorphsAndHidesANode) {
  model_.set("@/targets", R"([{"POSITION": 0}, {"POSITION": 0}])").set("/meshes/0/weights", "[1, 0]");
  animate("/nodes/0/translation", "VEC3", {0, 0, 0, 0, 0, 8});
  animate("/nodes/0/weights/1", "SCALAR", {0, 4});
  animate("/nodes/0/extensions/KHR_node_visibility/visible", "SCALAR", {1, 0});
  model_.set("/animations/0/samplers/2/interpolation", R"("STEP")");
  EXPECT_EQ(at(1).instances.at(0).transform[3].z, 4);
  EXPECT_EQ(at(1).instances.at(0).mesh->positions.at(1).x, 1 + 1 + 2);
  EXPECT_TRUE(at(2).instances.empty());
}

TEST_F(GltfPointer, ChangesAMaterialInGltfsUnitsAndRanges) {
  model_.set("/materials/0/emissiveFactor", "[1, 0.5, 0]");
  animate("/materials/0/pbrMetallicRoughness/baseColorFactor", "VEC4", {0, 0, 0, 0, 1, 0.5F, 0, 1});
  animate("/materials/0/pbrMetallicRoughness/roughnessFactor", "SCALAR", {0, 6});
  animate("/materials/0/extensions/KHR_materials_sheen/sheenColorFactor", "VEC3", {0, 0, 0, 0, 1, 0});
  animate("/materials/0/extensions/KHR_materials_anisotropy/anisotropyRotation", "SCALAR",
          {0, std::numbers::pi_v<float>});
  animate("/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", "SCALAR", {0, 8});
  const Material material = at(1).materials.at(0);
  EXPECT_EQ(material.base_color, (Float3{0.5F, 0.25F, 0}));
  EXPECT_EQ(material.alpha, 0.5F);
  EXPECT_EQ(material.roughness, 1);
  EXPECT_EQ(material.sheen_color, (Float3{0, 0.5F, 0}));
  EXPECT_FLOAT_EQ(material.anisotropy_rotation, 90);
  EXPECT_EQ(material.emissive, (Float3{4, 2, 0}));
  animate("/materials/0/emissiveFactor", "VEC3", {0, 0, 0, 0, 0, 1});
  EXPECT_EQ(at(1).materials.at(0).emissive, (Float3{0, 0, 2}));
}

TEST_F(GltfPointer, MovesEveryMapOfATextureAndKeepsTheRestOfItsTransform) {
  const std::string texture = "/materials/0/pbrMetallicRoughness/metallicRoughnessTexture";
  model_.set(texture + "/index", model_.add_texture(255));
  model_.set(texture + "/extensions/KHR_texture_transform/scale", "[2, -3]");
  animate(texture + "/extensions/KHR_texture_transform/offset", "VEC2", {0, 0, 1, 2});
  const Material material = at(1).materials.at(0);
  const UvTransform expected{{2, 0, 0.5F}, {0, -3, 1}};
  EXPECT_EQ(material.map(Map::metallic).transform, expected);
  EXPECT_EQ(material.map(Map::roughness).transform, expected);
}

TEST_F(GltfPointer, ChangesTheLightAndTheCameraOfItsOwnModel) {
  animate("/extensions/KHR_lights_punctual/lights/1/intensity", "SCALAR", {0, 10});
  animate("/extensions/KHR_lights_punctual/lights/1/spot/outerConeAngle", "SCALAR", {0, 0.5F});
  animate("/extensions/KHR_lights_punctual/lights/0/range", "SCALAR", {1, 1});
  animate("/cameras/1/perspective/yfov", "SCALAR", {1, 2});
  animate("/materials/0/alphaCutoff", "SCALAR", {0, 1});
  Scene both = model_.load();
  both.animations.clear();
  append_scene(both, model_.load(), glm::dmat4(1));
  const Pose pose = pose_scene(both, {.time = 1});
  EXPECT_EQ(pose.lights.at(0).intensity, 1);
  EXPECT_EQ(pose.lights.at(1).intensity, 5);
  EXPECT_EQ(pose.lights[1].range, 0);
  EXPECT_NEAR(pose.lights[1].outer_angle, 45 / std::numbers::pi, 1e-5);
  EXPECT_EQ(pose.lights[1].inner_angle, pose.lights[1].outer_angle);
  EXPECT_NEAR(pose.cameras.at(1).fov, 270 / std::numbers::pi, 1e-9);
  EXPECT_TRUE(pose.materials.contains(1) && !pose.materials.contains(0));
}

TEST_F(GltfPointer, OneThatLeadsNowhereIsAWarning) {
  for (const char* pointer :
       {"/materials/7/alphaCutoff", "/materials/0/mood", "/nodes/x/scale", "", "/nodes/0/extras/a"})
    animate(pointer, "SCALAR", {0, 1});
  const Scene scene = model_.load();
  EXPECT_EQ(scene.warnings.size(), 4);
  EXPECT_TRUE(scene.animations.at(0).channels.empty());
}

TEST_F(GltfPointer, AHandMadeChannelIsChecked) {
  animate("/materials/0/alphaCutoff", "SCALAR", {0, 1});
  Scene scene = model_.load();
  AnimationChannel& channel = scene.animations.at(0).channels.at(0);
  channel.part = 999;
  EXPECT_TRUE(refuses<DataError>([&] { validate_scene(scene); }, "does not suit its property"));
  channel.target = 5;
  EXPECT_TRUE(refuses<DataError>([&] { validate_scene(scene); }, "refers to material 5"));
}

TEST_F(GltfPointer, ThePictureShowsTheMaterialUnlessASettingReplacesIt) {
  model_.set("/materials/0/extensions/KHR_materials_unlit", "{}");
  animate("/materials/0/pbrMetallicRoughness/baseColorFactor", "VEC4", {0, 0, 0, 1, 1, 0.5F, 0, 1});
  Renderer renderer(model_.load());
  Settings settings{.size = {16, 16}};
  settings.light.environment = "none";
  settings.pose.time = 1;
  const auto red = [&] { return renderer.render(settings, {.linear = true}).linear.pixels.at(7 * 16 + 8).x; };
  EXPECT_NEAR(red(), 0.5, 1e-3);
  settings.material.base_color = {0.25F, 0, 0};
  EXPECT_NEAR(red(), 0.25, 1e-3);
}

TEST_F(GltfPointer, ACamerasFrameIsNeverCropped) {
  animate("/cameras/1/perspective/aspectRatio", "SCALAR", {2, 2});
  const auto half_height_at_1 = [&](Vec2<int> size) {
    Settings settings{.size = size};
    settings.pose.time = 0;
    return std::tan(Renderer(model_.load()).resolve_camera(settings).fov.value_or(0) * std::numbers::pi / 360);
  };
  EXPECT_NEAR(half_height_at_1({40, 10}), std::tan(0.5), 1e-9);
  EXPECT_NEAR(half_height_at_1({10, 10}), 2 * std::tan(0.5), 1e-9);

  model_.set("/animations", "null");
  model_.set("/cameras/1",
             R"({"type": "orthographic", "orthographic": {"xmag": 6, "ymag": 1.5, "znear": 0, "zfar": 9}})");
  // The target is 3 away.
  EXPECT_NEAR(3 * half_height_at_1({20, 10}), 3, 1e-9);
}

}  // namespace
}  // namespace tessera::test
