#include <cstdlib>
#include <filesystem>
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/renderer/tessera.hpp>

#include "stage.hpp"

namespace tessera::test {
namespace {

namespace fs = std::filesystem;

template <class Pixel>
Image<Pixel> cropped(const Image<Pixel>& image, const Rect& to) {
  Image<Pixel> crop(to.width, to.height);
  for (int i = 0; i < to.width * to.height; ++i) crop.pixels[i] = image.at(to.x + i % to.width, to.y + i / to.width);
  return crop;
}

TEST(Exactness, HoldsAcrossInstructionSetsThreadsAndRegions) {
  Scene scene = load_scene("builtin:showcase");
  add_object(scene, make_sphere(12, 6), {.double_sided = true, .alpha = 0.4F, .alpha_mode = AlphaMode::blend},
             placed({0, 1, 1}, glm::dvec3(0.5)));
  add_object(scene, make_cube(1), {.roughness = 0.3F, .transmission = 1}, placed({1, 0.5, 1}, glm::dvec3(0.3)));
  Renderer renderer(scene);
  for (const char* flags : {"", "samples=8 filter=anisotropic bloom=0.1 background=transparent orbit=50,20",
                            "samples=1 supersample=3 shading=gouraud point-light=1,1,1,2,1.5 point-light=-1,1,1,2,2",
                            "shading=flat brdf=blinn-phong sun=1,2,1 projection=orthographic"}) {
    Settings settings = with_flags(fmt::format("size=150x90 shadow-size=256 isa=scalar threads=1 {}", flags));
    const Picture whole = renderer.render(settings);
    for (const Isa isa : supported_isas()) {
      settings.isa = isa;
      for (const int threads : {1, 2, 7}) {
        settings.threads = threads;
        settings.region.reset();
        EXPECT_EQ(picture_hash(renderer.render(settings)), picture_hash(whole))
            << flags << ", " << isa_name(isa) << ", " << threads;
      }
      for (const Rect& region : {Rect{61, 37, 70, 31}, Rect{75, 45, 1, 1}}) {
        settings.region = region;
        const Picture crop = {cropped(whole.bytes, region), cropped(whole.linear, region)};
        EXPECT_EQ(picture_hash(renderer.render(settings)), picture_hash(crop)) << flags << ", " << isa_name(isa);
      }
    }
  }
}

void expect_same_on_each_isa(Renderer& renderer, Settings settings, const std::string& subject) {
  std::string first;
  for (const Isa isa : supported_isas()) {
    settings.isa = isa;
    const std::string hash = picture_hash(renderer.render(settings));
    if (first.empty()) first = hash;
    EXPECT_EQ(hash, first) << subject << ", " << isa_name(isa);
  }
}

// Batches end at other fragments with each lane count, so nothing may depend on what an earlier batch has drawn.
TEST(Exactness, HoldsWhereCutOutAndBlendedLeavesOverlap) {
  std::mt19937 random(1);
  const auto unit = [&] { return static_cast<float>(random() % 1000) / 1000; };
  Mesh leaves = {.uv_sets = {{}}};
  for (int corner = 0; corner < 900; ++corner) {
    const Float3 anchor = corner % 3 == 0 ? Float3{unit(), unit(), 0} : leaves.positions.back();
    leaves.positions.push_back({anchor.x + 0.3F * unit() - 0.15F, anchor.y + 0.3F * unit() - 0.15F, 0.1F * unit()});
    leaves.uv_sets[0].push_back({unit(), unit()});
  }
  Material material = {.double_sided = true};
  material.map(Map::base_color) = material.map(Map::alpha) = painted(8, 8, [&](int, int) {
    return Rgba8{200, 255, 90, static_cast<std::uint8_t>(random())};
  });
  material.map(Map::alpha).channel = 3;
  for (const AlphaMode mode : {AlphaMode::mask, AlphaMode::blend}) {
    material.alpha_mode = mode;
    Renderer renderer(scene_of(leaves, material));
    for (const std::string samples : {"1", "4", "8"}) {
      expect_same_on_each_isa(renderer, with_flags("size=150x150 sun=1,1,2 shadow-size=256 samples=" + samples),
                              samples + " samples");
    }
  }
}

TEST(Exactness, HoldsUnderALightTooBrightForAFloat) {
  Renderer renderer(scene_of(make_sphere(16, 8), {}));
  expect_same_on_each_isa(renderer, with_flags("size=40x40 shadows=off sun=1,0,0.2,1e20:color=1e20"), "1e40");
}

TEST(Exactness, HoldsForRealModels) {
  const char* shared = std::getenv("TESSERA_SHARED");
  if (shared == nullptr) GTEST_SKIP() << "TESSERA_SHARED is not set";
  int drawn = 0;
  for (const fs::path& path : fs::recursive_directory_iterator(fs::path(shared) / "assets")) {
    if (path.extension() != ".glb" && path.filename() != "Sponza.gltf") continue;
    Renderer renderer(load_scene(path));
    expect_same_on_each_isa(renderer, with_flags("size=320x240 sun=1,2,1 env=white shadow-size=256 orbit=30,20"), path);
    ++drawn;
  }
  EXPECT_GT(drawn, 0);
}

}  // namespace
}  // namespace tessera::test
