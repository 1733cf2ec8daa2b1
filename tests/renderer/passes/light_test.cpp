#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/image_files.hpp>

#include "renderer/stage.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

/// The largest distance of a covered pixel's red from `wanted`.
double worst_error(const FloatImage& image, double wanted) {
  double worst = -1;
  for (const Float4& pixel : image.pixels) {
    if (pixel.w > 0) worst = std::max(worst, std::isfinite(pixel.x) ? std::abs(pixel.x / pixel.w - wanted) : 1e30);
  }
  return std::abs(worst);
}

/// Looks at the middle of `wall` from the angle whose cosine is given.
std::string seen_at(double cosine) {
  return fmt::format(" size=1x1 fov=1 target=0,0,0 eye={},0,{} ", std::sqrt(1 - cosine * cosine), cosine);
}

TEST(Furnace, AWhiteBallVanishes) {
  Renderer ball(scene_of(make_sphere(24, 12), {}));
  for (const char* flags : {"metallic=0", "metallic=1", "metallic=1 anisotropy=0.7", "metallic=0 shading=gouraud"}) {
    for (const double roughness : {0.0, 0.03, 0.1, 0.3, 0.5, 0.8, 1.0}) {
      const FloatImage image =
          draw(ball, fmt::format("env=white size=65x65 samples=4 roughness={} {}", roughness, flags));
      EXPECT_LT(worst_error(image, 1), 1e-3) << flags << " " << roughness;
    }
  }
}

/// The middle of `wall` in a furnace made of suns. Each sun evaluates the lobes, where a sky reads their albedo tables.
double radiance_under_suns(Renderer& renderer, double view_cosine) {
  constexpr int kRings = 40;
  constexpr int kSunsInHalfRing = 32;  // The other half is its mirror image.
  double radiance = 0;
  for (int ring = 0; ring < kRings; ++ring) {
    const double polar = (ring + 0.5) * M_PI_2 / kRings;
    std::string suns;
    for (int sun = 0; sun < kSunsInHalfRing; ++sun) {
      const double azimuth = (sun + 0.5) * M_PI / kSunsInHalfRing;
      suns += fmt::format(" sun={},{},{}", std::sin(polar) * std::cos(azimuth), std::sin(polar) * std::sin(azimuth),
                          std::cos(polar));
    }
    const double solid_angle = 2 * std::sin(polar) * (M_PI_2 / kRings) * (M_PI / kSunsInHalfRing);
    // A sun of strength 1 gives an irradiance of pi.
    radiance += draw(renderer, suns + seen_at(view_cosine)).pixels[0].x * solid_angle / M_PI;
  }
  return radiance;
}

TEST(Furnace, SoDoesOneWithLayers) {
  for (const Material& material : {Material{.clearcoat = 1, .clearcoat_roughness = 0.3F}, Material{.transmission = 1},
                                   Material{.sheen_color = {1, 1, 1}, .sheen_roughness = 0.5F}}) {
    EXPECT_LT(worst_error(draw(scene_of(make_sphere(24, 12), material), "hemisphere=1,1,1:1,1,1"), 1), 1e-3);
  }
  // Under a sky, a layer adds and takes away the same table entry. Under suns, its lobe must give back what is taken.
  for (const float roughness : {0.5F, 0.9F}) {
    for (const Material& material : {Material{.clearcoat = 1, .clearcoat_roughness = roughness},
                                     Material{.sheen_color = {1, 1, 1}, .sheen_roughness = roughness}}) {
      Renderer layered(scene_of(wall(), material));
      for (const double cosine : {0.25, 0.6, 1.0}) {
        EXPECT_NEAR(radiance_under_suns(layered, cosine), 1, 2e-3)
            << (material.clearcoat > 0 ? "coat" : "sheen") << ", roughness " << roughness << ", N.V " << cosine;
      }
    }
  }
}

TEST(Furnace, EachVariantShowsItsOwnIntegral) {
  struct Row {
    const char* flags;
    double roughness;
    std::array<double, 4> albedos;
  };
  Renderer metal(scene_of(wall(), {.metallic = 1}));
  for (const Row& row :
       {Row{"multiscatter=off", 0.1, {0.994124, 0.999742, 0.999847, 0.999899}},
        Row{"multiscatter=off", 0.3, {0.884324, 0.975089, 0.985364, 0.990666}},
        Row{"multiscatter=off", 0.5, {0.891622, 0.857263, 0.886244, 0.915812}},
        Row{"multiscatter=off", 0.7, {0.861913, 0.703973, 0.690493, 0.697750}},
        Row{"multiscatter=off", 1, {0.760210, 0.450694, 0.376775, 0.306853}},
        Row{"multiscatter=off masking=separable", 0.5, {0.854296, 0.855099, 0.885728, 0.915812}},
        Row{"multiscatter=off masking=separable", 1, {0.557914, 0.409137, 0.359500, 0.306853}},
        Row{"masking=off", 0.5, {1.78373, 0.971732, 0.949435, 0.941176}}, Row{"masking=off", 1, {5, 1, 0.707107, 0.5}},
        Row{"distribution=off", 1, {0.760210, 0.450694, 0.376775, 0.306853}},
        Row{"denominator=off", 0.1, {0.0425319, 1.00061, 1.99829, 3.99358}},
        Row{"denominator=off", 0.5, {0.186357, 1.00701, 1.68685, 3.02024}},
        Row{"denominator=off", 1, {0.169592, 0.549306, 0.660664, 0.772589}},
        Row{"denominator=off masking=off", 0.5, {0.352878, 1.08872, 1.75184, 3.04921}}}) {
    const std::array cosines = {0.1, 0.5, M_SQRT1_2, 1.0};
    for (std::size_t i = 0; i < cosines.size(); ++i) {
      const FloatImage image =
          draw(metal, fmt::format("env=white roughness={} {}", row.roughness, row.flags) + seen_at(cosines[i]));
      EXPECT_NEAR(image.pixels[0].x, row.albedos[i], std::max(0.003, 0.006 * row.albedos[i]))
          << row.flags << ", roughness " << row.roughness << ", N.V " << cosines[i];
    }
  }
}

TEST(Furnace, TheSplitSumHasItsTabulatedScaleAndBias) {
  // Red has F0 = 1 and shows A + B; green has F0 = 0 and shows B.
  Renderer metal(scene_of(wall(), {.base_color = {1, 0, 0}, .metallic = 1}));
  const auto expect = [&](const std::string& flags, double cosine, double A, double B) {
    const Float4 pixel = draw(metal, "hemisphere=1,1,1:1,1,1 multiscatter=off " + flags + seen_at(cosine)).pixels[0];
    EXPECT_NEAR(pixel.x - pixel.y, A, 0.005) << flags;
    EXPECT_NEAR(pixel.y, B, 0.005) << flags;
  };
  expect("roughness=0.3", 0.1, 0.562961, 0.321364);
  expect("roughness=0.5", 0.5, 0.834916, 0.0223473);
  expect("roughness=1", 0.1, 0.736344, 0.0238669);
  expect("roughness=0.5 masking=schlick-ggx", 0.5, 0.728534, 0.0185464);
}

TEST(Furnace, TheReferenceMethodAgrees) {
  Renderer ball(scene_of(make_sphere(24, 12), {}));
  for (const char* flags : {"metallic=1 roughness=0.1", "metallic=1 roughness=0.7", "metallic=0 roughness=0.4"}) {
    const FloatImage image =
        draw(ball, fmt::format("env=white env-method=reference size=5x5 fov=15 eye=0,0,4 {}", flags));
    EXPECT_LT(worst_error(image, 1), 0.01) << flags;
  }
}

TEST(Environment, AOneTexelSunLightsLikeADirectionalLight) {
  const ScratchFolder folder;
  FloatImage sky(256, 128, {0, 0, 0, 1});
  const double polar = 40.5 * M_PI / 128;
  const double azimuth = (170.5 / 256 - 0.5) * 2 * M_PI;
  const auto radiance = static_cast<float>(1 / (std::sin(polar) * 2 * M_PI * M_PI / (256 * 128)));
  sky.at(170, 40) = {radiance, radiance, radiance, 1};
  write_float_image(folder / "sun.pfm", sky);
  const std::string env = " env=" + (folder / "sun.pfm").string();
  const std::string sun = fmt::format(" sun={},{},{},1", std::sin(polar) * std::cos(azimuth), std::cos(polar),
                                      std::sin(polar) * std::sin(azimuth));

  Renderer ball(scene_of(make_sphere(48, 24), {}));
  Renderer twin(scene_of(make_sphere(48, 24), {}));
  const auto expect_alike = [&](const std::string& flags, double tolerance) {
    const FloatImage lit = draw(ball, flags + env);
    const FloatImage wanted = draw(twin, flags + sun);
    for (std::size_t i = 0; i < lit.pixels.size(); ++i) {
      ASSERT_GE(lit.pixels[i].x, 0);
      ASSERT_NEAR(lit.pixels[i].x, wanted.pixels[i].x, tolerance) << flags;
    }
  };
  expect_alike("brdf=lambert", 0.005);
  expect_alike("env-method=reference metallic=1 roughness=0.7 size=15x15", 0.015);

  // A quarter turn counter-clockwise, seen from above, takes what was at +Z to +X.
  const FloatImage turned = draw(ball, "brdf=lambert env-rotation=90 orbit=90" + env);
  EXPECT_NEAR(turned.at(16, 16).x, draw(ball, "brdf=lambert" + env).at(16, 16).x, 1e-3);
}

TEST(Lights, FollowTheirLaws) {
  Renderer matte(scene_of(wall(), {}));
  const auto irradiance = [&](const std::string& light) {
    return draw(matte, "brdf=lambert " + light + kFacingWall).at(16, 16).x * M_PI;
  };
  EXPECT_NEAR(irradiance("sun=0,3,4,2"), 2 * 0.8, 1e-5);
  EXPECT_EQ(irradiance("sun=0,3,-4,2"), 0);
  EXPECT_NEAR(irradiance("point-light=0,0,2,8"), 2, 1e-5);
  EXPECT_NEAR(irradiance("point-light=0,0,2,8,4"), 2 * (1 - 1 / 16.0), 1e-5);
  EXPECT_EQ(irradiance("point-light=0,0,2,8,1.9"), 0);
  EXPECT_NEAR(irradiance("spot-light=0,0,2,0,0,-1,8"), 2, 1e-4);
  EXPECT_NEAR(irradiance("spot-light=0,0,2,0,3,-4,8"), 2 * std::pow((0.8 - M_SQRT1_2) / (1 - M_SQRT1_2), 2), 1e-4);
  EXPECT_EQ(irradiance("spot-light=0,0,2,0,4,-3,8"), 0);
  EXPECT_NEAR(irradiance("ambient=0.5"), 0.5 * M_PI, 1e-5);
  EXPECT_NEAR(irradiance("hemisphere=1,1,1:0,0,0"), 0.5 * M_PI, 1e-5);
}

TEST(Lights, OcclusionDimsOnlyIndirectLight) {
  Material material;
  material.map(Map::occlusion) = painted(1, 1, [](int, int) { return grey(51); });
  EXPECT_NEAR(draw(scene_of(wall(), material), "brdf=lambert sun=0,0,1 ambient=1" + kFacingWall).at(9, 9).x, 1.2, 1e-5);
}

TEST(Lights, ALightmapReadsTheSecondUvSet) {
  Mesh mesh = wall();
  mesh.uv_sets.emplace_back(4, Float2{0.75F, 0.5F});
  Material material = {.base_color = {0.5F, 0.5F, 0.5F}};
  material.map(Map::lightmap) = painted(2, 1, [](int x, int) { return grey(255 * x); });
  material.map(Map::lightmap).uv_set = 1;
  EXPECT_LT(worst_error(draw(scene_of(mesh, material), "brdf=lambert" + kFacingWall), 0.5), 1e-5);
}

/// The wall, with a square half as wide at `height` before it, all times `scale`.
Scene wall_and_shade(double scale, double height, const Material& shade = {}) {
  Scene scene = scene_of(wall(), {}, placed({0, 0, 0}, glm::dvec3(scale)));
  add_object(scene, wall(), shade, placed({0, 0, height * scale}, glm::dvec3(scale / 2)));
  return scene;
}

TEST(Shadows, FallWhereGeometrySaysAtAnyScale) {
  for (const double s : {1e-5, 1.0, 1e6}) {
    Renderer renderer(wall_and_shade(s, 0.25));
    const std::string view = fmt::format(
        " brdf=lambert size=80x80 eye=0,0,{} target=0,0,0 fov=90 projection=orthographic shadow-size=1024", s);
    // Each light throws the square's right edge to x = 0.75, which is where pixel 70 starts.
    for (const std::string& light :
         {std::string("sun=-1,0,1"), fmt::format("point-light={},0,{},{}", -0.25 * s, s, s * s),
          fmt::format("spot-light={},0,{},0,0,-1,{}:cone=55,60", -0.25 * s, s, s * s)}) {
      const FloatImage open = draw(renderer, light + view);
      const FloatImage shaded = draw(renderer, light + view + " shadows=on");
      for (int x = 0; x < 80; ++x) {
        if (x >= 60 && x < 69) {
          EXPECT_EQ(shaded.at(x, 40).x, 0) << light << ", x " << x;
        } else if (x > 70 || x < 10 || (x >= 20 && x < 60)) {
          EXPECT_NEAR(shaded.at(x, 40).x, open.at(x, 40).x, 1e-6) << light << ", x " << x;
        }
      }
    }
  }
}

TEST(Shadows, ASurfaceNeverShadowsItself) {
  Renderer renderer(scene_of(make_cube(3), {}));
  for (const char* light :
       {"sun=1,0.3,0.02", "sun=0.2,1,1", "point-light=3,0,1.1,9", "sun=1,1,1 eye=0.9,0.9,1.05 target=0,0,1"}) {
    const FloatImage open = draw(renderer, fmt::format("brdf=lambert size=64x64 {}", light));
    const FloatImage shaded =
        draw(renderer, fmt::format("brdf=lambert size=64x64 shadows=on shadow-size=256 {}", light));
    for (std::size_t i = 0; i < open.pixels.size(); ++i)
      ASSERT_NEAR(shaded.pixels[i].x, open.pixels[i].x, 1e-5) << light;
  }
}

TEST(Shadows, PassThroughAMasksHoles) {
  Material stencil = {.alpha_mode = AlphaMode::mask};
  stencil.map(Map::alpha) = painted(64, 1, [](int x, int) { return grey(x < 32 ? 255 : 0); });
  const FloatImage image =
      draw(wall_and_shade(1, 0.25, stencil), "brdf=lambert size=80x80 shadows=on sun=0,-1,1" + kFacingWall);
  EXPECT_EQ(image.at(30, 15).x, 0);
  EXPECT_NEAR(image.at(50, 15).x, M_SQRT1_2, 1e-5);
}

TEST(Shadows, TheGroundCatchesThem) {
  Renderer renderer(scene_of(make_cube(1), {}));
  const FloatImage image = draw(
      renderer, "ground=on shadows=on sun=-1,1,0 brdf=lambert eye=0,4,0 target=0,0,0 fov=90 projection=orthographic");
  EXPECT_EQ(image.at(24, 16).x, 0);
  EXPECT_NEAR(image.at(8, 16).x, 0.4 * M_SQRT1_2, 1e-5);
}

TEST(Transmission, TintsAndAbsorbsWhatIsBehind) {
  Scene scene = scene_of(wall(-1), {.workflow = Workflow::unlit});
  add_object(scene, wall(),
             {.base_color = {1, 0.5F, 1},
              .roughness = 0,
              .transmission = 1,
              .thickness = 0.5F,
              .attenuation_distance = 0.25F,
              .attenuation_color = {1, 1, 0.5F}});
  const Float4 pixel = draw(scene, kFacingWall).at(16, 16);
  EXPECT_NEAR(pixel.x, 0.96, 1e-3);
  EXPECT_NEAR(pixel.y, 0.48, 1e-3);
  EXPECT_NEAR(pixel.z, 0.24, 1e-3);
}

}  // namespace
}  // namespace tessera::test
