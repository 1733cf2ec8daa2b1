// The textbook renderer and the engine share no stage, so each is a check on the other.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/renderer/renderer.hpp>
#include <tessera/scene/load.hpp>

#include "common/textbook_job.hpp"
#include "flags.hpp"

namespace tessera::app {
namespace {

struct Agreement {
  double covered = 0;        ///< The share of the pixels that show a triangle.
  double same_triangle = 0;  ///< The share of all pixels.
  double within_two = 0;     ///< Of the pixels that show the same triangle, those at most two levels apart.
};

Agreement compare_renderers(const std::string& source, const std::string& flags) {
  const Scene scene = load_scene(source);
  Settings settings;
  apply_settings(settings, scene.settings);
  settings = textbook_settings(test::with_flags("size=160x120 shadows=off " + flags, settings));
  const TextbookJob job = make_textbook_job(scene, settings);
  const textbook::Framebuffer ours = textbook::render(job.world, job.options);

  Renderer engine(scene);
  const ByteImage colors = engine.render(settings).bytes;
  const Image<int> objects = engine.render_geometry(settings).objects;
  settings.view = "triangle-number";
  const FloatImage triangles = engine.render(settings).linear;

  double covered = 0, same = 0, shown = 0, close = 0;
  for (std::size_t i = 0; i < colors.pixels.size(); ++i) {
    const int object = objects.pixels[i];
    const bool is_ground = settings.ground && object + 1 == std::ssize(job.world.objects);
    const bool is_blended = object >= 0 && job.world.objects[object].material.alpha_mode == AlphaMode::blend;
    const glm::ivec2 found = ours.triangles.pixels[i];
    const bool has_number = object >= 0 && !is_ground;
    covered += object >= 0 ? 1 : 0;
    if (!is_blended && (found.x != object || (has_number && found.y != static_cast<int>(triangles.pixels[i].x))))
      continue;
    ++same;
    if (object < 0) continue;
    ++shown;
    const Rgba8 a = ours.bytes.pixels[i];
    const Rgba8 b = colors.pixels[i];
    close += std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)}) <= 2 ? 1 : 0;
  }
  const auto count = static_cast<double>(colors.pixels.size());
  return {covered / count, same / count, close / shown};
}

void expect_agreement(const std::string& source, const std::string& flags, double within_two) {
  SCOPED_TRACE(source + " " + flags);
  const Agreement agreement = compare_renderers(source, flags);
  EXPECT_GT(agreement.covered, 0.04);
  EXPECT_GE(agreement.same_triangle, 0.999);
  EXPECT_GE(agreement.within_two, within_two);
}

TEST(Textbook, LightsAsTheEngineDoesAtEachRateWithEachBrdf) {
  for (const std::string shading : {"flat", "gouraud", "phong"}) {
    for (const std::string brdf : {"lambert", "blinn-phong", "ggx"}) {
      expect_agreement("builtin:torus:segments=24:sides=12",
                       fmt::format("orbit=30,40 shading={} brdf={}", shading, brdf), 0.999);
    }
  }
}

TEST(Textbook, HasTheEnginesLampsCamerasAndToneMaps) {
  for (const char* flags :
       {"point-light=1,1,2,6,4 metallic=1 roughness=0.3", "spot-light=0,0,2,0.5,0,-1,9 tonemap=none",
        "projection=orthographic tonemap=reinhard exposure=3", "normals=smooth crease-angle=180",
        "eye=0,0,1.5 target=0,0,0 near=0.7 cull=off sun=0,1,-1", "ground=on orbit=20,30"}) {
    expect_agreement("builtin:sphere:segments=16:rings=8", flags, 0.999);
  }
}

TEST(Textbook, BlendsAsTheEngineDoes) { expect_agreement("builtin:fan", "", 0.999); }

TEST(Textbook, TexturesAndShadowsDifferOnlyAtTheirEdges) {
  expect_agreement("builtin:checker", "filter=bilinear", 0.99);
  expect_agreement("builtin:bricks:mirrored=1", "", 0.99);
  expect_agreement("builtin:torus:segments=24:sides=12", "ground=on orbit=30,40 shadows=on shadow-size=512", 0.99);
}

TEST(Textbook, AgreesWithTheEngineOnRealModels) {
  const char* shared = std::getenv("TESSERA_SHARED");
  if (shared == nullptr) GTEST_SKIP() << "TESSERA_SHARED is not set";
  const std::filesystem::path models = std::filesystem::path(shared) / "assets";
  for (const char* plain : {"obj/teapot/teapot.obj", "obj/cornell-box/CornellBox-Sphere.obj"}) {
    expect_agreement((models / plain).string(), "orbit=25,15", 0.999);
  }
  for (const char* textured : {"gltf/Duck/glTF-Binary/Duck.glb", "gltf/Fox/glTF-Binary/Fox.glb",
                               "gltf-features/NegativeScaleTest/glTF/NegativeScaleTest.gltf"}) {
    expect_agreement((models / textured).string(), "orbit=25,15", 0.9);
  }
}

TEST(Textbook, NamesWhatItLacks) {
  Scene scene = load_scene("builtin:cube");
  EXPECT_TRUE(lacking_in_textbook(scene, test::with_flags("brdf=ggx samples=1 roughness=0.2 sun=1,1,1")).empty());
  scene.materials[0].clearcoat = 1;
  const std::vector<std::string> expected = {"--samples 8", "--env sky", "--brdf oren-nayar", "--bloom 0.5",
                                             "clearcoat"};
  EXPECT_EQ(lacking_in_textbook(scene, test::with_flags("samples=8 env=sky brdf=oren-nayar bloom=0.5")), expected);
}

}  // namespace
}  // namespace tessera::app
