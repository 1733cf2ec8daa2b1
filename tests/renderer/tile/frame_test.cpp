#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/scene/load.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

Material unlit(const Float3& color, float alpha = 1) {
  return {.workflow = Workflow::unlit,
          .base_color = color,
          .alpha = alpha,
          .alpha_mode = alpha < 1 ? AlphaMode::blend : AlphaMode::opaque};
}

Material showing(const TextureMap& map) {
  Material material = unlit({1, 1, 1});
  material.map(Map::base_color) = map;
  return material;
}

Mesh with_uvs_times(Mesh mesh, const Float2& scale, const Float2& offset = {}) {
  for (Float2& uv : mesh.uv_sets[0]) uv = {uv.x * scale.x + offset.x, uv.y * scale.y + offset.y};
  return mesh;
}

TEST(Depth, TellsCloseLayersApartAtAnyScaleAndPlace) {
  for (const auto& [scale, offset] : {std::pair{1e-8, 0.0}, {1.0, 0.0}, {1e9, 0.0}, {1.0, 1e9}}) {
    Scene scene = scene_of(wall(), unlit({1, 0, 0}), placed(glm::dvec3(offset), glm::dvec3(scale)));
    add_object(scene, wall(1e-4F), unlit({0, 1, 0}), placed(glm::dvec3(offset), glm::dvec3(scale)));
    add_object(scene, wall(-1e-4F), unlit({0, 0, 1}), placed(glm::dvec3(offset), glm::dvec3(scale)));
    const FloatImage image = draw(scene, "samples=4");
    for (int i = 10; i < 23; ++i) EXPECT_EQ(image.at(i, 32 - i), (Float4{0, 1, 0, 1})) << scale;
  }
}

TEST(Depth, ATieGoesToTheFirstTriangleAndClipPlanesCut) {
  Scene scene = scene_of(wall(), unlit({1, 0, 0}));
  add_object(scene, wall(), unlit({0, 1, 0}));
  add_object(scene, wall(-1), unlit({0, 0, 1}));
  Renderer renderer(scene);
  for (const std::string& camera : {kFacingWall, std::string(" eye=0,0,1 target=0,0,0")}) {
    EXPECT_EQ(draw(renderer, camera).at(16, 16), (Float4{1, 0, 0, 1}));
    EXPECT_EQ(draw(renderer, camera + " near=1.5").at(16, 16), (Float4{0, 0, 1, 1}));
    EXPECT_EQ(draw(renderer, camera + " near=1.5 far=1.9").at(16, 16).w, 0);
  }
}

TEST(Culling, FollowsAMirroredTransform) {
  Renderer mirrored(scene_of(wall(), {}, placed({0, 0, 0}, {-1, 1, 1})));
  EXPECT_NEAR(draw(mirrored, "brdf=lambert sun=0,0,1").at(16, 16).x, 1, 1e-6);
  EXPECT_EQ(draw(mirrored, "orbit=180").at(16, 16).w, 0);
  EXPECT_NEAR(draw(mirrored, "brdf=lambert sun=0,0,-1 orbit=180 cull=off").at(16, 16).x, 1, 1e-6);
}

// The floor runs on behind the eye, so it is clipped. Its red is 0.5 - z / 200 and its green 0.5 + x / 200.
TEST(Interpolation, IsCorrectInPerspectiveAndThroughClipping) {
  Mesh floor = make_plane(1);
  for (const Float3& p : floor.positions) floor.colors.push_back({0.5F - p.z / 2, 0.5F + p.x / 2, 0, 1});
  const FloatImage image = draw(scene_of(floor, unlit({1, 1, 1}), placed({0, -1, 0}, glm::dvec3(100))),
                                "size=64x64 eye=0,0,0 target=0,0,-1 fov=90");
  for (int y = 36; y < 64; ++y) {
    for (const int x : {0, 31, 50}) {
      const double distance = 32 / (y + 0.5 - 32);
      EXPECT_NEAR(image.at(x, y).x, 0.5 + distance / 200, 5e-5);
      EXPECT_NEAR(image.at(x, y).y, 0.5 + distance * (x + 0.5 - 32) / 32 / 200, 5e-5);
    }
  }
}

TEST(ShadingRate, DecidesWhereLightIsComputed) {
  Mesh bulge = wall();
  for (int i = 0; i < 4; ++i) bulge.normals[i] = {bulge.positions[i].x * 0.8F, 0, 0.6F};
  Renderer renderer(scene_of(bulge, {}));
  const auto middle = [&](const char* rate) {
    return draw(renderer, "brdf=lambert sun=0,3,4 shading=" + (rate + kFacingWall)).at(16, 16).x;
  };
  EXPECT_NEAR(middle("phong"), 0.8, 1e-5);
  EXPECT_NEAR(middle("gouraud"), 0.8 * 0.6, 1e-5);
  EXPECT_NEAR(middle("flat"), 0.8, 1e-5);
  EXPECT_NEAR(draw(renderer, "brdf=lambert sun=0,3,4 shading=flat" + kFacingWall).at(1, 16).x, 0.8, 1e-5);
}

TEST(Blending, GoesFromFarToNearInLinearLight) {
  Scene scene = scene_of(wall(0.5F), unlit({1, 0, 0}, 0.5F));
  add_object(scene, wall(0), unlit({0, 1, 0}, 0.5F));
  add_object(scene, wall(-2), unlit({1, 1, 1}, 0.5F));
  Renderer renderer(scene);
  EXPECT_EQ(draw(renderer, kFacingWall).at(5, 9), (Float4{0.625F, 0.375F, 0.125F, 0.875F}));
  add_object(scene, wall(-1), unlit({0, 0, 1}));
  EXPECT_EQ(draw(scene, "samples=4" + kFacingWall).at(16, 16), (Float4{0.5F, 0.25F, 0.25F, 1}));
}

TEST(Resolve, ABrightEdgeStaysSmooth) {
  Renderer renderer(scene_of(wall(), unlit({100, 100, 100}), translation({1, 0, 0})));
  for (const char* samples : {"samples=4", "samples=8"}) {
    const Picture& picture =
        renderer.render(with_flags("size=3x3 tonemap=none dither=off background=0,0,0 " + (samples + kFacingWall)));
    EXPECT_EQ(picture.linear.at(1, 1).x, 50);
    EXPECT_EQ(picture.bytes.at(1, 1).x, 188);  // Half of white, encoded.
  }
  const Picture picture = renderer.render(with_flags("size=3x3 tonemap=none background=transparent" + kFacingWall));
  EXPECT_EQ(picture.bytes.at(1, 1), (Rgba8{255, 255, 255, 128}));
}

TEST(Resolve, SupersamplingMeasuresArea) {
  const FloatImage image =
      draw(scene_of(wall(), unlit({1, 1, 1}), translation({1.25, 0, 0})), "size=1x1 supersample=64" + kFacingWall);
  EXPECT_NEAR(image.pixels[0].w, 0.375, 0.01);
}

TEST(Bloom, SpreadsLightWithoutMakingAnyAndTheClampStopsAFirefly) {
  Renderer renderer(scene_of(wall(), unlit({1000, 1000, 1000}), placed({0, 0, 0}, glm::dvec3(1.0 / 64))));
  const auto total = [&](const std::string& flags) {
    double sum = 0;
    const FloatImage image = draw(renderer, "size=128x128 background=0,0,0 " + flags + kFacingWall);
    for (const Float4& pixel : image.pixels) sum += pixel.x;
    return sum;
  };
  EXPECT_EQ(total("bloom=0"), 4000);
  EXPECT_NEAR(total("bloom=0.5"), 4000, 40);
  EXPECT_NEAR(total("bloom=0.5 firefly-clamp=10"), 2020, 1);
  EXPECT_GT(draw(renderer, "size=128x128 bloom=0.5" + kFacingWall).at(80, 64).x, 0.01);
}

TEST(Textures, GiveEveryByteBack) {
  Renderer renderer(scene_of(wall(), showing(painted(16, 16, [](int x, int y) { return grey(16 * y + x); }))));
  const Picture picture = renderer.render(with_flags("size=16x16 samples=1 tonemap=none dither=off" + kFacingWall));
  for (int i = 0; i < 256; ++i) ASSERT_EQ(picture.bytes.pixels[i], grey(i));
}

TEST(Textures, WrapAndFilterInLinearLight) {
  // Twelve pixels run from u = -1 to 2, over a black texel and a white one.
  const auto row = [](Wrap wrap, const std::string& filter) {
    TextureMap map = painted(2, 1, [](int x, int) { return grey(255 * x); });
    map.sampler.wrap_u = wrap;
    const FloatImage image = draw(scene_of(with_uvs_times(wall(), {3, 1}, {-1, 0}), showing(map)),
                                  "size=12x12 filter=" + filter + kFacingWall);
    std::string quarters;
    for (int x = 0; x < 12; ++x) quarters += std::to_string(std::lround(image.at(x, 3).x * 4));
    return quarters;
  };
  EXPECT_EQ(row(Wrap::repeat, "nearest"), "004400440044");
  EXPECT_EQ(row(Wrap::repeat, "bilinear"), "113311331133");
  EXPECT_EQ(row(Wrap::clamp, "bilinear"), "000001344444");
  EXPECT_EQ(row(Wrap::mirror, "trilinear"), "431001344310");
}

TEST(Textures, MipLevelsKeepTheMeanAtAnySize) {
  for (const int side : {64, 45}) {
    const TextureMap map = painted(side, 7, [](int x, int) { return grey(x < 9 ? 255 : 0); });
    EXPECT_NEAR(draw(scene_of(with_uvs_times(wall(), {99, 99}), showing(map)), kFacingWall).at(3, 4).x, 9.0 / side,
                2e-4);
  }
}

TEST(Textures, AnisotropicFilteringKeepsDetailAcrossTheSlant) {
  const TextureMap stripes = painted(32, 32, [](int x, int) { return grey(255 * (x % 2)); });
  Renderer renderer(scene_of(with_uvs_times(wall(), {1, 8}), showing(stripes)));
  EXPECT_NEAR(draw(renderer, "size=32x32 filter=trilinear" + kFacingWall).at(5, 5).x, 0.5, 1e-3);
  EXPECT_NEAR(draw(renderer, "size=32x32 filter=anisotropic" + kFacingWall).at(5, 5).x, 1, 1e-3);
}

Float4 world_normal(const Material& material, const std::string& flags, const glm::dmat4& transform = glm::dmat4(1)) {
  return draw(scene_of(wall(), material, transform), "view=normal " + flags + kFacingWall).at(16, 16);
}

TEST(Relief, NormalMapsTiltAsTheirConventionSays) {
  Material material;
  material.map(Map::normal) = painted(1, 1, [](int, int) { return Rgba8{204, 204, 204, 255}; });
  const double third = 1 / std::sqrt(3.0);
  EXPECT_NEAR(world_normal(material, "").x, third, 1e-4);
  EXPECT_NEAR(world_normal(material, "tangent-frame=gram-schmidt").y, third, 1e-4);
  EXPECT_NEAR(world_normal(material, "normal-green=down").y, -third, 1e-4);
  EXPECT_NEAR(world_normal(material, "normal-strength=2").z, 1 / 3.0, 1e-4);
  const Float4 stretched = world_normal(material, "normal-space=object", placed({0, 0, 0}, {2, 1, 1}));
  EXPECT_NEAR(stretched.x, 1 / 3.0, 1e-4);
}

TEST(Relief, AHeightMapTiltsAndShifts) {
  // The height is u, so the depth is 0.2 (1 - u): the surface rises to the right with a slope of 0.2.
  Material material = {.height_scale = 0.2F};
  material.map(Map::height) = painted(256, 1, [](int x, int) { return grey(x); });
  const Float4 normal = world_normal(material, "");
  EXPECT_NEAR(normal.x / normal.z, -0.2, 0.002);
  EXPECT_EQ(world_normal(material, "relief=off").x, 0);

  // From 45 degrees to the right, a ray moves as far left as it goes down. It meets the slope where d = 0.2 (0.5 + d).
  Renderer renderer(scene_of(wall(), material));
  const auto shift = [&](const std::string& relief) {
    return draw(renderer, "view=parallax-shift eye=1,0,1 target=0,0,0 relief=" + relief).at(16, 16).x;
  };
  EXPECT_NEAR(shift("parallax"), -0.1, 1e-3);
  EXPECT_NEAR(shift("parallax-limited"), -0.1 * M_SQRT1_2, 1e-3);
  EXPECT_NEAR(shift("parallax-occlusion"), -0.125, 1e-3);
}

TEST(SpecularAa, WidensByTheVarianceOfTheNormalsInAPixel) {
  // Normals 0.6 to either side average to a length of 0.8, so the variance is 0.25.
  Material material = {.roughness = 0};
  material.map(Map::normal) = painted(2, 2, [](int x, int) {
    return Rgba8{static_cast<std::uint8_t>(51 + 153 * x), 128, 229, 255};
  });
  Renderer renderer(scene_of(with_uvs_times(wall(), {99, 99}), material));
  EXPECT_NEAR(draw(renderer, "view=alpha" + kFacingWall).at(16, 16).x, std::sqrt(2 * 0.25), 0.005);
  EXPECT_NEAR(draw(renderer, "view=alpha specular-aa=off" + kFacingWall).at(16, 16).x, 0.045 * 0.045, 1e-6);
}

TEST(Strokes, AreAsWideAsAsked) {
  const Mesh line = {.topology = Topology::lines, .indices = {0, 1}, .positions = {{-9, 0, -1}, {99, 0, -20}}};
  const Mesh point = {.topology = Topology::points, .indices = {0}, .positions = {{0, 0, -7}}};
  for (const auto& [mesh, area] : {std::pair{line, 3 * 33}, {point, 3 * 3}}) {
    double covered = 0;
    for (const Float4& pixel : draw(scene_of(mesh, {}), "eye=0,0,0 target=0,0,-1 line-width=3 samples=4").pixels)
      covered += pixel.x;
    EXPECT_EQ(covered, area);
  }
}

TEST(Framing, AFirstRenderIsNeverBlankNorCut) {
  const Mesh edge_on = {.indices = {0, 1, 2}, .positions = {{0, 0, 0}, {1, 1, 0}, {0, 0, 2}}};
  for (const Scene& scene :
       {scene_of(make_plane(1), {}), scene_of(edge_on, {}), scene_of(wall(), {}, placed({0, 0, 0}, {1, 1, -1})),
        scene_of(make_cube(1), {}, placed({5e6, 0, 0}, {1e-3, 4e-3, 1e-3})),
        scene_of(make_torus(16, 8), {}, placed({0, 0, 0}, {1e5, 1e4, 1e4}))}) {
    const FloatImage image = draw(scene, "size=48x32 samples=4");
    double covered = 0;
    for (int i = 0; i < 48 * 32; ++i) {
      covered += image.pixels[i].w;
      ASSERT_TRUE(image.pixels[i].w == 0 || (i % 48 > 0 && i % 48 < 47 && i / 48 > 0 && i / 48 < 31));
    }
    EXPECT_GT(covered, 30);
  }
}

}  // namespace
}  // namespace tessera::test
