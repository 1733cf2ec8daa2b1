#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/pose.hpp>

#include "refusal.hpp"
#include "scene/gltf/gltf_model.hpp"

namespace tessera::test {
namespace {

/// Texture 0 has alpha, and texture 1 has none.
class GltfMaterials : public testing::Test {
 protected:
  GltfMaterials() {
    model_.add_texture(128);
    model_.add_texture(255);
    model_.set("@/material", 0).set("@/attributes/TEXCOORD_0", model_.add_accessor("VEC2", {0, 0, 1, 0, 0, 1}));
  }
  Material read(std::string_view json) { return model_.set("/materials/0", json).load().materials.at(0); }

  GltfModel model_;
};

TEST_F(GltfMaterials, TheDefaultIsARoughWhiteMetal) {
  const Material expected{.metallic = 1, .roughness = 1};
  EXPECT_EQ(read("{}"), expected);
  const Scene scene = model_.set("@/material", "null").load();
  EXPECT_EQ(scene.materials.at(scene.primitives.at(0).material), expected);
}

TEST_F(GltfMaterials, CoreFactorsAndMaps) {
  const Material m = read(R"({"name": "paint", "doubleSided": true, "alphaMode": "MASK", "alphaCutoff": 0.25,
    "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0.125, "roughnessFactor": 1.01,
                             "baseColorTexture": {"index": 0, "texCoord": 1}, "metallicRoughnessTexture": {"index": 1}},
    "normalTexture": {"index": 1, "scale": -2}, "occlusionTexture": {"index": 1, "strength": 0.5},
    "emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 0},
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}}})");
  Material expected{.name = "paint",
                    .double_sided = true,
                    .base_color = {0.5F, 0.25F, 1},
                    .alpha = 0.75F,
                    .alpha_mode = AlphaMode::mask,
                    .alpha_cutoff = 0.25F,
                    .metallic = 0.125F,
                    .roughness = 1,
                    .emissive = {8, 4, 0},
                    .normal_scale = -2,
                    .occlusion_strength = 0.5F};
  const auto with_alpha = m.map(Map::base_color).image;
  const auto opaque = m.map(Map::normal).image;
  expected.map(Map::base_color) = {with_alpha, 0, 1};
  expected.map(Map::alpha) = {with_alpha, 3, 1};
  expected.map(Map::emissive) = {with_alpha};
  expected.map(Map::metallic) = {opaque, 2};
  expected.map(Map::roughness) = {opaque, 1};
  expected.map(Map::normal) = expected.map(Map::occlusion) = {opaque};
  EXPECT_EQ(m, expected);
  EXPECT_EQ(with_alpha->samples8, (Bytes{10, 20, 30, 128}));
  EXPECT_EQ(opaque->samples8, (Bytes{10, 20, 30}));
}

TEST_F(GltfMaterials, AnAlphaMapNeedsAModeAndAChannel) {
  EXPECT_FALSE(read(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})").has(Map::alpha));
  EXPECT_FALSE(
      read(R"({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}})").has(Map::alpha));
}

TEST_F(GltfMaterials, ExtensionsFillTheirFactorsAndChannels) {
  const Material m = read(R"({"extensions": {
    "KHR_materials_ior": {"ior": 1.25},
    "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0], "specularTexture": {"index": 0},
                               "specularColorTexture": {"index": 0}},
    "KHR_materials_anisotropy": {"anisotropyStrength": 0.75, "anisotropyRotation": 2, "anisotropyTexture": {"index": 0}},
    "KHR_materials_clearcoat": {"clearcoatFactor": 0.25, "clearcoatRoughnessFactor": 0.125, "clearcoatTexture": {"index": 0},
                                "clearcoatRoughnessTexture": {"index": 0}, "clearcoatNormalTexture": {"index": 0, "scale": 3}},
    "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.375,
                            "sheenColorTexture": {"index": 0}, "sheenRoughnessTexture": {"index": 0}},
    "KHR_materials_transmission": {"transmissionFactor": 0.625, "transmissionTexture": {"index": 0}},
    "KHR_materials_volume": {"thicknessFactor": 4, "attenuationDistance": 5, "attenuationColor": [0, 0, 1],
                             "thicknessTexture": {"index": 0}}}})");
  Material expected{.metallic = 1,
                    .roughness = 1,
                    .ior = 1.25F,
                    .specular = 0.5F,
                    .specular_color = {2, 1, 0},
                    .anisotropy = 0.75F,
                    .anisotropy_rotation = 114.59156F,
                    .clearcoat = 0.25F,
                    .clearcoat_roughness = 0.125F,
                    .clearcoat_normal_scale = 3,
                    .sheen_color = {0, 1, 0},
                    .sheen_roughness = 0.375F,
                    .transmission = 0.625F,
                    .thickness = 4,
                    .attenuation_distance = 5,
                    .attenuation_color = {0, 0, 1}};
  const auto image = m.map(Map::specular).image;
  ASSERT_NE(image, nullptr);
  for (const Map map : {Map::specular_color, Map::anisotropy, Map::clearcoat, Map::clearcoat_normal, Map::sheen_color,
                        Map::transmission}) {
    expected.map(map) = {image, 0};
  }
  expected.map(Map::clearcoat_roughness) = expected.map(Map::thickness) = {image, 1};
  expected.map(Map::specular) = expected.map(Map::sheen_roughness) = {image, 3};
  EXPECT_EQ(m, expected);
}

TEST_F(GltfMaterials, OtherWorkflowsReplaceMetallicRoughness) {
  const Material glossy =
      read(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "baseColorTexture": {"index": 0}},
    "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 1], "specularFactor": [0, 0, 1],
                   "glossinessFactor": 0.25, "specularGlossinessTexture": {"index": 0}}}})");
  Material expected{.workflow = Workflow::specular_glossiness,
                    .base_color = {0, 1, 0},
                    .glossiness = 0.25F,
                    .specular_color = {0, 0, 1}};
  expected.map(Map::specular_color) = {glossy.map(Map::glossiness).image, 0};
  expected.map(Map::glossiness) = {glossy.map(Map::glossiness).image, 3};
  EXPECT_EQ(glossy, expected);
  EXPECT_TRUE(glossy.has(Map::glossiness));

  EXPECT_EQ(read(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "emissiveFactor": [1, 1, 1],
                     "extensions": {"KHR_materials_unlit": {}}})"),
            (Material{.workflow = Workflow::unlit, .base_color = {1, 0, 0}}));
}

TEST_F(GltfMaterials, AVolumeHasOneSide) {
  EXPECT_TRUE(read(R"({"doubleSided": true, "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})")
                  .double_sided);
  EXPECT_FALSE(
      model_.set("/materials/0/extensions/KHR_materials_volume/thicknessFactor", 1).load().materials[0].double_sided);
}

TEST_F(GltfMaterials, WebpServesWhereThereIsNoOtherSource) {
  model_.set("/textures/0/extensions/EXT_texture_webp/source", 1).set("/extensionsRequired", R"(["EXT_texture_webp"])");
  const auto channels = [&] { return read(R"({"emissiveTexture": {"index": 0}})").map(Map::emissive).image->channels; };
  EXPECT_EQ(channels(), 4);
  model_.set("/textures/0/source", "null");
  EXPECT_EQ(channels(), 3);
  EXPECT_TRUE(model_.load().warnings.empty());
}

TEST_F(GltfMaterials, Samplers) {
  const auto sampler = [&](std::string_view json) {
    model_.set("/textures/0/sampler", 0).set("/samplers/0", json);
    return read(R"({"emissiveTexture": {"index": 0}})").map(Map::emissive).sampler;
  };
  EXPECT_EQ(sampler("{}"), Sampler());
  EXPECT_EQ(sampler(R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})"),
            (Sampler{Wrap::clamp, Wrap::mirror, false}));
  EXPECT_EQ(sampler(R"({"minFilter": 9728})"), (Sampler{.minify_linear = false, .mip = MipFilter::none}));
  EXPECT_EQ(sampler(R"({"minFilter": 9729})"), (Sampler{.mip = MipFilter::none}));
  EXPECT_EQ(sampler(R"({"minFilter": 9984})"), (Sampler{.minify_linear = false, .mip = MipFilter::nearest}));
  EXPECT_EQ(sampler(R"({"minFilter": 9985})"), (Sampler{.mip = MipFilter::nearest}));
  EXPECT_EQ(sampler(R"({"minFilter": 9986})"), (Sampler{.minify_linear = false}));
}

TEST_F(GltfMaterials, ATextureTransformScalesThenTurnsThenShifts) {
  const TextureMap map = read(R"({"emissiveTexture": {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform":
    {"offset": [5, 7], "rotation": 1.5707963267948966, "scale": [2, 3], "texCoord": 2}}}})")
                             .map(Map::emissive);
  // A quarter turn counter-clockwise takes +u, to the right, to -v, which is up the image.
  const UvTransform expected{{0, 3, 5}, {-2, 0, 7}};
  for (int i = 0; i < 3; ++i) {
    EXPECT_NEAR(map.transform.u_row[i], expected.u_row[i], 1e-12);
    EXPECT_NEAR(map.transform.v_row[i], expected.v_row[i], 1e-12);
  }
  EXPECT_EQ(map.uv_set, 2);
}

TEST_F(GltfMaterials, OnlyImagesInUseAreRead) {
  model_.set("/images/1/bufferView", 0).set("/materials/1", R"({"emissiveTexture": {"index": 1}})");
  EXPECT_TRUE(read(R"({"emissiveTexture": {"index": 0}})").has(Map::emissive));
  EXPECT_TRUE(model_.load().warnings.empty());
  EXPECT_TRUE(model_.set("@/material", 1).load().warnings.at(0).starts_with("model.gltf: images[1]: not a PNG"));
}

TEST_F(GltfMaterials, AMissingImageIsOneWarning) {
  model_.set("/images/0", R"({"uri": "absent%20file.png"})");
  EXPECT_FALSE(read(R"({"emissiveTexture": {"index": 0}, "normalTexture": {"index": 0}})").has(Map::normal));
  const std::vector<std::string> warnings = model_.load().warnings;
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(warnings[0].starts_with("model.gltf: images[0].uri: cannot read absent file.png")) << warnings[0];
}

TEST_F(GltfMaterials, AVariantSwapsTheMaterialsThatItMaps) {
  model_.set("/extensions/KHR_materials_variants/variants", R"([{"name": "day"}, {"name": "night"}])");
  model_.set("/materials", R"([{}, {"emissiveTexture": {"index": 0}}])");
  model_.set("@/extensions/KHR_materials_variants/mappings", R"([{"material": 1, "variants": [1]}])");
  const Scene scene = model_.load();
  EXPECT_TRUE(scene.materials.at(1).has(Map::emissive));
  EXPECT_EQ(pose_scene(scene, {}).instances.at(0).material, 0);
  EXPECT_EQ(pose_scene(scene, {.variant = "day"}).instances.at(0).material, 0);
  EXPECT_EQ(pose_scene(scene, {.variant = "night"}).instances.at(0).material, 1);
  EXPECT_TRUE(
      refuses<SettingError>([&] { pose_scene(scene, {.variant = "dusk"}); }, R"(the scene has 0 "day", 1 "night")"));
}

}  // namespace
}  // namespace tessera::test
