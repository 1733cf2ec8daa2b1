#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include <tessera/renderer/tessera.hpp>

#include "refusal.hpp"
#include "renderer/stage.hpp"
#include "scratch_folder.hpp"

extern const tessera::CustomShader even, highlight, careless, painter;

namespace tessera::test {
namespace {

Settings shaded_by(const CustomShader* shader, const ShaderParameters& parameters, const std::string& flags) {
  return with_flags("size=33x33 samples=1 shadows=off specular-aa=off background=transparent " + flags,
                    {.shader = shader, .shader_parameters = parameters});
}

FloatImage drawn(Scene scene, const Settings& settings) { return Renderer(std::move(scene)).render(settings).linear; }

void expect_close(const FloatImage& a, const FloatImage& b, float tolerance) {
  float worst = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) worst = std::max(worst, std::abs(a.pixels[i].x - b.pixels[i].x));
  EXPECT_LE(worst, tolerance);
  EXPECT_GT(a.at(16, 16).x, 0.01F);
}

TEST(CustomShader, ABrdfOfOneOverPiIsLambertAtEveryShadingRate) {
  const Scene ball = scene_of(make_sphere(16, 8), {.base_color = {0.8F, 0.4F, 0.2F}});
  for (const std::string rate : {"phong", "gouraud", "flat"}) {
    const std::string flags = "sun=1,1,1 point-light=0,2,3,5 shading=" + rate;
    EXPECT_EQ(drawn(ball, shaded_by(&even, {1, 0}, flags)),
              drawn(ball, shaded_by(nullptr, {}, flags + " brdf=lambert")));
  }
}

TEST(CustomShader, InTheFurnaceItShowsItsAlbedoAndFollowsItsParameters) {
  Renderer metal(scene_of(make_sphere(32, 16), {.base_color = {0.5F, 0.5F, 0.5F}, .metallic = 1, .roughness = 0.1F}));
  for (const std::string method : {"split-sum", "reference"}) {
    for (const float diffuse : {0.25F, 0.75F}) {
      const Settings settings = shaded_by(&even, {diffuse, 0.2F}, "env=white env-method=" + method);
      EXPECT_NEAR(metal.render(settings).linear.at(18, 14).x, 0.5 * (diffuse + 0.2), 0.005) << method;
    }
  }
  const Lobes energy = BrdfProbe({}, shaded_by(&even, {0.6F, 5}, "")).energy(direction_at(40));
  EXPECT_NEAR(energy.diffuse.x, 0.6, 0.002);
  EXPECT_NEAR(energy.specular.x, 5 * 0.04, 0.002);
}

TEST(CustomShader, ANarrowLobeTakesEnvironmentLightAsTheBuiltInOneDoes) {
  for (const float roughness : {0.05F, 0.3F, 0.9F}) {
    const Scene ball = scene_of(make_sphere(32, 16), {.metallic = 1, .roughness = roughness});
    expect_close(drawn(ball, shaded_by(&highlight, {}, "env=white")),
                 drawn(ball, shaded_by(nullptr, {}, "env=white multiscatter=off")), 0.005F);
  }
}

TEST(CustomShader, EveryInstructionSetGivesTheSameBitsEvenFromNaN) {
  Renderer renderer(scene_of(make_torus(24, 12), {}));
  for (const CustomShader* shader : {&even, &highlight, &careless, &painter}) {
    Settings settings = shaded_by(shader, {0.5F, 0.5F, 0.5F, 0.5F, 0.5F}, "sun=1,0,0.1 env=white samples=4 isa=scalar");
    const Picture scalar = renderer.render(settings);
    EXPECT_TRUE(std::ranges::all_of(scalar.linear.pixels, [](Float4 pixel) { return std::isfinite(pixel.x); }));
    for (const Isa isa : supported_isas()) {
      settings.isa = isa;
      EXPECT_EQ(picture_hash(renderer.render(settings)), picture_hash(scalar)) << shader->name << " " << isa_name(isa);
    }
  }
}

TEST(CustomShader, ASurfaceFunctionSeesTheWorldAndTheUvsWithoutAnyMap) {
  const Scene scene = scene_of(wall(), {.workflow = Workflow::unlit}, translation({5, 0, 0}));
  const Settings settings = shaded_by(&painter, {1}, "size=4x4 eye=5,0,1 target=5,0,0 fov=90 projection=orthographic");
  const Float4 pixel = drawn(scene, settings).at(3, 1);
  EXPECT_NEAR(pixel.x, 0.875, 1e-5);
  EXPECT_NEAR(pixel.y, 0.375, 1e-5);
  EXPECT_NEAR(pixel.z, 5.75, 1e-5);
}

TEST(CustomShader, APaintedSurfaceIsLitAsThatMaterialWouldBe) {
  for (const std::string flags : {"env=sky sun=1,1,1", "env=sky sun=1,1,1 shading=gouraud"}) {
    const Scene plain = scene_of(make_sphere(16, 8), {.roughness = 0.8F, .emissive = {0.1F, 0, 0}});
    const Scene wanted =
        scene_of(make_sphere(16, 8),
                 {.base_color = {0.5F, 0.5F, 0.5F}, .metallic = 0.75F, .roughness = 0.4F, .emissive = {0.1F, 0, 0}});
    expect_close(drawn(plain, shaded_by(&painter, {0, 0.5F, 0.75F, 0.5F}, flags)),
                 drawn(wanted, shaded_by(nullptr, {}, flags)), 1e-4F);
  }
}

TEST(CustomShader, TheNormalBufferHoldsThePaintedNormal) {
  const Settings settings = shaded_by(&painter, {0, 1, 0, 1, 0.75F}, kFacingWall);
  const Float3 normal = Renderer(scene_of(wall(), {})).render_geometry(settings).normals.at(5, 5);
  EXPECT_NEAR(normal.x, 0.6, 1e-6);
  EXPECT_NEAR(normal.z, 0.8, 1e-6);
}

TEST(CustomShader, WhatItNamesIsALineOfTheStoryAndAView) {
  Renderer renderer(scene_of(wall(), {}));
  Settings settings = shaded_by(&even, {1}, kFacingWall + "sun=0,3,4");
  const Explanation story = renderer.explain(settings, 7, 9);
  EXPECT_EQ(story.rgba, renderer.render(settings).bytes.at(7, 9));
  const auto light = std::ranges::find(story.stages, "light", &Stage::name);
  ASSERT_NE(light, story.stages.end());
  const auto named = std::ranges::find(light->values, "twice-n-dot-l", &NamedValue::name);
  ASSERT_NE(named, light->values.end());
  EXPECT_NEAR(named->numbers[0], 1.6, 1e-6);

  settings.view = "twice-n-dot-l";
  EXPECT_NEAR(renderer.render(settings).linear.at(7, 9).x, 1.6, 1e-6);
}

TEST(CustomShader, ItIsCostedAtEachShadingRate) {
  const CostReport report = measure_costs({.settings = {{"size", "16x16"}}, .shader = &even, .seconds = 1e-3});
  for (const char* name : {"phong shading, even", "gouraud shading, even", "flat shading, even"}) {
    const auto row = std::ranges::find(report.models, name, &CostRow::name);
    ASSERT_NE(row, report.models.end()) << name;
    EXPECT_EQ(row->nanoseconds.size(), supported_isas().size());
  }
}

TEST(Costs, TheWallLeavesEveryBrdfAsUsersGetIt) {
  Settings settings;
  apply_settings(settings, cost_wall().settings);
  EXPECT_EQ(settings.terms, Settings().terms);
}

TEST(CustomShader, ASavedPictureRecordsIt) {
  const ScratchFolder folder;
  save_picture(Renderer(Scene()).render(shaded_by(&even, {0.25F}, "env=none")), folder / "even.png");
  const std::string recorded = read_image_notes(folder / "even.png").at("tessera:settings");
  EXPECT_NE(recorded.find("shader=even\nshader-parameters=0.25,0,"), std::string::npos) << recorded;
}

TEST(CustomShader, ParametersMustBeFinite) {
  EXPECT_TRUE(refuses<SettingError>([] { drawn({}, shaded_by(&even, {NAN}, "")); }, "shader_parameters"));
}

TEST(CustomShader, MistakesInUsingItAreRefused) {
  const CustomShader hollow{};
  EXPECT_TRUE(refuses<SettingError>([&] { drawn({}, shaded_by(&hollow, {}, "")); }, "has no code"));
  const Settings typo = shaded_by(&even, {1}, "sun=0,0,1 view=twice-n-dot");
  EXPECT_TRUE(refuses<SettingError>([&] { drawn(scene_of(wall(), {}), typo); }, "in no pixel"));
}

TEST(CustomShader, TheFurnaceLeavesOutTheSurfaceFunction) {
  const Settings darkened = shaded_by(&painter, {0, 0.25F, 0, 1}, "brdf=lambert");
  EXPECT_NEAR(BrdfProbe({}, darkened).energy(direction_at(45)).diffuse.x, 1, 0.002);
}

}  // namespace
}  // namespace tessera::test
