#include <limits>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/pose.hpp>

#include "refusal.hpp"
#include "scene/gltf/gltf_model.hpp"

namespace tessera::test {
namespace {

/// Whether the model draws its one triangle, with one warning that holds `words`.
testing::AssertionResult draws_and_warns(const GltfModel& model, std::string_view words) {
  const Scene scene = model.load();
  if (pose_scene(scene, {.time = 0}).instances.size() != 1) return testing::AssertionFailure() << "not drawn once";
  if (scene.warnings.size() == 1 && scene.warnings[0].find(words) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "expected " << words << " in " << testing::PrintToString(scene.warnings);
}

/// A triangle with normals, UVs and a normal map.
class GltfRepair : public testing::Test {
 protected:
  static void dress(GltfModel& model) {
    model.set("@/attributes/NORMAL", model.add_accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1}));
    model.set("@/attributes/TEXCOORD_0", model.add_accessor("VEC2", {0, 1, 1, 1, 0, 0}));
    model.set("@/material", 0).set("/materials/0/normalTexture/index", model.add_texture(255));
  }
  GltfRepair() { dress(model_); }
  Mesh posed() const { return *pose_scene(model_.load(), {}).instances.at(0).mesh; }

  GltfModel model_;
};

TEST_F(GltfRepair, AFaultOutsideTheGeometryIsOneWarning) {
  struct Fault {
    const char* pointer;
    const char* json;
    const char* message;
  };
  const std::vector<Fault> faults{
      {"/scene", "1", "scene: there is no scenes[1]"},
      {"/nodes", "null", "the file has no nodes"},
      {"/nodes/1/children", "[0]", "scenes[0].nodes[0]: nodes[0] is no root"},
      {"/nodes/0/name", "7", "nodes[0].name: must be a string"},
      {"/nodes/0/camera", "0", "nodes[0].camera: there is no cameras[0]"},
      {"/nodes/0/skin", "0", "there is no skins[0]"},
      {"/nodes/0/extensions/KHR_lights_punctual/light", "0", "lights[0]"},
      {"@/material", "1", "there is no materials[1]; the list has 1; the default material is used"},
      {"@/extensions/KHR_materials_variants/mappings", R"([{"material": 0, "variants": [0]}])", "variants[0]"},
      {"@/attributes/NORMAL", "9", "there is no accessors[9]; the list has 3; NORMAL is left out"},
      {"@/attributes/TANGENT", "0", "VEC3 does not suit"},
      {"@/attributes/TEXCOORD_0", "null", "has no TEXCOORD_0, which a texture of materials[0] reads"},
      {"/accessors/1/count", "2", "has 2 elements, but the primitive has 3 vertices; NORMAL is left out"},
      {"/accessors/1/count", "4", "does not fit"},
      {"/materials/0/alphaMode", R"("CUTOUT")", "is not one of"},
      {"/materials/0/emissiveFactor", "[1]", "has 1 numbers"},
      {"/materials/0/normalTexture/texCoord", "-1", "the first UV set is used"},
      {"/materials/0/normalTexture/texCoord", "3", "has no TEXCOORD_3"},
      {"/textures", "null", "there is no textures[0]"},
      {"/images", "null", "there is no images[0]"},
      {"/textures/0/sampler", "0", "there is no samplers[0]"},
      {"/bufferViews/3/byteLength", "45", "the texture is left out"},
      {"/textures/0", R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})", "ktxdecompress"},
      {"/extensionsRequired", R"(["KHR_materials_subsurface"])", "draws without that part of its materials"},
      {"/extensionsRequired", R"(["KHR_materials_of_tomorrow"])", "KHR_materials_of_tomorrow"},
  };
  for (const Fault& fault : faults) {
    GltfModel model;
    dress(model);
    EXPECT_TRUE(draws_and_warns(model.set(fault.pointer, fault.json), fault.message));
  }
}

TEST_F(GltfRepair, MetadataAndFormatsWithAFallbackPassSilently) {
  model_.set("/extensionsRequired", R"(["KHR_xmp_json_ld"])");
  model_.set("/extensionsUsed", R"(["KHR_xmp_json_ld", "EXT_structural_metadata", "KHR_texture_basisu"])");
  EXPECT_TRUE(model_.set("/textures/0/extensions/KHR_texture_basisu/source", 0).load().warnings.empty());
}

TEST_F(GltfRepair, NumbersThatAreNotFiniteAreReplaced) {
  const float bad = std::numeric_limits<float>::quiet_NaN();
  model_.set("@/attributes/TANGENT", model_.add_accessor("VEC4", {0, 1, 0, 1, bad, 0, 0, 1, 0, 1, 0, 1}));
  EXPECT_TRUE(draws_and_warns(model_, "TANGENT is not finite at 1 of 3 vertices"));
  EXPECT_EQ(posed().tangents, (std::vector<Float4>{{0, 1, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}}));

  model_.set("@/attributes/NORMAL", model_.add_accessor("VEC3", {1, 0, 0, 0, bad, 0, 1, 0, 0}));
  model_.set("@/attributes/COLOR_0", model_.add_accessor("VEC3", {0, 0, 0, 0, 0, bad, 0, 0, 0}));
  model_.set("@/attributes/TEXCOORD_0", model_.add_accessor("VEC2", {0, 1, bad, 1, 0, 0}));
  const Mesh mesh = posed();
  EXPECT_EQ(mesh.normals, (std::vector<Float3>{{1, 0, 0}, {0, 0, 1}, {1, 0, 0}}));
  EXPECT_EQ(mesh.colors.at(1), (Float4{1, 1, 1, 1}));
  EXPECT_EQ(mesh.uv_sets.at(0).at(1), (Float2{0, 0}));
  EXPECT_EQ(model_.load().warnings.size(), 4);
}

TEST_F(GltfRepair, AUvSetAfterAGapIsRead) {
  model_.set("@/attributes/TEXCOORD_0", "null")
      .set("@/attributes/TEXCOORD_2", 2)
      .set("/materials/0/normalTexture/texCoord", 2);
  EXPECT_TRUE(model_.load().warnings.empty());
  EXPECT_EQ(posed().uv_sets.at(2).at(1), (Float2{1, 1}));
}

TEST_F(GltfRepair, AListedChildHangsFromItsParentOnlyIfThatIsInTheScene) {
  model_.set("/nodes/1", R"({"children": [0], "translation": [5, 0, 0]})");
  const auto x = [&] { return pose_scene(model_.load(), {}).instances.at(0).transform[3].x; };
  EXPECT_EQ(x(), 0);
  EXPECT_TRUE(draws_and_warns(model_.set("/scenes/0/nodes", "[0, 1]"), "it is drawn once"));
  EXPECT_EQ(x(), 5);
}

TEST_F(GltfRepair, ALostEmissiveMapLeavesNoGlow) {
  model_.set("/materials/0/emissiveFactor", "[1, 1, 1]").set("/materials/0/emissiveTexture/index", 5);
  EXPECT_EQ(model_.load().materials.at(0).emissive, (Float3{0, 0, 0}));
}

TEST_F(GltfRepair, ADamagedChannelOrCameraIsLeftOut) {
  model_.set("/animations/0",
             R"({"channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}], "samplers": [{"output": 0}]})");
  model_.set("/animations/0/samplers/0/input", model_.add_accessor("SCALAR", {0, 1}));
  EXPECT_TRUE(draws_and_warns(model_, "animations[0].samplers[0]: has 3 outputs, but its 2 inputs need 2"));
  model_.set("/animations/0/samplers/0/input", model_.add_accessor("SCALAR", {0, 2, 1}));
  EXPECT_TRUE(draws_and_warns(model_, "the times must rise; the channel is left out"));
  model_.set("/animations", "null").set("/nodes/0/camera", 0);
  model_.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 45, "znear": 1}})");
  EXPECT_TRUE(draws_and_warns(model_, "cameras[0] is left out"));
}

TEST_F(GltfRepair, ADamagedBufferIsAnErrorWhoeverReadsIt) {
  EXPECT_TRUE(
      refuses<DataError>([&] { model_.set("/bufferViews/1/byteLength", 9999).load(); }, "bufferViews[1]: ends at"));
}

TEST_F(GltfRepair, AFloodOfWarningsIsCutShort) {
  for (int i = 1; i <= 130; ++i)
    model_.set(fmt::format("/nodes/{}/camera", i), 0).set(fmt::format("/scenes/0/nodes/{}", i), i);
  EXPECT_EQ(model_.load().warnings.back(), "model.gltf: 30 more warnings are not listed");
}

TEST_F(GltfRepair, StrictLoadingThrowsForAWarning) {
  const Bytes file = model_.set("/nodes/0/camera", 0).glb();
  EXPECT_EQ(load_scene("a.glb", {.memory = {{"a.glb", file}}}).warnings.size(), 1);
  EXPECT_TRUE(refuses<DataError>(
      [&] {
        load_scene("a.glb", {.memory = {{"a.glb", file}}, .strict = true});
      },
      "no cameras[0]"));
}

}  // namespace
}  // namespace tessera::test
