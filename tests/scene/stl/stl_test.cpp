#include <bit>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

#include "refusal.hpp"
#include "scene/mesh_measures.hpp"
#include "scene/model_bytes.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

const std::string kFacetText =
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 2 0\nendloop\nendfacet\n";
const std::string kSolidText = "solid part\n" + kFacetText + "endsolid part\n";
const std::vector<Float3> kFacetCorners = {{0, 0, 0}, {1.5F, 0, 0}, {0, 2, 0}};

Scene load_stl(const std::string& contents) {
  return load_scene("part.stl", {.memory = {{"part.stl", as_file(contents)}}});
}
Mesh stl_mesh(const std::string& contents) { return *load_stl(contents).primitives.at(0).mesh; }

testing::AssertionResult stl_refused(const std::string& contents, std::string_view words) {
  return refuses<DataError>([&] { load_stl(contents); }, words);
}

/// The same facet, once with each of these spare bits.
std::string binary_stl(std::string title, const std::vector<std::uint16_t>& spare_bits = {0},
                       std::endian order = std::endian::little) {
  title.resize(80, ' ');
  std::string contents = title + packed(order, static_cast<std::uint32_t>(spare_bits.size()));
  for (const std::uint16_t bits : spare_bits) {
    contents += packed(order, 0.0F, 0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 1.5F, 0.0F, 0.0F, 0.0F, 2.0F, 0.0F, bits);
  }
  return contents;
}

TEST(Stl, GivesTheSameMeshHoweverItIsSaved) {
  for (const std::string& contents :
       {kSolidText, "\xEF\xBB\xBF" + kSolidText, replaced(kSolidText, "\n", "\r\n"), replaced(kSolidText, "\n", "\r"),
        replaced(kSolidText, " ", " \t"), replaced(kSolidText, "vertex", "VERTEX"), replaced(kSolidText, "end", "end "),
        replaced(kSolidText, "1.5", "+1,5E+000"), replaced(kSolidText, "part", "C:\\parts\\"), kSolidText + "\x1A",
        "solid\n" + replaced(kFacetText, "\n", " ") + "endsolid", binary_stl("exported"), binary_stl("solid part\n"),
        binary_stl("solid", {0x2020}), binary_stl("", {0}, std::endian::big)}) {
    const Scene scene = load_stl(contents);
    EXPECT_EQ(scene.primitives.at(0).mesh->positions, kFacetCorners) << contents;
    EXPECT_TRUE(scene.primitives.at(0).mesh->colors.empty()) << contents;
    EXPECT_EQ(scene.warnings, std::vector<std::string>()) << contents;
  }
  const ScratchFolder folder;
  EXPECT_EQ(load_scene(folder.write("PART.STL", kSolidText)).primitives.at(0).mesh->positions, kFacetCorners);
}

TEST(Stl, KeepsEachSolidWithItsName) {
  const Scene scene = load_stl(kSolidText + "solid empty\nendsolid\n" + replaced(kSolidText, "part", "end cap"));
  ASSERT_EQ(scene.primitives.size(), 2U);
  EXPECT_EQ(scene.primitives[1].name, "end cap");
}

TEST(Stl, IsFacetedWhateverItsNormalsSay) {
  const Scene scene = load_stl("solid\n" + kFacetText + replaced(kFacetText, "0 2 0", "0 -4 3") + "endsolid\n");
  const Mesh mesh = complete_mesh(*scene.primitives.at(0).mesh, scene.primitives[0].smoothing, {}, {});
  EXPECT_EQ(mesh.normals.at(mesh.indices[0]), (Float3{0, 0, 1}));
  EXPECT_NEAR(degrees_between(xyz(mesh.normals.at(mesh.indices[3])), {0, -3, -4}), 0, 1e-4);
}

TEST(Stl, FillsALoopOfMoreThanThreeVertices) {
  EXPECT_EQ(area_of(stl_mesh(replaced(kSolidText, "vertex 0 2", "vertex 0.5 0.5 0\nvertex 0 2"))), 0.875);
}

TEST(Stl, KeepsMillimetersAtMapCoordinates) {
  const Scene scene = load_stl(replaced(replaced(kSolidText, "vertex 0", "vertex 612000.001"), "1.5", "612001"));
  const glm::dvec4 world = scene.nodes.at(0).transform * glm::dvec4(corner_position(*scene.primitives[0].mesh, 0), 1);
  EXPECT_NEAR(world.x, 612000.001, 1e-7);
}

TEST(Stl, ReadsBothConventionsOfColor) {
  constexpr Float4 kRed = {1, 0, 0, 1};
  constexpr Float4 kGreen = {0, 1, 0, 1};
  constexpr Float4 kBlue = {0, 0, 1, 1};
  const Mesh viscam = stl_mesh(binary_stl("", {0x801F, 0xFC00, 0x8200, 0x001F}));
  EXPECT_EQ(viscam.colors.at(2), kBlue);
  EXPECT_EQ(viscam.colors.at(3), kRed);
  EXPECT_NEAR(viscam.colors.at(6).y, 0.2293, 0.002);  // 16 / 31 in sRGB.
  EXPECT_NEAR(viscam.colors.at(9).x, 0.5, 0.005);

  const std::string green_title("COLOR=\x00\xFF\x00\xFF", 10);
  const Mesh magics = stl_mesh(binary_stl(green_title, {0x001F, 0x7C00, 0x801F}));
  EXPECT_EQ(magics.colors.at(0), kRed);
  EXPECT_EQ(magics.colors.at(3), kBlue);
  EXPECT_EQ(magics.colors.at(6), kGreen);
  EXPECT_EQ(stl_mesh(binary_stl(green_title, {0, 0})).colors.at(0), kGreen);
  EXPECT_EQ(stl_mesh(binary_stl(green_title, {0x801F, 0xFC00})).colors.at(0), kRed);
}

TEST(Stl, WarnsOfHarmlessFaults) {
  const std::string nan = packed(std::endian::little, std::numeric_limits<float>::quiet_NaN());
  EXPECT_TRUE(warns(load_stl(replaced(kSolidText, "0 0 1", "-1.#IND00 nan 0")), "part.stl:4: a normal"));
  EXPECT_TRUE(warns(load_stl(replaced(kSolidText, " normal 0 0 1", "")), "a normal is missing"));
  EXPECT_TRUE(warns(load_stl(binary_stl("").replace(84, 4, nan)), "facet 0: a normal"));
  EXPECT_TRUE(warns(load_stl("solid\n" + kFacetText), "'endsolid'"));
  EXPECT_TRUE(warns(load_stl(binary_stl("solid") + "end"), "3 bytes after"));
  EXPECT_TRUE(warns(load_stl(binary_stl("").replace(80, 4, 4, '\0')), "1 follow"));
}

TEST(Stl, RefusesDamagedGeometry) {
  const std::string infinity = packed(std::endian::little, std::numeric_limits<float>::infinity());
  EXPECT_TRUE(stl_refused(replaced(kSolidText, "1.5", "nan"), "part.stl:5: 'nan'"));
  EXPECT_TRUE(stl_refused(replaced(kSolidText, "vertex 0 2 0\n", ""), "only 2 vertices"));
  EXPECT_TRUE(stl_refused(kSolidText.substr(0, kSolidText.find("endloop")), "cut off"));
  EXPECT_TRUE(stl_refused(binary_stl("solid", {0, 0}).substr(0, 150), "counts 2 facets, but it has room for 1"));
  EXPECT_TRUE(stl_refused(binary_stl("").replace(80, 4, 4, '\xFF'), "counts 4294967295"));
  EXPECT_TRUE(stl_refused(binary_stl("").replace(100, 4, infinity), "facet 0: a corner"));
  EXPECT_TRUE(stl_refused(binary_stl("", {}), "no facets"));
  EXPECT_TRUE(stl_refused("", "no facets"));
  EXPECT_TRUE(stl_refused("<html>\n", "'<html>'"));
  EXPECT_TRUE(stl_refused(std::string("\xFF\xFEs\0o\0", 6), "UTF-16"));
}

}  // namespace
}  // namespace tessera::test
