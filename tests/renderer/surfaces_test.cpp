// Thin films, light from behind, and relief, in whole pictures.

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include <tessera/renderer/brdf_probe.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

Float4 middle_of(const Scene& scene, const std::string& flags) { return draw(scene, kFacingWall + flags).at(16, 16); }

TEST(Iridescence, AQuarterWaveFilmCancelsGreenAndAHalfWaveFilmDoesNothing) {
  // With the root of the base's index, both faces reflect equally.
  Material coated = {.base_color = {0, 0, 0}, .roughness = 0, .ior = 1.69F, .iridescence = 1, .iridescence_ior = 1.3F};
  const double bare = std::pow(0.69 / 2.69, 2);
  for (const auto& [waves, expected] : {std::pair{0.25F, 0.0}, {0.5F, bare}, {0.0F, bare}}) {
    coated.iridescence_thickness = waves * 540 / 1.3F;
    EXPECT_NEAR(middle_of(scene_of(wall(), coated), "env=white").y, expected, 0.003) << waves;
  }
}

TEST(Iridescence, ItsMapRunsFromTheLeastThicknessToTheGreatest) {
  const Material plain = {.metallic = 1, .iridescence = 1, .iridescence_thickness = 300};
  Material mapped = wearing(Map::iridescence_thickness, painted(1, 1, [](int, int) { return grey(51); }), plain);
  mapped.iridescence_least_thickness = 200;
  mapped.iridescence_thickness = 700;
  EXPECT_NEAR(middle_of(scene_of(wall(), mapped), "base-color=0.3 env=white").x,
              middle_of(scene_of(wall(), plain), "base-color=0.3 env=white").x, 1e-3);
}

TEST(DiffuseTransmission, MovesItsShareOfTheLightToTheFarSide) {
  const Scene leaf = scene_of(
      wall(),
      {.base_color = {0.8F, 0.8F, 0.8F}, .diffuse_transmission = 0.25F, .diffuse_transmission_color = {1, 0.4F, 0}});
  for (const char* more : {"", "shadows=on", "indirect=traced"}) {
    const std::string flags = std::string("brdf=lambert ") + more;
    EXPECT_NEAR(middle_of(leaf, flags + " sun=0,0,1").y, 0.75 * 0.8, 1e-4) << more;
    EXPECT_NEAR(middle_of(leaf, flags + " sun=0,3,-4").y, 0.25 * 0.4 * 0.8, 1e-4) << more;
    EXPECT_NEAR(middle_of(leaf, flags + " env=white rays=1024").y, 0.75 * 0.8 + 0.25 * 0.4, 3e-3) << more;
  }
}

TEST(Dispersion, GivesEachColourThePictureOfItsOwnIndex) {
  const auto seen = [](float ior, float dispersion) {
    const TextureMap ramp = painted_map(64, [](double u, double /*v*/) { return glm::dvec3(u); });
    Scene scene = scene_of(wall(-1), wearing(Map::base_color, ramp, {.workflow = Workflow::unlit}));
    Mesh wedge = wall();
    wedge.normals.assign(4, {0.8F, 0, 0.6F});
    add_object(
        scene, wedge,
        {.roughness = 0, .ior = ior, .specular = 0, .transmission = 1, .thickness = 1, .dispersion = dispersion});
    return middle_of(scene, "");
  };
  // An Abbe number of 2.5 spreads an index of 1.5 over 0.2.
  EXPECT_NEAR(seen(1.5F, 8).x, seen(1.4F, 0).x, 1e-4);
  EXPECT_EQ(seen(1.5F, 8).y, seen(1.5F, 0).y);
  EXPECT_NEAR(seen(1.5F, 8).z, seen(1.6F, 0).z, 1e-4);
  EXPECT_GT(seen(1.5F, 8).x - seen(1.5F, 8).z, 0.01);
}

TEST(AnisotropicMultiscatter, GivesBackWhatAStretchedLobeLoses) {
  for (const float roughness : {0.35F, 0.6F}) {
    for (const float anisotropy : {0.3F, 0.8F, 1.0F}) {
      BrdfProbe probe({.metallic = 1, .roughness = roughness, .anisotropy = anisotropy},
                      with_flags("anisotropic-multiscatter=on"));
      for (const glm::dvec3& L : {glm::dvec3(0, 0, 1), {0.8, 0, 0.6}, {0.48, 0.64, 0.6}, {0, 0.96, 0.28}}) {
        EXPECT_NEAR(probe.energy(L).specular.x, 1, 0.015) << roughness << " " << anisotropy << " " << L.y;
      }
    }
  }
  EXPECT_LT(BrdfProbe({.metallic = 1, .roughness = 0.25F, .anisotropy = 0.8F}, {}).energy({0, 0, 1}).specular.x, 0.8);
}

TEST(Burley, FollowsItsFormula) {
  // At 60 degrees on both sides, each Schlick weight is 1/32. F_D90 is 0.5 + 2 r cos^2 of half the angle between them.
  BrdfProbe probe({.roughness = 1}, with_flags("brdf=burley"));
  const auto relative_to_lambert = [&](double eye) {
    return probe.evaluate(direction_at(60), direction_at(eye)).radiance.diffuse.x * 2 * std::numbers::pi;
  };
  EXPECT_NEAR(relative_to_lambert(60), std::pow(1 + 1.5 / 32, 2), 1e-5);
  EXPECT_NEAR(relative_to_lambert(-60), 1, 1e-5);
}

TEST(AshikhminShirley, FollowsItsFormulaAndCreatesNoLight) {
  BrdfProbe probe({.roughness = 0.5F}, with_flags("brdf=ashikhmin-shirley"));
  const Lobes head_on = probe.evaluate({0, 0, 1}, {0, 0, 1}).radiance;
  EXPECT_NEAR(head_on.specular.x, 0.04 * (30 + 1) / (8 * std::numbers::pi), 1e-5);
  EXPECT_NEAR(head_on.diffuse.x, 28 * 0.96 / (23 * std::numbers::pi) * std::pow(31.0 / 32, 2), 1e-5);
  for (const float anisotropy : {0.0F, 0.7F}) {
    probe.set({.metallic = 1, .roughness = 0.4F, .anisotropy = anisotropy}, with_flags("brdf=ashikhmin-shirley"));
    for (const double angle : {0, 50, 80}) EXPECT_LE(probe.energy(direction_at(angle)).specular.x, 1);
  }
}

TEST(CoupledBrdfs, TheirAlbedosAreTheIntegralsOfTheirLobes) {
  for (const char* flags :
       {"brdf=burley roughness=0.8", "brdf=ashikhmin-shirley roughness=0.4", "brdf=ashikhmin-shirley metallic=1"}) {
    const Lobes energy = BrdfProbe({}, with_flags(flags)).energy({0.8, 0, 0.6});
    EXPECT_NEAR(middle_of(scene_of(wall()), std::string("eye=4,0,3 fov=1 env=white ") + flags).x,
                energy.diffuse.x + energy.specular.x, 5e-3)
        << flags;
  }
}

/// A wall whose left half is high and whose right half lies 0.1 of u, or 0.2 units, lower.
Scene step_in_a_wall() {
  TextureMap heights = painted(256, 64, [](int x, int /*y*/) { return grey(x < 128 ? 255 : 0); });
  heights.sampler = {.wrap_u = Wrap::clamp, .mip = MipFilter::none};
  Material material = wearing(Map::normal, painted(1, 1, [](int, int) { return Rgba8{128, 128, 255, 255}; }));
  material.height_scale = 0.1F;
  return scene_of(wall(), wearing(Map::height, heights, material));
}

TEST(Relief, TheBinarySearchFindsWhereTheRayMeetsASlope) {
  // The depth at u is u. From 45 degrees on the left, a ray that enters at 0.5 is at 0.5 + 0.2 d when it is d deep.
  Material slope = wearing(Map::height, painted_map(256, [](double u, double /*v*/) { return glm::dvec3(1 - u); }));
  slope.height_scale = 0.2F;
  EXPECT_NEAR(middle_of(scene_of(wall(), slope), "eye=-3,0,3 fov=1 relief=relief-mapping view=relief-depth").x,
              0.5 / 0.8, 0.003);
}

TEST(Relief, AStepCastsAShadowAsLongAsItIsHighUnderASunAt45Degrees) {
  for (const char* relief : {"relief-mapping", "displacement shadows=on"}) {
    const FloatImage image =
        draw(step_in_a_wall(), kFacingWall + "size=100x100 brdf=lambert sun=-1,0,1 relief=" + relief);
    for (const int x : {40, 62, 80}) EXPECT_NEAR(image.at(x, 50).x, std::sqrt(0.5), 0.02) << relief << x;
    for (const int x : {52, 57}) EXPECT_LT(image.at(x, 50).x, 0.01) << relief << x;
  }
}

TEST(Relief, OnlyDisplacementMovesTheSurfaceAndItsOutline) {
  Renderer renderer(step_in_a_wall());
  for (const auto& [relief, depth] : {std::pair{"relief-mapping", 1.0}, {"displacement", 1.2}, {"bump", 1.0}}) {
    EXPECT_NEAR(draw(renderer, kFacingWall + "view=depth relief=" + relief).at(28, 16).x, depth, 1e-4);
    // Seen from 45 degrees on the left, the right edge lies 0.71 from the middle, less 0.71 of its depth.
    const FloatImage slanted = draw(renderer, kFacingWall + "size=100x100 orbit=-45 relief=" + relief);
    EXPECT_EQ(slanted.at(81, 50).w, depth == 1 ? 1 : 0) << relief;
  }
}

}  // namespace
}  // namespace tessera::test
