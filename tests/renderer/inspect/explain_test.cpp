#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/labels.hpp>
#include <tessera/renderer/inspect/color_scale.hpp>
#include <tessera/renderer/views.hpp>

#include "random.hpp"
#include "refusal.hpp"
#include "renderer/inspect/every_stage.hpp"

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

Mesh cover(float z) { return triangle({-3, -2, z}, {3, -2, z}, {0, 4, z}); }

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

TEST(Explain, GivesTheCoordinatesOfATextbooksMatrices) {
  Renderer renderer(scene_of(wall(), {}, placed({0.25, 0, 0}, {2, 2, 1})));
  const glm::dmat4 view = glm::lookAt(glm::dvec3(1, 2, 2), glm::dvec3(0), glm::dvec3(0, 1, 0));
  const std::pair<const char*, glm::dmat4> cameras[] = {
      {"far=9", glm::perspective(M_PI / 2, 2.0, 0.5, 9.0)},
      {"", glm::infinitePerspective(M_PI / 2, 2.0, 0.5)},
      {"far=9 lens-shift=0.125,0.25", glm::frustum(-0.75, 1.25, -0.25, 0.75, 0.5, 9.0)},
      {"far=9 lens-shift=0.125,0 projection=orthographic", glm::ortho(-4.5, 7.5, -3.0, 3.0, 0.5, 9.0)}};
  for (const auto& [more, projection] : cameras) {
    const Explanation story = renderer.explain(
        with_flags(fmt::format("size=16x8 env=none eye=1,2,2 target=0,0,0 fov=90 near=0.5 {}", more)), 7, 5);
    const glm::dvec4 seen = view * glm::dvec4(-1.75, -2, 0, 1);
    const std::vector<NamedValue>& values = story.candidates.at(0).values;
    for (int i = 0; i < 4; ++i) {
      EXPECT_NEAR(value_in(values, "vertex-0-view").at(i % 3), seen[i % 3], 1e-9) << more;
      EXPECT_NEAR(value_in(values, "vertex-0-gl-clip").at(i), (projection * seen)[i], 1e-9) << more;
      EXPECT_LT(glm::distance(story.camera.projection[i], projection[i]), 1e-9) << more;
    }
  }
}

TEST(Explain, LeadsWithTheAnswerAndFoldsTheLosers) {
  Scene scene;
  for (int i = 1; i <= 30; ++i) add_object(scene, cover(static_cast<float>(-i)), {});
  add_object(scene, triangle({3, -2, 0}, {-3, -2, 0}, {0, 4, 0}), {});
  add_object(scene, cover(0), {.workflow = Workflow::unlit, .base_color = {1, 0, 0}});
  const Explanation story = Renderer(scene).explain(with_flags(kSmallWall + "tonemap=none"), 4, 3);
  const std::string text = explanation_text(story);
  EXPECT_TRUE(text.starts_with("Pixel 4,3 is RGBA 255 0 0 255. It shows:\nTriangle 0 of object 31: visible\n")) << text;
  EXPECT_NE(text.find("0 of object 7; and 22 more\n  back-facing   0 of object 30\n"), std::string::npos) << text;
  EXPECT_EQ(text.find("vertex-0-world"), text.rfind("vertex-0-world"));
  EXPECT_NE(explanation_text(story, Telling::all).find("Triangle 0 of object 29: behind"), std::string::npos);
  EXPECT_NE(explanation_text(Renderer(Scene()).explain(with_flags(kSmallWall), 0, 0)).find(":\nThe background\n"),
            std::string::npos);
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
  Scene scene = everything();
  scene.materials[0].iridescence = 1;
  scene.materials[1].diffuse_transmission = 0.5F;
  scene.materials[2].dispersion = 1;
  Renderer renderer(scene);
  std::set<std::string> named = {"overdraw", "tile-time", "shadow-map", "depth-lift"};
  for (int k = 0; k < 8; ++k) named.insert(fmt::format("clipped-{}-screen", k));
  for (const char* more :
       {"env=white bloom=0.1 relief=parallax", "shading=gouraud filter=anisotropic mask-coverage=on",
        "indirect=traced rays=1 relief=relief-mapping", "indirect=traced rays=1 bake=radiosity bake-size=2"}) {
    for (int i = 0; i < 100; ++i) {
      const Explanation story = renderer.explain(with_flags(kEverything + more), 8 + i % 10 * 5, i / 10 * 4);
      for (const Candidate& candidate : story.candidates) {
        for (const NamedValue& value : candidate.values) named.insert(value.name);
      }
      for (const Stage& stage : story.stages) {
        EXPECT_FALSE(stage.values.empty()) << stage.name;
        for (const NamedValue& value : stage.values) named.insert(value.name);
      }
    }
  }
  for (const Stage& stage : renderer.explain(with_flags(kEverything + "taa=on frame=1"), 0, 0).stages) {
    for (const NamedValue& value : stage.values) named.insert(value.name);
  }
  const std::string page(as_text(read_file(TESSERA_DOCS_DIR "/explain.md")));
  for (const ViewInfo& view : views_table()) {
    EXPECT_EQ(named.erase(std::string(view.name)), view.scale == ViewScale::picture ? 0U : 1U) << view.name;
    std::string row(view.name);
    if (const std::size_t k = row.find_first_of("01234567"); k != std::string::npos && row[k - 1] == '-') row[k] = 'K';
    EXPECT_NE(page.find(fmt::format("| `{}` | {} |", row, view.help)), std::string::npos) << view.name;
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
        // Under Gouraud shading, the story tells these first of a vertex, and a view is of the pixel.
        const bool is_of_a_vertex = std::set<std::string>{"filtered", "mip-level", "n-dot-l", "shadow"}.contains(name);
        if (!told.empty() && (settings.shading == ShadingRate::phong || !is_of_a_vertex)) {
          EXPECT_EQ(raw.x, told[0]);
        }
      }
    }
  }
}

TEST(Views, HoldWhatExplainReportsOfTheVisibleTriangle) {
  Renderer renderer(everything());
  Settings settings = with_flags(kEverything + "samples=1 size=14x8");
  // On a wall, and on the clipped floor.
  for (const Vec2<int> pixel : {Vec2<int>{8, 2}, {0, 7}}) {
    const Explanation story = renderer.explain(settings, pixel.x, pixel.y);
    const auto winner = std::ranges::find(story.candidates, Words{"visible"}, &Candidate::fates);
    ASSERT_NE(winner, story.candidates.end());
    for (const auto& [name, numbers] : winner->values) {
      settings.view = name;
      const Float4 raw = renderer.render(settings).linear.at(pixel.x, pixel.y);
      EXPECT_EQ(raw.x, static_cast<float>(numbers.at(0))) << name;
      EXPECT_EQ(raw.z, static_cast<float>(numbers.at(2 % numbers.size()))) << name;
    }
  }
}

TEST(Views, UnderGouraudShadingBlendTheValuesOfTheVertices) {
  Mesh mesh = wall();
  mesh.normals = {{0, 0, 1}, {0.8F, 0, 0.6F}, {0.8F, 0, 0.6F}, {0, 0, 1}};
  Renderer renderer(scene_of(mesh, {}));
  const FloatImage cosines = renderer.render(with_flags(kSmallWall + "shading=gouraud view=n-dot-l")).linear;
  for (int x = 0; x < 8; ++x) EXPECT_NEAR(cosines.at(x, 3).x, 1 - 0.4 * (x + 0.5) / 8, 1e-6) << x;
}

TEST(Views, TellTheBackgroundFromNumberZeroWithoutAlpha) {
  Renderer renderer(scene_of(triangle({-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}), {}));
  for (const char* view : {"view=triangle-number", "view=object-number"}) {
    const FloatImage numbers = renderer.render(with_flags(kSmallWall + view)).linear;
    EXPECT_EQ(numbers.at(0, 7), (Float4{0, 0, 0, 1}));
    EXPECT_EQ(numbers.at(7, 0), (Float4{-1, -1, -1, 0}));
  }
}

TEST(Views, AShadowMapIsTheSceneAsTheLightSeesIt) {
  Scene scene = scene_of(wall(), {});
  add_object(scene, wall(0.5F), {}, placed({0.5, 0.5, 0}, {0.4, 0.4, 1}));
  Renderer renderer(scene);
  const std::string flags = "size=96x64 env=none eye=0,0,30 target=0,0,0 sun=0,0,1 shadow-size=64 view=shadow-map";
  const FloatImage map = renderer.render(with_flags(flags)).linear;
  // The map has a margin of 7 texels. Its depth runs from the farthest caster, at 0, to the nearest.
  EXPECT_NEAR(map.at(16 + 44, 20).x, 1, 0.02);
  EXPECT_NEAR(map.at(16 + 20, 44).x, 0, 0.02);
  EXPECT_EQ(map.at(16 + 7, 44).w, 1);
  EXPECT_EQ(map.at(16 + 6, 44).w, 0);
  EXPECT_EQ(renderer.render(with_flags(flags + ":1")).linear, FloatImage(96, 64));
}

TEST(Shadows, WithoutBiasHaveAcneAndWithTooMuchComeLoose) {
  // A card stands on the wall, along x = 0, and the sun throws its shadow to the left.
  Scene scene = scene_of(wall(), {});
  add_object(scene, triangle({0, -1, 0}, {0, 1, 0}, {0, 0, 1.5F}), {});
  Renderer renderer(scene);
  const auto light_at = [&](const std::string& bias, int x) {
    const std::string flags = kFacingWall + "size=32x32 sun=1,0,1 shadow-size=256 view=shadow shadow-bias=" + bias;
    return renderer.render(with_flags(flags)).linear.at(x, 16).x;
  };
  EXPECT_EQ(light_at("1", 24), 1);
  EXPECT_EQ(light_at("1", 14), 0);
  EXPECT_LT(light_at("0", 24), 0.9);
  EXPECT_EQ(light_at("20", 14), 1);
  EXPECT_EQ(light_at("20", 8), 0);
}

TEST(Views, ALegendSaysWhenItsScaleIsNotLinear) {
  const FloatImage values(1, 1, {1, 1, 1, 1});
  for (const ViewInfo& view : views_table()) {
    if (view.scale == ViewScale::picture || view.scale == ViewScale::count) continue;
    const ColorScale scale(view, values);
    const bool is_even = std::abs(scale.value_at(0) + scale.value_at(1) - 2 * scale.value_at(0.5F)) < 1e-4;
    EXPECT_EQ(scale.nonlinearity().empty(), is_even && view.scale != ViewScale::repeating) << view.name;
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
