// Traced light against the few scenes whose light is known in closed form.

#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/shading/scatter/sample_points.hpp>

#include "refusal.hpp"
#include "renderer/inspect/every_stage.hpp"

namespace tessera::test {
namespace {

/// Of the pixels that the scene fills.
glm::dvec3 mean_light(const FloatImage& image) {
  glm::dvec4 sum(0);
  for (const Float4& pixel : image.pixels) sum += glm::dvec4(pixel.x, pixel.y, pixel.z, pixel.w);
  return glm::dvec3(sum) / sum.w;
}

const Material kBlack = {.workflow = Workflow::unlit, .base_color = {0, 0, 0}};
const std::string kOnePoint = " size=1x1 eye=3,0.3,0 target=0,0,0 fov=0.01 brdf=lambert rays=8192 ";

Scene ball_over_floor(double height, const Material& ball, const glm::dmat4& place = glm::dmat4(1)) {
  Scene scene = scene_of(make_plane(1), {}, place * placed({0.1, 0, 0.2}, glm::dvec3(9)));
  add_object(scene, make_sphere(96, 48), ball, place * translation({0, height, 0}));
  return scene;
}

TEST(TracedLight, ABallHidesOneOverHeightSquaredOfTheSky) {
  for (const double height : {1.5, 2.0, 4.0}) {
    for (const char* flags :
         {"indirect=occluded env=white", "indirect=traced ambient=1", "indirect=occluded hemisphere=1:7"}) {
      const double hidden = 1 - mean_light(draw(ball_over_floor(height, kBlack), kOnePoint + flags)).x;
      EXPECT_NEAR(hidden * height * height, 1, 0.01) << height << " " << flags;
    }
  }
}

TEST(TracedLight, AGlowingBallGivesThatShareOfItsRadiance) {
  const Scene scene = ball_over_floor(2, {.base_color = {0, 0, 0}, .emissive = {4, 8, 0}});
  EXPECT_LT(glm::distance(mean_light(draw(scene, kOnePoint + "indirect=traced")), {1, 2, 0}), 0.02);
  EXPECT_EQ(mean_light(draw(scene, kOnePoint + "indirect=occluded")).x, 0);
}

TEST(TracedLight, MasksAndBlendedSurfacesHideTheirShare) {
  const TextureMap stripes = painted(2, 1, [](int x, int /*y*/) {
    return Rgba8{0, 0, 0, x == 0 ? std::uint8_t{0} : std::uint8_t{255}};
  });
  Material masked = wearing_cut_out(stripes, kBlack);
  masked.alpha_mode = AlphaMode::mask;
  Material blended = kBlack;
  blended.alpha_mode = AlphaMode::blend;
  blended.alpha = 0.25F;
  for (const auto& [material, open] : {std::pair{masked, 0.5}, {blended, 0.75}}) {
    Scene scene = scene_of(make_plane(1));
    add_object(scene, make_plane(1), material, placed({0, 1, 0}, glm::dvec3(1000)));
    EXPECT_NEAR(mean_light(draw(scene, kOnePoint + "indirect=occluded ambient=1")).x, open, 0.015);
  }
}

TEST(TracedLight, HasNoSelfHitsAtAnyScaleOrPlace) {
  for (const double scale : {1e-12, 1e-3, 1.0, 1e12}) {
    const glm::dmat4 slanted = placed(glm::dvec3(1e6, -3e5, 2e4) * scale, glm::dvec3(scale)) *
                               glm::dmat4(glm::dmat3(1, 0.3, 0.1, -0.2, 1, 0.4, 0.3, 0.1, 1));
    for (const Float4& pixel :
         draw(scene_of(make_cube(3), {}, slanted), "brdf=lambert ambient=1 indirect=occluded rays=16 orbit=30,20")
             .pixels) {
      ASSERT_NEAR(pixel.x, pixel.w, 1e-4) << scale;
    }
  }
}

TEST(TracedLight, AnyWhiteSceneVanishesInTheFurnace) {
  const Material materials[] = {
      {.roughness = 0.1F},
      {.roughness = 1},
      {.metallic = 1, .roughness = 0},
      {.metallic = 1, .roughness = 0.7F},
      {.metallic = 1, .roughness = 0.25F, .anisotropy = 0.8F},
      {.clearcoat = 1, .clearcoat_roughness = 0.2F},
      {.sheen_color = {1, 1, 1}, .sheen_roughness = 0.5F},
      {.roughness = 0.2F, .transmission = 1},
      {.roughness = 0.3F, .transmission = 1, .thickness = 1},
      {.roughness = 0, .transmission = 1, .thickness = 1, .dispersion = 2},
      {.diffuse_transmission = 0.6F},
      wearing(Map::normal, painted_map(8, [](double u, double /*v*/) { return glm::dvec3(0.2 + 0.6 * u, 0.5, 0.9); }))};
  for (const Material& material : materials) {
    Scene scene = scene_of(make_torus(12, 6), material);
    add_object(scene, make_cube(1), material, placed({0, 0, -0.7}, {1.2, 1.2, 0.3}));
    const glm::dvec3 light = mean_light(
        draw(scene, "size=16x16 env=white indirect=traced rays=256 bounces=1000 orbit=20,20 fov=30 margin=0"));
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(light[c], 1, 0.01) << "material " << &material - materials;
  }
}

TEST(TracedLight, AClosedRoomShowsTheSumOfAllBounces) {
  const Scene room =
      scene_of(make_cube(1), {.double_sided = true, .base_color = {0.2F, 0.5F, 0.8F}, .emissive = {1, 1, 1}});
  const std::string inside =
      "size=8x8 eye=0.3,0.2,0.1 target=1,1,1 fov=100 brdf=lambert indirect=traced rays=512 ambient=1000 ";
  const glm::dvec3 albedo(0.2, 0.5, 0.8);
  for (const auto& [flags, expected] : {std::pair{"bounces=100", 1.0 / (1.0 - albedo)},
                                        {"bounces=0", 1.0 + albedo},
                                        {"bounces=1", 1.0 + albedo + albedo * albedo},
                                        {"bounces=100 bake=lightmap bake-size=4", 1.0 / (1.0 - albedo)}}) {
    const glm::dvec3 light = mean_light(draw(room, inside + flags));
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(light[c] / expected[c], 1, 0.01) << flags;
  }
}

TEST(TracedLight, LampsBounceAsInAnIntegratingSphere) {
  // Each point gets the irradiance pi from the two lamps together, and then a / (1 - a) times that from the others.
  const Scene sphere = scene_of(make_sphere(64, 32), {.double_sided = true, .base_color = {0.5F, 0.5F, 0.5F}});
  Renderer renderer(sphere);
  const std::string flags =
      "size=4x4 eye=0,0,0.5 target=0,0,0 brdf=lambert indirect=traced rays=512 bounces=50 point-light=0,0,0,2.14159 "
      "point-light=0,0,0,1 ";
  EXPECT_NEAR(mean_light(draw(renderer, flags)).x, 1, 0.01);
  EXPECT_NEAR(mean_light(draw(renderer, flags + "view=bounced-light")).x, 0.5, 0.01);
  EXPECT_EQ(mean_light(draw(renderer, flags + "view=direct-light rays=4")).x, 0);
}

TEST(TracedLight, AgreesWithTheIntegralOfAnEnvironmentOnAConvexShape) {
  for (const char* material :
       {"metallic=1 roughness=0.3", "roughness=0.6", "brdf=blinn-phong", "brdf=ashikhmin-shirley metallic=1"}) {
    Renderer renderer(scene_of(make_cube(1)));
    const std::string flags = fmt::format("size=6x6 orbit=40,30 env=sky env-rotation=50 {} ", material);
    EXPECT_NEAR(mean_light(draw(renderer, flags + "indirect=traced rays=1024")).y /
                    mean_light(draw(renderer, flags + "env-method=reference")).y,
                1, 0.02)
        << material;
  }
}

TEST(TracedLight, GlassAbsorbsByBeersLawAndBendsBySnells) {
  // Head on, a slab lets (1 - R)^2 T / (1 - R^2 T^2) through, where each face reflects R = 0.04.
  const Material glass = {.roughness = 0,
                          .transmission = 1,
                          .thickness = 1,
                          .attenuation_distance = 1,
                          .attenuation_color = {1, 0.5F, 0.25F}};
  Scene scene = scene_of(make_cube(1), glass, placed({0, 0, 0}, {9, 9, 0.5}));
  add_object(scene, wall(), {.workflow = Workflow::unlit}, placed({0, 0, -1}, glm::dvec3(9)));
  Renderer renderer(scene);
  const glm::dvec3 light =
      mean_light(draw(renderer, "size=1x1 eye=0.1,0.2,3 target=0.1,0.2,0 indirect=traced rays=4096"));
  for (int c = 0; c < 3; ++c) EXPECT_NEAR(light[c], 0.96 * 0.96 / (1 << c), 0.01);

  const Explanation story = renderer.explain(
      with_flags("size=1x1 samples=1 eye=3,0,3.5 target=0,0,0.5 env=none indirect=traced rays=8"), 0, 0);
  int through = 0;
  for (const Stage& stage : story.stages) {
    if (stage.name == "path" && std::abs(stage.values[0].numbers[0] + std::sqrt(0.5) / 1.5) < 0.005) ++through;
  }
  // One in twenty is mirrored, and even the smoothest lobe has a tail.
  EXPECT_GE(through, 6);
}

TEST(TracedLight, DoesNotCountBakedOcclusionOrLightTwice) {
  const TextureMap half = painted(1, 1, [](int, int) { return grey(128); });
  const std::string flags = kFacingWall + "size=2x2 brdf=lambert ambient=1 ";
  EXPECT_NEAR(mean_light(draw(scene_of(wall(), wearing(Map::occlusion, half)), flags)).x, 0.5, 0.01);
  EXPECT_NEAR(mean_light(draw(scene_of(wall(), wearing(Map::occlusion, half)), flags + "indirect=occluded")).x, 1,
              1e-4);
  EXPECT_NEAR(mean_light(draw(scene_of(wall(), wearing(Map::lightmap, half)), flags + "indirect=traced")).x, 1, 1e-4);
}

TEST(TracedLight, ARadiosityNormalMapShowsWhichWayANormalLeans) {
  // Under a bright sky, a matte surface that leans up by an angle gets (1 + its sine) / 2.
  const auto lit = [](double green, const char* bake) {
    const Material leaning =
        wearing(Map::normal, painted_map(1, [=](double, double) { return glm::dvec3(0.5, green, 0.93); }));
    return mean_light(
               draw(scene_of(wall(), leaning),
                    kFacingWall +
                        "size=4x4 brdf=lambert hemisphere=1:0 indirect=traced rays=256 bake-size=2 bake=" + bake))
        .x;
  };
  EXPECT_NEAR(lit(0.75, "lightmap"), 0.5, 0.01);
  EXPECT_NEAR(lit(0.75, "radiosity"), 0.75, 0.05);
  EXPECT_NEAR(lit(0.25, "radiosity"), 0.25, 0.05);
}

TEST(TracedLight, HasTheSameBitsOnAnyLanesThreadsRegionOrHistory) {
  for (const char* more :
       {"indirect=traced", "indirect=occluded supersample=2", "indirect=traced bake=radiosity bake-size=6"}) {
    Renderer renderer(everything());
    Settings settings = with_flags(kEverything + "env=sky rays=3 isa=scalar threads=1 " + more);
    const Picture whole = Renderer(everything()).render(settings);
    renderer.render(with_flags("orbit=40", settings));
    EXPECT_EQ(picture_hash(renderer.render(settings)), picture_hash(whole)) << more;
    for (const Isa isa : supported_isas()) {
      settings = with_flags("threads=3 region=auto", settings);
      settings.isa = isa;
      EXPECT_EQ(picture_hash(renderer.render(settings)), picture_hash(whole)) << more << isa_name(isa);
      EXPECT_EQ(renderer.explain(settings, 33, 21).rgba, whole.bytes.at(33, 21));
      EXPECT_EQ(renderer.render(with_flags("region=30,17,7,5", settings)).linear.at(3, 4), whole.linear.at(33, 21));
    }
  }
}

TEST(TracedLight, FollowsAMovedNode) {
  Renderer renderer(ball_over_floor(2, kBlack));
  draw(renderer, kOnePoint + "indirect=occluded ambient=1");
  renderer.set_transform(1, translation({0, 4, 0}));
  EXPECT_NEAR(mean_light(draw(renderer, kOnePoint + "indirect=occluded ambient=1")).x, 15.0 / 16, 0.002);
}

TEST(TracedLight, CanBeCancelledWithinATile) {
  Renderer renderer(load_scene("builtin:cornell"));
  int calls = 0;
  renderer.set_progress_callback([&](double /*done*/) { return ++calls < 10; });
  EXPECT_THROW(draw(renderer, "size=64x64 indirect=traced rays=1000000"), Cancelled);
  renderer.set_progress_callback({});
  EXPECT_EQ(draw(renderer, "indirect=traced rays=1"), draw(load_scene("builtin:cornell"), "indirect=traced rays=1"));
}

TEST(TracedLight, SaysWhatItNeeds) {
  EXPECT_TRUE(refuses<SettingError>([] { draw(scene_of(wall()), "indirect=traced shading=flat"); }, "shading=phong"));
  EXPECT_TRUE(refuses<SettingError>([] { draw(scene_of(wall()), "bake=lightmap"); }, "indirect="));
  EXPECT_EQ(draw(Scene(), "indirect=traced bake=lightmap").at(0, 0).w, 0);
}

TEST(SamplePoints, FallOneIntoEachCellOfEveryGrid) {
  for (const std::uint32_t seed : {0U, 1U, 0xDEADBEEFU}) {
    for (int columns = 1; columns <= 64; columns *= 2) {
      std::set<std::pair<int, int>> cells;
      for (std::uint32_t number = 64; number < 128; ++number) {
        const Float2 point = sample_point<float>(number, seed);
        cells.emplace(point.x * columns, point.y * (64.0F / columns));
      }
      EXPECT_EQ(cells.size(), 64U);
    }
  }
}

}  // namespace
}  // namespace tessera::test
