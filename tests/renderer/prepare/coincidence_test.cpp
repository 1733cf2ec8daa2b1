#include <algorithm>
#include <cmath>
#include <string>

#include <gtest/gtest.h>

#include <tessera/renderer/prepare/coincidence.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

constexpr Float4 kRed = {1, 0, 0, 1};
constexpr Float4 kGreen = {0, 1, 0, 1};

Material paint(const Float4& color, AlphaMode mode = AlphaMode::opaque) {
  return {.workflow = Workflow::unlit, .double_sided = true, .base_color = xyz(color), .alpha_mode = mode};
}

glm::dmat4 shrunk(double scale) { return placed(glm::dvec3(0), glm::dvec3(scale)); }

/// Each of these views shows only the middle of a wall, from the front if `side` is 1 and from behind if it is -1.
void expect_only(const Scene& scene, const Float4& color, int side = 1) {
  Renderer renderer(scene);
  for (const std::string eye : {"1.5,1,", "-2.5,0.3,", "0,0,"}) {
    for (const char* projection : {"perspective", "orthographic"}) {
      const std::string flags =
          "target=0,0,0 fov=5 samples=4 eye=" + eye + std::to_string(2 * side) + " projection=" + projection;
      const FloatImage image = draw(renderer, flags);
      EXPECT_EQ(std::count(image.pixels.begin(), image.pixels.end(), color), 33 * 33) << flags;
    }
  }
}

TEST(Coincidence, ADecalShowsWholeWhicheverComesFirst) {
  for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}) {
    Scene after = scene_of(wall(), paint(kRed));
    add_object(after, wall(), paint(kGreen, mode), shrunk(0.71));
    expect_only(after, kGreen);

    Scene before = scene_of(wall(), paint(kGreen, mode), shrunk(0.71));
    add_object(before, wall(), paint(kRed));
    expect_only(before, kGreen);
  }
}

TEST(Coincidence, ADecalOnADecalShowsWhole) {
  Scene scene = scene_of(wall(), paint(kRed));
  add_object(scene, wall(), paint(kGreen), shrunk(0.61));
  add_object(scene, wall(), paint({0, 0, 1, 1}), shrunk(0.83));
  expect_only(scene, kGreen);
}

TEST(Coincidence, ADecalStaysBehindWhatIsJustBeforeIt) {
  Scene scene = scene_of(wall(), paint(kRed));
  add_object(scene, wall(), paint(kRed), shrunk(0.71));
  add_object(scene, wall(0.002F), paint(kGreen));
  expect_only(scene, kGreen);
}

TEST(Coincidence, OfFacesBackToBackTheOneThatFacesTheEyeWins) {
  Mesh turned = wall();
  // The other diagonal, as a reversed quad is cut.
  turned.indices = {3, 2, 1, 3, 1, 0};
  Scene scene = scene_of(turned, paint(kRed));
  add_object(scene, wall(), paint(kGreen));
  expect_only(scene, kGreen);
  expect_only(scene, kRed, -1);

  Mesh both = wall();
  for (const std::uint32_t corner : turned.indices) both.indices.push_back(corner + 4);
  both.positions.insert(both.positions.end(), turned.positions.begin(), turned.positions.end());
  both.normals = {};
  both.uv_sets = {};
  both.colors = {kGreen, kGreen, kGreen, kGreen, kRed, kRed, kRed, kRed};
  expect_only(scene_of(both, paint({1, 1, 1, 1})), kGreen);
  expect_only(scene_of(both, paint({1, 1, 1, 1})), kRed, -1);
}

TEST(Coincidence, ALineInAFaceIsAsWideAsOneAlone) {
  const Mesh line = {.topology = Topology::lines, .indices = {0, 1}, .positions = {{0.1F, -0.9F, 0}, {-0.1F, 0.9F, 0}}};
  Scene scene = scene_of(line, paint(kGreen));
  const auto green_pixels = [&](const std::string& projection) {
    const FloatImage image = draw(scene, "eye=3,0.5,2 target=0,0,0 line-width=4 projection=" + projection);
    return std::count(image.pixels.begin(), image.pixels.end(), kGreen);
  };
  const auto alone = std::pair(green_pixels("perspective"), green_pixels("orthographic"));
  ASSERT_GT(alone.first, 40);
  add_object(scene, wall(), paint(kRed));
  EXPECT_EQ(std::pair(green_pixels("perspective"), green_pixels("orthographic")), alone);
}

TEST(Coincidence, ABoxOnAFloorIsLeftAlone) {
  Scene scene = scene_of(make_plane(1), {}, shrunk(4));
  Box box;
  for (const Float3& position : make_cube(1).positions) box.add(to_double(position));
  add_object(scene, make_cube(1), {}, translation({0, -box.low.y, 0}));
  PreparedScene prepared(scene);
  prepared.update({});
  Coincidence coincidence;
  coincidence.update(prepared, Culling::automatic);
  EXPECT_TRUE(coincidence.standings().empty());
}

TEST(Coincidence, ExplainTellsTheLift) {
  Scene scene = scene_of(wall(), paint(kRed));
  add_object(scene, wall(), paint(kGreen), shrunk(0.71));
  Renderer renderer(scene);
  for (const Candidate& candidate :
       renderer.explain(with_flags("size=33x33 env=none" + kFacingWall), 19, 17).candidates) {
    const auto is_lift = [](const NamedValue& value) { return value.name == "depth-lift"; };
    EXPECT_EQ(std::count_if(candidate.values.begin(), candidate.values.end(), is_lift), candidate.object);
  }
}

}  // namespace
}  // namespace tessera::test
