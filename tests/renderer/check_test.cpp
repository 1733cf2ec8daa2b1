#include <cmath>
#include <cstdlib>
#include <numbers>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/exact_double.hpp>
#include <tessera/renderer/check.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/load.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

/// Such as "warning winding, note dark-metal".
std::string found_in(const Scene& scene, const std::string& flags = "") {
  std::string text;
  for (const Finding& finding : check_scene(scene, with_flags(flags))) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", severity_name(finding.severity), finding.check);
  }
  return text;
}

Material matte_grey() { return {.name = "grey", .base_color = {0.5F, 0.5F, 0.5F}}; }
Scene tile(const Material& material = matte_grey()) { return scene_of(wall(), material); }

/// The normal of the height field sin(4 pi u) sin(4 pi v) / 20, with y up the picture.
glm::dvec3 hill_normal(double u, double v) {
  constexpr double kWaves = 4 * std::numbers::pi;
  return glm::normalize(glm::dvec3(-std::cos(kWaves * u) * std::sin(kWaves * v),
                                   std::sin(kWaves * u) * std::cos(kWaves * v), 20 / kWaves));
}

/// `change` alters the stored texel.
Material hills(const std::function<glm::dvec3(const glm::dvec3&)>& change = std::identity()) {
  return wearing(Map::normal,
                 painted_map(64, [&](double u, double v) { return change(0.5 + 0.5 * hill_normal(u, v)); }),
                 matte_grey());
}

TEST(Check, FindsPartialMetalOnlyOverLargeAreas) {
  EXPECT_EQ(found_in(tile(), "metallic=0.5"), "warning partial-metal");
  EXPECT_EQ(found_in(tile(), "metallic=1"), "");
  Material edged =
      wearing(Map::metallic, painted_map(64, [](double u, double) { return glm::dvec3(10 * u - 4.5); }), matte_grey());
  edged.metallic = 1;
  EXPECT_EQ(found_in(tile(edged)), "");
}

TEST(Check, ReadsOnlyTheTexelsThatAMeshUses) {
  Material atlas = wearing(
      Map::metallic, painted_map(64, [](double u, double) { return glm::dvec3(u < 0.25 ? 0 : 0.5); }), matte_grey());
  atlas.metallic = 1;
  EXPECT_EQ(found_in(tile(atlas)), "warning partial-metal");
  atlas.map(Map::metallic).transform.u_row[0] = 0.25F;
  EXPECT_EQ(found_in(tile(atlas)), "");
}

TEST(Check, FindsAlbedoOutOfRange) {
  EXPECT_EQ(found_in(tile(), "base-color=0.005"), "warning dark-albedo");
  EXPECT_EQ(found_in(tile(), "base-color=0.025"), "note dark-albedo");
  EXPECT_EQ(found_in(tile(), "base-color=0.99"), "warning bright-albedo");
  EXPECT_EQ(found_in(tile({})), "note bright-albedo");
  EXPECT_EQ(found_in(tile(), "base-color=0.05 metallic=1"), "note dark-metal");
  for (const char* flags : {"base-color=0.05", "base-color=0.85", "base-color=0.8,0,0", "metal=silver"}) {
    EXPECT_EQ(found_in(tile(), flags), "") << flags;
  }
  EXPECT_EQ(found_in(tile({.workflow = Workflow::unlit})), "");
}

TEST(Check, GuessesAtBakedLight) {
  const TextureMap lit_hills =
      painted_map(64, [](double u, double v) { return glm::dvec3(0.7 + 0.4 * hill_normal(u, v).y); });
  const TextureMap lit_ball = painted_map(64, [](double, double v) { return glm::dvec3(0.9 - 0.5 * v); });
  const TextureMap stripes = painted_map(64, [](double u, double) { return glm::dvec3(0.7 + 0.2 * std::sin(60 * u)); });
  EXPECT_EQ(found_in(tile(wearing(Map::base_color, lit_hills, hills()))), "warning baked-light");
  EXPECT_EQ(found_in(tile(wearing(Map::base_color, stripes, hills()))), "");
  EXPECT_EQ(found_in(scene_of(make_sphere(16, 8), wearing(Map::base_color, lit_ball))), "warning baked-light");
  EXPECT_EQ(found_in(scene_of(make_sphere(16, 8), wearing(Map::base_color, stripes))), "");
  EXPECT_EQ(found_in(tile(wearing(Map::occlusion, stripes, wearing(Map::base_color, stripes)))), "note baked-light");
}

TEST(Check, FindsWronglyEncodedMaps) {
  EXPECT_EQ(found_in(tile(hills())), "");
  for (const auto curve : {exact::linear_to_srgb, exact::srgb_to_linear}) {
    const auto convert = [&](const glm::dvec3& c) { return glm::dvec3(curve(c.x), curve(c.y), curve(c.z)); };
    EXPECT_EQ(found_in(tile(hills(convert))), "warning map-encoding");
  }
  EXPECT_EQ(found_in(tile(wearing(Map::base_color, hills().map(Map::normal)))), "warning map-encoding");
}

TEST(Check, FindsNormalsThatAreNotUnitVectors) {
  EXPECT_EQ(found_in(tile(hills([](const glm::dvec3& c) { return 0.25 + c / 2.0; }))), "warning normal-length");
  EXPECT_EQ(found_in(tile(hills([](const glm::dvec3& c) { return glm::dvec3(c.x); }))), "warning normal-length");
  EXPECT_EQ(found_in(tile(hills([](const glm::dvec3& c) { return glm::dvec3(c.x, c.y, 0); }))),
            "warning normal-length");
}

TEST(Check, FindsFlippedGreen) {
  const Scene direct_x = tile(hills([](const glm::dvec3& c) { return glm::dvec3(c.x, 1 - c.y, c.z); }));
  EXPECT_EQ(found_in(direct_x), "warning normal-green");
  EXPECT_EQ(found_in(direct_x, "normal-green=down"), "");
  EXPECT_EQ(found_in(tile(hills()), "normal-green=down"), "warning normal-green");
  EXPECT_EQ(found_in(tile(hills([](const glm::dvec3&) { return glm::dvec3(0.5, 0.5, 1); }))), "");
}

TEST(Check, OnlyNotesAFlippedPatch) {
  const TextureMap patched = painted_map(
      64, [](double u, double v) { return 0.5 + 0.5 * hill_normal(u, v) * glm::dvec3(1, u < 0.5 ? -1 : 1, 1); });
  EXPECT_EQ(found_in(tile(wearing(Map::normal, patched, matte_grey()))), "note normal-green");
}

TEST(Check, FindsImpossibleSpecularAndGlossiness) {
  const auto found_with = [](float diffuse, float specular) {
    return found_in(tile({.workflow = Workflow::specular_glossiness,
                          .base_color = {diffuse, diffuse, diffuse},
                          .specular_color = {specular, specular, specular}}));
  };
  EXPECT_EQ(found_with(0.8F, 0.8F), "warning impossible-specular");
  EXPECT_EQ(found_with(0.8F, 0), "note impossible-specular");
  EXPECT_EQ(found_with(0.8F, 0.04F), "");
  EXPECT_EQ(found_with(0, 0.9F), "");
}

TEST(Check, FindsMetalWithNothingToMirror) {
  EXPECT_EQ(found_in(tile(), "metal=gold sun=0,0,1"), "warning no-environment");
  EXPECT_EQ(found_in(tile(), "metal=gold env=none"), "warning no-environment");
  EXPECT_EQ(found_in(tile(), "metal=gold sun=0,0,1 env=sky"), "");
  EXPECT_EQ(found_in(tile(), "sun=0,0,1"), "");
}

TEST(Check, TellsASplitSeamFromHardEdges) {
  const Scene ball = scene_of(make_sphere(16, 8), matte_grey());
  EXPECT_EQ(found_in(ball, "normals=smooth weld=off"), "warning seam-normals");
  EXPECT_EQ(found_in(ball, "normals=smooth"), "");
  EXPECT_EQ(found_in(ball, "normals=flat"), "");
  EXPECT_EQ(found_in(scene_of(make_cube(2), matte_grey())), "");
}

TEST(Check, FindsInvertedWinding) {
  Mesh cube = make_cube(1);
  std::ranges::reverse(cube.indices);
  EXPECT_EQ(found_in(scene_of(cube, matte_grey())), "warning winding");
  cube.normals.clear();
  EXPECT_EQ(found_in(scene_of(cube, matte_grey())), "warning winding");
  std::reverse(cube.indices.begin() + 6, cube.indices.end());
  EXPECT_EQ(found_in(scene_of(cube, matte_grey())), "warning winding");

  Scene mirrored = scene_of(make_cube(1), matte_grey());
  mirrored.nodes[0].transform[0][0] = -1;
  EXPECT_EQ(found_in(mirrored), "");
}

void expect_only_notes(const std::string& source) {
  for (const Finding& finding : check_scene(load_scene(source))) {
    EXPECT_EQ(finding.severity, Severity::note) << source << ": " << finding.material << ": " << finding.evidence;
  }
}

TEST(Check, PassesTheBuiltInScenes) {
  for (const std::string& name : builtin_scene_names()) expect_only_notes(name);
}

TEST(Check, PassesWellMadeModels) {
  const char* shared = std::getenv("TESSERA_SHARED");
  if (shared == nullptr) GTEST_SKIP() << "TESSERA_SHARED is not set";
  for (const char* name : {"DamagedHelmet", "FlightHelmet", "ToyCar", "LightsPunctualLamp", "CesiumMan", "Duck"}) {
    expect_only_notes(fmt::format("{0}/assets/gltf/{1}/glTF/{1}.gltf", shared, name));
  }
}

}  // namespace
}  // namespace tessera::test
