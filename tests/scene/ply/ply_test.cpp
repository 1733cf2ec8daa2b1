#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/load.hpp>

#include "refusal.hpp"
#include "scene/mesh_measures.hpp"
#include "scene/model_bytes.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

const std::string kIndexList = "property list uchar int vertex_indices\n";
const std::string kRgbBytes = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const std::string kNormalFloats = "property float nx\nproperty float ny\nproperty float nz\n";
constexpr Float4 kPureRed = {1, 0, 0, 1};
constexpr Float4 kPureBlue = {0, 0, 1, 1};

/// The corners of a unit square, each followed by `vertex_values`, and then `rows`.
std::string square_ply(const std::string& more_header, const std::string& rows, const std::string& vertex_values = "") {
  return fmt::format(
      "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n{0}end_header\n"
      "0 0 0 {1}\n1 0 0 {1}\n1 1 0 {1}\n0 1 0 {1}\n{2}",
      more_header, vertex_values, rows);
}

std::string faces_header(int count) { return fmt::format("element face {}\n{}", count, kIndexList); }

/// a.png is one texel wide, and b.png two.
Scene load_ply(const std::string& contents) {
  const std::string a = encode_png(ByteImage(1, 1), "a");
  const std::string b = encode_png(ByteImage(2, 1), "b");
  return load_scene("scan.ply",
                    {.memory = {{"scan.ply", as_file(contents)}, {"a.png", as_file(a)}, {"b.png", as_file(b)}}});
}

Mesh ply_mesh(const std::string& contents) { return *load_ply(contents).primitives.at(0).mesh; }

testing::AssertionResult ply_refused(const std::string& contents, std::string_view words) {
  return refuses<DataError>([&] { load_ply(contents); }, words);
}

/// The square as one face, which comes first and so starts the rows with a byte that looks like a line end.
std::string binary_square(std::endian order) {
  std::string contents = fmt::format(
      "ply\nformat binary_{}_endian 1.0\nelement face 1\nproperty uint8 flags\nproperty list short uint16 "
      "vertex_index\n"
      "element camera 1\nproperty list uchar double pose\n"
      "element vertex 4\nproperty double x\nproperty int64 y\nproperty char z\nend_header\n\n",
      order == std::endian::big ? "big" : "little");
  for (const int number : {4, 0, 1, 2, 3}) contents += packed(order, static_cast<std::uint16_t>(number));
  contents += packed(order, std::uint8_t{2}, 0.5, 0.25);
  for (const int corner : {0, 1, 3, 2}) contents += packed(order, 1.0 * (corner & 1), std::int64_t{corner >> 1}, '\0');
  return contents;
}

TEST(Ply, GivesTheSameMeshHoweverItIsSaved) {
  const std::string clean = square_ply(faces_header(1), "4 0 1 2 3\n");
  for (const std::string& contents :
       {clean, "\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, "\n", " \n\n"), replaced(clean, " ", "\t "), replaced(clean, "float x", "FLOAT32 X"),
        replaced(clean, "1 1 0", "+1,0 1e0 0"), clean.substr(0, clean.size() - 1),
        replaced(clean, "element face", "comment end_header C:\\scans\\\nelement nothing 99999999999\nelement face"),
        binary_square(std::endian::little), binary_square(std::endian::big)}) {
    const Scene scene = load_ply(contents);
    const Mesh& mesh = *scene.primitives.at(0).mesh;
    EXPECT_EQ(mesh.positions, (std::vector<Float3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}})) << contents;
    EXPECT_EQ(mesh.indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3})) << contents;
    EXPECT_EQ(scene.warnings, std::vector<std::string>()) << contents;
  }
}

TEST(Ply, FillsConcavePolygons) {
  EXPECT_EQ(area_of(ply_mesh(replaced(square_ply(faces_header(1), "4 1 2 3 0\n"), "1 1 0", "0.25 0.25 0"))), 0.25);
}

TEST(Ply, WindsStripsAlike) {
  const Mesh mesh = ply_mesh(square_ply("element tristrips 1\n" + kIndexList, "9 0 1 3 2 2 -1\n0 1 2\n"));
  ASSERT_EQ(mesh.indices.size(), 9U);
  for (std::size_t i = 0; i < 9; i += 3) EXPECT_EQ(area_vector(mesh, i).z, 0.5);
}

TEST(Ply, DrawsEdgesInTheirColors) {
  const Mesh mesh = ply_mesh(square_ply("element edge 2\nproperty int vertex1\nproperty int vertex2\n" + kRgbBytes,
                                        "0 1 255 0 0\n1 2 0 0 255\n"));
  EXPECT_EQ(mesh.topology, Topology::lines);
  EXPECT_EQ(mesh.colors, (std::vector{kPureRed, kPureRed, kPureBlue, kPureBlue}));
}

TEST(Ply, DecodesColorsOnEveryScale) {
  const auto green = [](std::string_view type, const std::string& values) {
    return ply_mesh(square_ply(replaced(kRgbBytes, "uchar", type), "", values)).colors.at(0).y;
  };
  for (const char* type : {"uchar", "ushort", "int", "float"}) EXPECT_NEAR(green(type, "255 128 0"), 0.215861, 1e-6);
  EXPECT_NEAR(green("char", "-1 -128 0"), 0.215861, 1e-6);
  EXPECT_NEAR(green("ushort", "65535 32896 0"), 0.215861, 1e-6);
  EXPECT_NEAR(green("float", "1 0.5 0"), 0.214041, 1e-6);
  EXPECT_NEAR(green("uchar", "1 1 1"), 1 / 255.0 / 12.92, 1e-9);
  const std::string splat = "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n";
  EXPECT_NEAR(ply_mesh(square_ply(splat, "", "9 0 0")).colors.at(0).y, 0.214041, 1e-6);
}

TEST(Ply, PrefersTheColorsThatWerePainted) {
  const std::string contents =
      square_ply(kRgbBytes + faces_header(2) + kRgbBytes, "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n", "0 255 0");
  EXPECT_EQ(ply_mesh(contents).colors, (std::vector{kPureRed, kPureRed, kPureRed, kPureBlue, kPureBlue, kPureBlue}));
  EXPECT_EQ(ply_mesh(replaced(contents, "1 1 0 0 255 0", "1 1 0 9 9 9")).colors.at(0), (Float4{0, 1, 0, 1}));
}

TEST(Ply, TakesUvsFromVerticesAndLetsTheTextureReplaceColors) {
  const std::string contents = square_ply(
      "comment TextureFile C:\\Scans\\A.PNG\nproperty float s\nproperty float t\n" + kRgbBytes + faces_header(1),
      "3 0 1 2\n", "0.25 0.125 255 0 0");
  const Scene scene = load_ply(contents);
  EXPECT_EQ(scene.primitives.at(0).mesh->uv_sets.at(0).at(0), (Float2{0.25F, 0.875F}));
  EXPECT_TRUE(scene.materials.at(0).has(Map::base_color));
  EXPECT_TRUE(scene.primitives[0].mesh->colors.empty());

  const Scene bare = load_ply(replaced(contents, "A.PNG", "absent.png"));
  EXPECT_TRUE(warns(bare, "absent.png"));
  EXPECT_EQ(bare.primitives.at(0).mesh->colors.at(0), kPureRed);
}

TEST(Ply, TakesUvsAndTexturesFromFaces) {
  const std::string contents =
      square_ply("comment TextureFile a.png\ncomment TextureFile b.png\n" + faces_header(3) +
                     "property list uchar float texcoord\nproperty int texnumber\n",
                 "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 0 0 1 1 0 1 1\n3 0 1 3 6 0 0 0 0 0 0 0\n");
  const Scene scene = load_ply(contents);
  const Primitive& second = scene.primitives.at(1);
  EXPECT_EQ(scene.materials.at(second.material).map(Map::base_color).image->width, 2);
  EXPECT_EQ(second.mesh->uv_sets.at(0), (std::vector<Float2>{{0, 1}, {1, 1}, {1, 0}, {0, 0}}));
  EXPECT_TRUE(warns(load_ply(replaced(contents, "comment TextureFile b.png\n", "")), "texnumber"));
  EXPECT_TRUE(warns(load_ply(replaced(contents, "6 0 0 0 0 0 0", "2 0 0")), "two texture coordinates"));
}

TEST(Ply, StaysInsideTheAssetRoot) {
  const ScratchFolder folder;
  write_png(folder / "outside.png", ByteImage(1, 1));
  const std::string model = folder.write(
      "root/scan.ply",
      square_ply("comment TextureFile ../outside.png\nproperty float u\nproperty float v\n" + faces_header(1),
                 "3 0 1 2\n", "0 0"));
  EXPECT_TRUE(load_scene(model).materials.at(0).has(Map::base_color));
  EXPECT_TRUE(
      refuses<DataError>([&] { load_scene(model, {.asset_root = folder / "root"}); }, "outside the asset root"));
}

TEST(Ply, DrawsVerticesAloneAsPoints) {
  const std::string contents = square_ply(kNormalFloats + faces_header(0), "", "0 0 2");
  const Mesh mesh = ply_mesh(contents);
  EXPECT_EQ(mesh.topology, Topology::points);
  EXPECT_EQ(mesh.normals, std::vector<Float3>(4, {0, 0, 1}));
  const Scene with_gap = load_ply(replaced(contents, "1 1 0", "nan nan nan"));
  EXPECT_TRUE(warns(with_gap, "1 of its 4 points"));
  EXPECT_EQ(with_gap.primitives.at(0).mesh->indices.size(), 3U);
}

TEST(Ply, RepairsAttributes) {
  const auto with = [](const std::string& properties, const std::string& values) {
    return load_ply(square_ply(properties + faces_header(1), "3 0 1 2\n", values));
  };
  const Scene normals = with(kNormalFloats, "nan 0 1");
  EXPECT_TRUE(
      warns(normals, "scan.ply:13: a normal is missing or not finite, so it is made from the faces (4 in all)"));
  EXPECT_EQ(normals.primitives.at(0).mesh->normals.at(0), Float3{});
  const Scene uvs = with("property float u\nproperty float v\n", "0.5 inf");
  EXPECT_TRUE(warns(uvs, "a UV"));
  EXPECT_EQ(uvs.primitives.at(0).mesh->uv_sets.at(0).at(0), (Float2{0.5F, 1}));
  EXPECT_TRUE(warns(with(kRgbBytes, ""), "a colour"));
  EXPECT_TRUE(warns(with("", "7"), "more values"));
  EXPECT_TRUE(warns(with("Created by a scanner\n", ""), "scan.ply:7: a line of the header"));
  EXPECT_TRUE(warns(load_ply(square_ply(faces_header(1), "3 0 1 2\n3 0 2 3\n")), "more data"));
}

TEST(Ply, RefusesDamagedGeometry) {
  const std::string clean = square_ply(faces_header(1), "3 0 1 2\n");
  const std::string binary = binary_square(std::endian::little);
  EXPECT_TRUE(ply_refused(replaced(clean, "0 1 2", "0 1 4"), "scan.ply:14: vertex index 4"));
  EXPECT_TRUE(ply_refused(replaced(clean, "0 1 2", "0 1 -1"), "vertex index -1"));
  EXPECT_TRUE(ply_refused(replaced(clean, "0 1 2", "0 1"), "index is missing"));
  EXPECT_TRUE(ply_refused(replaced(clean, "3 0 1", "4000000000 0 1"), "does not fit"));
  EXPECT_TRUE(ply_refused(replaced(clean, "1 1 0", "1 1e39 0"), "vertex 2 has a position"));
  EXPECT_TRUE(ply_refused(replaced(clean, "face 1", "face 2"), "after 1 of the 2 rows"));
  EXPECT_TRUE(ply_refused(replaced(binary, "vertex 4", "vertex 90000000"), "do not fit"));
  EXPECT_TRUE(ply_refused(binary.substr(0, binary.size() - 1), "cut off"));
  EXPECT_TRUE(ply_refused(clean.substr(0, 40), "end_header"));
  EXPECT_TRUE(ply_refused(replaced(clean, "float z", "real z"), "scan.ply:6: 'real'"));
  EXPECT_TRUE(ply_refused(replaced(clean, "float x", "float w"), "x and y"));
  EXPECT_TRUE(ply_refused("<html>\n", "no PLY file"));
  EXPECT_TRUE(refuses<LimitError>([&] { load_ply(replaced(clean, "vertex 4", "vertex 4000000000")); }, "limit"));
}

}  // namespace
}  // namespace tessera::test
