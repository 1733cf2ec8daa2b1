#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/labels.hpp>
#include <tessera/renderer/views.hpp>

#include "random.hpp"
#include "refusal.hpp"
#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

using Words = std::vector<std::string>;
using Numbers = std::vector<double>;

/// `wall` fills it, and a pixel is a quarter of a unit.
const std::string kSmallWall = kFacingWall + "size=8x8 samples=1 sun=0,0,1 shadows=off ";

Numbers value_in(const std::vector<NamedValue>& values, const std::string& name) {
  const auto found = std::ranges::find(values, name, &NamedValue::name);
  return found == values.end() ? Numbers{} : found->numbers;
}

/// From the first stage that has it.
Numbers value_in(const Explanation& story, const std::string& name) {
  for (const Stage& stage : story.stages) {
    if (!value_in(stage.values, name).empty()) return value_in(stage.values, name);
  }
  return {};
}

Words subjects_of(const Explanation& story, const std::string& name) {
  Words subjects;
  for (const Stage& stage : story.stages) {
    if (stage.name == name) subjects.push_back(stage.subject);
  }
  return subjects;
}

/// Those at the first sample, candidate by candidate.
Words fates_of(const Explanation& story) {
  Words fates;
  for (const Candidate& candidate : story.candidates) fates.push_back(candidate.fates.at(0));
  return fates;
}

Mesh triangle(Float3 a, Float3 b, Float3 c) {
  return {.indices = {0, 1, 2}, .positions = {a, b, c}, .normals = std::vector<Float3>(3, {0, 0, 1})};
}

Mesh cover(float z) { return triangle({-3, -2, z}, {3, -2, z}, {0, 4, z}); }

TextureMap noise(int size, std::uint32_t seed) {
  Random random(seed);
  return painted(size, size, [&](int /*x*/, int /*y*/) {
    const auto byte = [&] { return static_cast<std::uint8_t>(random.whole(0, 255)); };
    return Rgba8{byte(), byte(), byte(), byte()};
  });
}

/// Overlapping walls that use every stage between them, over a floor that passes behind the eye.
Scene everything() {
  Material layered = {.anisotropy = 0.5F, .clearcoat = 1, .sheen_color = {0.2F, 0.1F, 0.1F}, .sheen_roughness = 0.5F};
  for (const Map map : {Map::base_color, Map::normal, Map::roughness, Map::height, Map::lightmap}) {
    layered.map(map) = noise(32, static_cast<std::uint32_t>(map));
  }
  Material masked = {.workflow = Workflow::classic, .alpha_mode = AlphaMode::mask};
  masked.map(Map::alpha) = noise(4, 9);
  Mesh tinted = wall();
  tinted.colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 0.5F}};

  Scene scene = scene_of(wall(-0.5F), layered);
  add_object(scene, wall(), masked, placed({-0.5, 0.4, 0}, {0.6, 0.6, 1}));
  add_object(scene, wall(), {.transmission = 1, .thickness = 0.1F}, placed({0.5, 0.4, 0.1}, {0.5, 0.5, 1}));
  add_object(scene, tinted, {.double_sided = true, .alpha = 0.5F, .alpha_mode = AlphaMode::blend},
             placed({0, -0.3, 0.3}, {0.7, 0.5, -1}));
  add_object(scene, triangle({-9, -1, -3}, {0, -1, 9}, {9, -1, -3}), {});
  return scene;
}

const std::string kEverything =
    "size=70x40 eye=0.3,0.2,3 target=0,0,0 sun=1,1,2 point-light=0,1,1,2 shadow-size=64 "
    "hemisphere=0.3:0.1 ";

TEST(Explain, EndsInTheBytesOfRender) {
  Renderer renderer(everything());
  Random random(5);
  for (const char* shading : {"flat", "gouraud", "phong"}) {
    for (const char* more : {"samples=1", "samples=4 bloom=0.2", "samples=8 background=transparent", "supersample=3"}) {
      const Settings settings = with_flags(fmt::format("{} shading={} {}", kEverything, shading, more));
      const ByteImage picture = renderer.render(settings).bytes;
      for (int i = 0; i < 25; ++i) {
        const int x = random.whole(0, 69);
        const int y = random.whole(0, 39);
        SCOPED_TRACE(fmt::format("{}, {}, pixel {},{}", shading, more, x, y));
        const Explanation story = renderer.explain(settings, x, y);
        const Rgba8 bytes = picture.at(x, y);
        EXPECT_EQ(story.rgba, bytes);
        EXPECT_EQ(value_in(story.stages.back().values, "bytes"),
                  Numbers({1.0 * bytes.x, 1.0 * bytes.y, 1.0 * bytes.z, 1.0 * bytes.w}));
        EXPECT_EQ(subjects_of(story, "frame").size(), settings.supersample > 1 ? 3U : 0U);
        if (settings.supersample > 1) continue;

        std::set<std::string> showing;
        for (const Candidate& candidate : story.candidates) {
          if (std::ranges::count(candidate.fates, "visible") + std::ranges::count(candidate.fates, "blended") > 0) {
            showing.insert(fmt::format("triangle {} of object {}", candidate.triangle, candidate.object));
          }
        }
        const Words shaded = subjects_of(story, "interpolate");
        EXPECT_EQ(showing, std::set(shaded.begin(), shaded.end()));
      }
    }
  }
}

TEST(Explain, NormalsShortenByTheCosineOfHalfTheirAngle) {
  for (const auto& [degrees, length] : {std::pair{30, 0.9659}, {60, 0.8660}, {90, 0.7071}}) {
    const auto half = static_cast<float>(degrees * M_PI / 360);
    const Float3 left = {-std::sin(half), 0, std::cos(half)};
    const Float3 right = {std::sin(half), 0, std::cos(half)};
    Mesh mesh = wall();
    mesh.normals = {left, right, right, left};
    Renderer renderer(scene_of(mesh, {}));
    const Settings settings = with_flags(kSmallWall + "size=9x9 view=normal-length");
    EXPECT_NEAR(value_in(renderer.explain(settings, 4, 2), "normal-length").at(0), length, 5e-5);
    EXPECT_NEAR(renderer.render(settings).linear.at(4, 2).x, length, 5e-5);
  }
}

TEST(Explain, GivesEachTriangleItsFate) {
  Scene scene;
  add_object(scene, cover(0), {});
  add_object(scene, cover(-1), {});
  add_object(scene, triangle({3, -2, 0}, {-3, -2, 0}, {0, 4, 0}), {});
  add_object(scene, triangle({-1, -1, 0}, {0, 0, 0}, {1, 1, 0}), {});
  add_object(scene, cover(0.95F), {});
  add_object(scene, cover(-5), {});
  add_object(scene, triangle({-1, -1, 0}, {0.5F, -1, 0}, {-1, 0.5F, 0}), {});
  add_object(scene, triangle({-3, -2, -2.5F}, {3, -2, -2.5F}, {0, 1, 3}), {});
  add_object(scene, triangle({0.6F, 0.6F, 0}, {1, 0.6F, 0}, {1, 1, 0}), {});
  add_object(scene, cover(0.5F), {.alpha = 0.2F, .alpha_mode = AlphaMode::mask});
  add_object(scene, cover(-0.5F), {.alpha = 0.5F, .alpha_mode = AlphaMode::blend});
  add_object(scene, cover(0.5F), {.double_sided = true, .alpha = 0.5F, .alpha_mode = AlphaMode::blend});
  EXPECT_EQ(fates_of(Renderer(scene).explain(with_flags(kSmallWall + "near=0.1 far=4"), 4, 3)),
            Words({"visible", "behind", "back-facing", "no area", "clipped", "clipped", "outside edge 0", "clipped",
                   "masked", "behind", "blended"}));
}

TEST(Explain, ASampleOnASharedEdgeGoesToTheTriangleOnItsRight) {
  Renderer renderer(scene_of(wall(), {}));
  const Explanation story = renderer.explain(with_flags(kSmallWall), 4, 3);
  EXPECT_EQ(fates_of(story), Words({"visible", "fill rule on edge 2"}));
  EXPECT_EQ(value_in(story.candidates.at(1).values, "edge-2"), Numbers{0});
  // Of the four samples, the first and third lie above the diagonal.
  EXPECT_EQ(renderer.explain(with_flags(kSmallWall + "samples=4"), 4, 3).candidates.at(0).fates,
            Words({"outside edge 1", "visible", "outside edge 1", "visible"}));
}

TEST(Explain, FollowsAVertexThroughEachSpace) {
  Scene scene = scene_of(wall(), {.name = "paint"}, placed({0.25, 0, 0}, {0.5, 0.5, 1}));
  scene.nodes[0].name = "sign";
  scene.primitives[0].name = "board";
  const Candidate candidate =
      Renderer(scene).explain(with_flags(kSmallWall + "near=0.5 far=2.5"), 6, 5).candidates.at(0);
  EXPECT_EQ(Words({candidate.node, candidate.mesh, candidate.material}), Words({"sign", "board", "paint"}));
  EXPECT_EQ(value_in(candidate.values, "vertex-1-object"), Numbers({1, -1, 0}));
  EXPECT_EQ(value_in(candidate.values, "vertex-1-world"), Numbers({0.75, -0.5, 0}));
  EXPECT_EQ(value_in(candidate.values, "vertex-1-clip"), Numbers({0.75, -0.5, 0.75, 1}));
  EXPECT_EQ(value_in(candidate.values, "vertex-1-screen"), Numbers({7, 6, 0.75}));
  EXPECT_EQ(value_in(candidate.values, "area"), Numbers{8});
  // Half a pixel from an edge that is four long.
  EXPECT_EQ(value_in(candidate.values, "edge-0"), Numbers{128 * 1024});
  EXPECT_EQ(value_in(candidate.values, "screen-depth"), Numbers{0.75});
}

TEST(Explain, TellsMapsApartAndShowsTheirStoredBytes) {
  Material material;
  material.map(Map::base_color) = painted(2, 2, [](int, int) { return Rgba8{1, 128, 254, 255}; });
  material.map(Map::roughness) = painted(2, 2, [](int, int) { return grey(51); });
  Renderer renderer(scene_of(wall(), material));
  const Explanation story = renderer.explain(with_flags(kSmallWall), 6, 5);
  EXPECT_EQ(subjects_of(story, "texture"), Words{"base-color and roughness maps"});
  EXPECT_EQ(subjects_of(story, "texels"), Words({"base-color map", "roughness map"}));
  EXPECT_EQ(value_in(story, "texel-upper-left-srgb"), Numbers({1, 128, 254}));
  EXPECT_NEAR(value_in(story, "texel-upper-left").at(1), 0.21586, 2e-5);
  EXPECT_NEAR(renderer.render(with_flags(kSmallWall + "view=filtered:1")).linear.at(6, 5).z, 0.2, 1e-6);
  EXPECT_NEAR(value_in(renderer.explain(with_flags(kSmallWall + "filter=anisotropic"), 6, 5), "filtered").at(1),
              0.21586, 2e-5);
}

TEST(Explain, TellsTheLightOfTheFaceOrOfEachVertex) {
  Renderer renderer(scene_of(wall(), {}));
  const auto explain = [&](const std::string& shading) {
    return renderer.explain(with_flags(kSmallWall + "brdf=lambert shading=" + shading), 6, 5);
  };
  EXPECT_EQ(subjects_of(explain("flat"), "face"), Words{"triangle 0 of object 0"});
  EXPECT_EQ(subjects_of(explain("gouraud"), "light"), Words(3, "sun 0"));
  EXPECT_NEAR(value_in(explain("gouraud"), "diffuse-light").at(0), 1, 1e-6);
}

TEST(Views, AreExactlyTheValuesThatExplainNames) {
  Renderer renderer(everything());
  std::set<std::string> named = {"overdraw", "tile-time"};
  for (const char* more : {"env=white bloom=0.1 relief=parallax", "shading=gouraud filter=anisotropic"}) {
    for (int i = 0; i < 100; ++i) {
      for (const Stage& stage : renderer.explain(with_flags(kEverything + more), 8 + i % 10 * 5, i / 10 * 4).stages) {
        EXPECT_FALSE(stage.values.empty()) << stage.name;
        for (const NamedValue& value : stage.values) named.insert(value.name);
      }
    }
  }
  const std::string page(as_text(read_file(TESSERA_DOCS_DIR "/explain.md")));
  for (const ViewInfo& view : views_table()) {
    EXPECT_EQ(named.erase(std::string(view.name)), view.scale == ViewScale::picture ? 0U : 1U) << view.name;
    EXPECT_NE(page.find(fmt::format("| `{}` | {} |", view.name, view.help)), std::string::npos) << view.name;
  }
  EXPECT_EQ(named, std::set<std::string>{});
}

TEST(Views, HoldWhatExplainReportsOfTheLastFragment) {
  Renderer renderer(everything());
  for (const char* shading : {"phong", "gouraud"}) {
    Settings settings = with_flags(kEverything + "samples=1 bloom=0.1 size=14x8 shading=" + shading);
    for (const Vec2<int> pixel : {Vec2<int>{7, 5}, {8, 2}, {4, 5}, {0, 7}}) {
      Explanation story = renderer.explain(settings, pixel.x, pixel.y);
      const auto is_shaded = [](const Stage& stage) { return stage.name == "radiance"; };
      while (std::ranges::count_if(story.stages, is_shaded) > 1) story.stages.erase(story.stages.begin());
      for (const char* name :
           {"depth", "triangle-number", "uv", "filtered", "mip-level", "n-dot-l", "shadow", "radiance", "bytes"}) {
        settings.view = name;
        const Float4 raw = renderer.render(settings).linear.at(pixel.x, pixel.y);
        const Numbers told = value_in(story, name);
        SCOPED_TRACE(fmt::format("{}, {}, pixel {},{}", shading, name, pixel.x, pixel.y));
        EXPECT_EQ(raw.w, told.empty() ? 0 : 1);
        // Under Gouraud shading, a texture is read first at a vertex, and the view keeps to the pixel.
        if (!told.empty() &&
            (settings.shading == ShadingRate::phong || (settings.view != "filtered" && settings.view != "mip-level"))) {
          EXPECT_EQ(raw.x, told[0]);
        }
      }
    }
  }
}

TEST(Views, CountAndMeasureWithoutAntiAliasing) {
  Scene scene = scene_of(wall(-2), {});
  add_object(scene, triangle({-1, -1, 0}, {0.9F, -1, 0}, {-1, 0.7F, 0}), {});
  Renderer renderer(scene);
  const auto values_of = [&](const std::string& view) {
    const Settings settings = with_flags(kSmallWall + "samples=8 supersample=4 sun=0,3,4 view=" + view);
    std::set<float> values;
    for (const Float4& pixel : renderer.render(settings).linear.pixels) {
      values.insert(std::round(pixel.x * 1e4F) / 1e4F);
    }
    return values;
  };
  EXPECT_EQ(values_of("object-number"), std::set({0.0F, 1.0F}));
  EXPECT_EQ(values_of("depth"), std::set({1.0F, 3.0F}));
  EXPECT_EQ(values_of("overdraw"), std::set({1.0F, 2.0F}));
  EXPECT_EQ(values_of("n-dot-l"), std::set({1.0F}));
  EXPECT_EQ(values_of("n-dot-l:1"), std::set({0.8F}));
  EXPECT_GT(*values_of("tile-time").begin(), 0);
}

TEST(Views, WireframeShowsNeitherHiddenEdgesNorThoseOfClipping) {
  Scene scene = scene_of(wall(-1), {});
  add_object(scene, triangle({-1e6F, -0.5F, 0}, {1e6F, -0.5F, 0}, {0, 1e6F, 0}), {});
  Renderer renderer(scene);
  const ByteImage picture =
      renderer.render(with_flags(kSmallWall + "size=32x32 base-color=0 brdf=unlit view=wireframe")).bytes;
  for (int y = 0; y < 23; ++y) {
    for (int x = 0; x < 32; ++x) ASSERT_EQ(picture.at(x, y), grey(0)) << x << "," << y;
  }
  EXPECT_GT(picture.at(16, 23).x, 50);
  EXPECT_GT(picture.at(4, 27).x, 150);
}

TEST(Views, ALegendHidesNothingAndARegionIsACropWithoutIt) {
  Renderer renderer(scene_of(wall(), {}, placed({-0.9, -0.5, 0}, {0.8, 0.5, 1})));
  const std::string flags = kSmallWall + "size=320x180 view=";
  const Picture with_legend = renderer.render(with_flags(flags + "position-from-eye"));
  const ByteImage plain = renderer.render(with_flags(flags + "position-from-eye region=0,0,320,180")).bytes;
  EXPECT_NE(with_legend.bytes, plain);
  EXPECT_EQ(renderer.render(with_flags(flags + "position-from-eye legend=off")).bytes, plain);
  for (std::size_t i = 0; i < plain.pixels.size(); ++i) {
    ASSERT_TRUE(with_legend.linear.pixels[i].w == 0 || with_legend.bytes.pixels[i] == plain.pixels[i]);
  }
  for (const char* view : {"position-from-eye", "normal", "normal-arrows", "wireframe", "tiles"}) {
    const ByteImage whole = renderer.render(with_flags(fmt::format("{}{} region=0,0,320,180", flags, view))).bytes;
    const ByteImage crop = renderer.render(with_flags(fmt::format("{}{} region=140,80,30,30", flags, view))).bytes;
    for (int i = 0; i < 900; ++i) ASSERT_EQ(crop.pixels[i], whole.at(140 + i % 30, 80 + i / 30)) << view;
  }
  // The metallic of 0 and the background's lack of one look different.
  const ByteImage zero = renderer.render(with_flags(flags + "metallic")).bytes;
  EXPECT_NE(zero.at(50, 150), zero.at(160, 20));
}

TEST(Views, ABadNameIsRefused) {
  Renderer renderer(scene_of(wall(), {}));
  const auto refused = [&](const std::string& view, const char* words) {
    return refuses<SettingError>([&] { renderer.render(with_flags("env=missing.hdr view=" + view)); }, words);
  };
  EXPECT_TRUE(refused("normal_lenght", "'normal-length'"));
  EXPECT_TRUE(refused("n-dot-l:key", "whole number"));
  EXPECT_TRUE(refused("shaded:1", "no number"));
}

TEST(Labels, TextStaysInItsBoxAndALineHasItsArea) {
  ByteImage image(80, 40, grey(0));
  draw_text(image, "Ågπ", {10, 10}, 20, grey(255));
  int inside = 0;
  for (int i = 0; i < 80 * 40; ++i) {
    const bool in_box = i % 80 >= 10 && i % 80 < 10 + text_width("Ågπ", 20) && i / 80 >= 10 && i / 80 < 30;
    ASSERT_TRUE(in_box || image.pixels[i] == grey(0)) << i % 80 << "," << i / 80;
    inside += image.pixels[i].x > 128 ? 1 : 0;
  }
  EXPECT_GT(inside, 60);
  EXPECT_EQ(text_width("\xE2\x82", 20), text_width("\uFFFD", 20));

  image = ByteImage(80, 40, grey(0));
  draw_line(image, {-20, -4.7F}, {100, 45.3F}, grey(255), 2);
  double area = 0;
  for (const Rgba8& pixel : image.pixels) area += pixel.x / 255.0;
  EXPECT_NEAR(area, 2 * 80 * 13 / 12.0, 1);
}

}  // namespace
}  // namespace tessera::test
