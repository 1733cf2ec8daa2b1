#include <algorithm>
#include <string>

#include <gtest/gtest.h>

#include <tessera/renderer/default_rig.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

const std::string kPlainLight = " size=64x48 sun=1,2,3 ambient=0.2 shadow-size=64 multiscatter=off ";

Scene block(const glm::dvec3& half_size = {1, 1, 1}) {
  return scene_of(make_cube(1), {.base_color = {0.8F, 0.1F, 0.1F}}, placed({3, 4, 5}, half_size));
}

Picture picture_of(Scene scene, const std::string& flags) {
  return Renderer(std::move(scene)).render(with_flags(kPlainLight + flags));
}

/// The empty columns to the left and right, and the empty rows above and below.
Vec4<int> free_sides(const ByteImage& image) {
  Vec4<int> sides = {image.width, image.width, image.height, image.height};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).w == 0) continue;
      sides = {std::min(sides.x, x), std::min(sides.y, image.width - 1 - x), std::min(sides.z, y),
               std::min(sides.w, image.height - 1 - y)};
    }
  }
  return sides;
}

/// A white Lambertian wall under a lamp of its own, with a radiance of `radiance`.
Scene lit_wall(float radiance) {
  Scene scene = scene_of(wall());
  add_light(scene, {.direction = {0, 0, -1}, .intensity = radiance * 3.14159265F, .casts_shadow = false});
  return scene;
}
const std::string kOwnLightOnly = kFacingWall + "size=32x16 env=none brdf=lambert ";

TEST(Margin, LeavesItsShareFreeAndCentresTheOutline) {
  for (const std::string lens : {"fov=30", "fov=80", "projection=orthographic"}) {
    SCOPED_TRACE(lens);
    const std::string flags = "size=100x100 samples=8 background=transparent margin=0.1 orbit=30,20 " + lens;
    const Vec4<int> wide = free_sides(picture_of(block({3, 0.5, 1}), flags).bytes);
    EXPECT_NEAR(wide.x, 10, 1);
    EXPECT_NEAR(wide.y, 10, 1);
    EXPECT_NEAR(wide.z, wide.w, 1);
    const Vec4<int> tall = free_sides(picture_of(block({0.5, 3, 1}), flags).bytes);
    EXPECT_NEAR(tall.z, 10, 1);
    EXPECT_NEAR(tall.w, 10, 1);
    EXPECT_NEAR(tall.x, tall.y, 1);
  }
}

TEST(Paper, ShowsItsOwnBytesWhateverTheDisplayDoes) {
  Renderer renderer(block());
  for (const char* more : {"exposure=0.1", "tonemap=aces supersample=3", "exposure=0"}) {
    const Settings settings = with_flags(kPlainLight + "background=#ff8001 " + more);
    const Picture picture = renderer.render(settings);
    for (int y = 0; y < picture.bytes.height; ++y) EXPECT_EQ(picture.bytes.at(0, y), (Rgba8{255, 128, 1, 255})) << more;
    EXPECT_EQ(renderer.explain(settings, 0, 0).rgba, picture.bytes.at(0, 0));
  }
}

TEST(ShadowCatcher, ShowsOnlyABlackShadowThatFadesAway) {
  const std::string flags = "preset=product background=transparent supersample=1 ";
  const ByteImage bare = picture_of(block(), flags + "shadow-catcher=off").bytes;
  const ByteImage caught = picture_of(block(), flags).bytes;
  int shadowed = 0;
  for (std::size_t i = 0; i < bare.pixels.size(); ++i) {
    if (bare.pixels[i].w == 255) {
      EXPECT_EQ(caught.pixels[i], bare.pixels[i]);
    } else if (bare.pixels[i].w == 0 && caught.pixels[i].w > 0) {
      EXPECT_EQ(caught.pixels[i], (Rgba8{0, 0, 0, caught.pixels[i].w}));
      ++shadowed;
    }
  }
  EXPECT_GT(shadowed, 40);
  EXPECT_GT(free_sides(caught).x, 0);
  EXPECT_GT(free_sides(caught).w, 0);
  EXPECT_EQ(free_sides(caught).z, free_sides(bare).z);
}

TEST(ShadowCatcher, IsNoPartOfTheGeometry) {
  const GeometryBuffers buffers = Renderer(block()).render_geometry(with_flags(kPlainLight + "preset=product"));
  EXPECT_EQ(std::ranges::max(buffers.objects.pixels), 0);
}

TEST(Exposure, AutoBringsTheSceneCloseToWhiteInEveryRegion) {
  Renderer renderer(lit_wall(500));
  const std::string flags = kOwnLightOnly + "exposure=auto tonemap=none dither=off background=9000 ";
  const Picture whole = renderer.render(with_flags(flags));
  EXPECT_EQ(whole.bytes.at(16, 8), grey(243));  // 0.9 in sRGB.
  EXPECT_TRUE(whole.warnings.empty());
  EXPECT_EQ(renderer.render(with_flags(flags + "region=16,8,1,1 threads=1")).bytes.at(0, 0), grey(243));
  EXPECT_EQ(renderer.render(with_flags(flags + "region=0,0,1,1 background=100")).bytes.at(0, 0), grey(118));  // 0.18.
}

TEST(Exposure, AWashedOutPictureComesWithItsCure) {
  Renderer renderer(lit_wall(450));
  const Picture blank = renderer.render(with_flags(kOwnLightOnly));
  ASSERT_EQ(blank.warnings.size(), 1U);
  EXPECT_NE(blank.warnings[0].find("--exposure=0.002 "), std::string::npos) << blank.warnings[0];
  EXPECT_TRUE(renderer.render(with_flags(kOwnLightOnly + "exposure=0.002")).warnings.empty());
  const Picture dimmed = renderer.render(with_flags(kOwnLightOnly + "scene-light-intensity=0.002"));
  EXPECT_TRUE(dimmed.warnings.empty());
  EXPECT_NEAR(dimmed.linear.at(16, 8).x, 0.9, 1e-4);
}

TEST(Warnings, SayWhenAPictureIsEmptyButNotWhenARegionIs) {
  EXPECT_EQ(picture_of({}, "").warnings.size(), 1U);
  EXPECT_EQ(picture_of(scene_of(wall()), "eye=0,0,-3 target=0,0,0").warnings.size(), 1U);
  EXPECT_TRUE(picture_of(block(), "").warnings.empty());
  EXPECT_TRUE(picture_of(block(), "region=0,0,1,1").warnings.empty());
}

TEST(DefaultRig, CanBeKeptBesideANamedLight) {
  const std::string flags = "size=8x8 shadows=off env=none multiscatter=off sun=1,0,1 ";
  Settings named = with_flags(flags);
  named.light.lights.push_back(default_key_light());
  Renderer renderer(block());
  EXPECT_EQ(renderer.render(with_flags(flags + "default-rig=on")).linear, renderer.render(named).linear);
  EXPECT_NE(renderer.render(with_flags(flags)).linear, renderer.render(named).linear);
}

TEST(ModelUp, ZStandsASceneUprightWithItsLights) {
  Scene scene = block();
  add_light(scene, {.type = LightType::point, .position = {1, 2, 3}});
  const Pose pose = pose_scene(scene, {.model_up = ModelUp::z});
  EXPECT_EQ(pose.instances[0].transform[3], glm::dvec4(3, 5, -4, 1));
  EXPECT_EQ(pose.lights[0].position, glm::dvec3(1, 3, -2));
}

}  // namespace
}  // namespace tessera::test
