#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

#include "refusal.hpp"
#include "scene/mesh_measures.hpp"
#include "scene/model_bytes.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

const std::string kSquareCorners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

class Obj : public testing::Test {
 protected:
  Scene load(const std::string& text) const { return load_scene(folder.write("model.obj", text)); }
  Mesh mesh_of(const std::string& text) const { return *load(text).primitives.at(0).mesh; }

  Mesh completed(const Primitive& primitive) const {
    return complete_mesh(*primitive.mesh, primitive.smoothing, {}, {});
  }

  Scene load_with(const std::string& statements) const {
    folder.write("model.mtl", "newmtl paint\n" + statements);
    return load("mtllib model.mtl\nusemtl paint\n" + kSquareCorners + "f 1 2 3\n");
  }
  Material material_of(const std::string& statements) const { return load_with(statements).materials.at(0); }

  testing::AssertionResult refused(const std::string& text, std::string_view words) const {
    return refuses<DataError>([&] { load(text); }, words);
  }

  /// One face in the plane z = 0.
  Mesh polygon(const std::vector<glm::dvec2>& outline) const {
    std::string vertices;
    std::string face = "f";
    for (std::size_t i = 0; i < outline.size(); ++i) {
      vertices += fmt::format("v {} {} 0\n", outline[i].x, outline[i].y);
      face += fmt::format(" {}", i + 1);
    }
    return mesh_of(vertices + face + "\n");
  }

  ScratchFolder folder;
};

TEST_F(Obj, ReadsAllFormsOfCornerAndFlipsV) {
  const Mesh mesh = mesh_of(kSquareCorners + "vt 0.25 0.125\nvt 0.5\nvn 0 1 0\nf 1/1/1 2//1 3/2\nf -4/-2/-1 3/2/0 4\n");
  EXPECT_EQ(mesh.indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}));
  EXPECT_EQ(mesh.uv_sets.at(0), (std::vector<Float2>{{0.25F, 0.875F}, {0, 1}, {0.5F, 1}, {0, 1}}));
  EXPECT_EQ(mesh.normals, (std::vector<Float3>{{0, 1, 0}, {0, 1, 0}, {0, 0, 0}, {0, 0, 0}}));
}

TEST_F(Obj, GivesTheSameMeshHoweverItIsSaved) {
  const std::string clean = "v 0.5 0 0\nv 1 0 0\nv 1 1.25 0\nf 1 2 3\n";
  const Mesh expected = mesh_of(clean);
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, " ", " \t "), replaced(clean, "\n", " # C:\\notes\\\n\n  "),
        replaced(replaced(clean, "v", "V"), "f", "F"), replaced(clean, ".", ","), replaced(clean, " 1", " +1"),
        replaced(clean, "1.25", "125E-002"), replaced(clean, "f 1 ", "f 1 \\\r\n"), clean.substr(0, clean.size() - 1),
        "f 1 2 3\n" + clean.substr(0, clean.find('f'))}) {
    const Mesh mesh = mesh_of(text);
    EXPECT_EQ(mesh.positions, expected.positions) << text;
    EXPECT_EQ(mesh.indices, expected.indices) << text;
  }
}

TEST_F(Obj, FillsConcavePolygonsExactlyFromAnyStartAndInEitherWinding) {
  const std::vector<std::pair<std::vector<glm::dvec2>, double>> shapes = {
      {{{0, 0}, {2, 1}, {0, 2}, {1, 1}}, 1},
      {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 5},
      {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8},
      {{{0, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}, 1}};
  for (auto [outline, area] : shapes) {
    for (const double facing : {1, -1}) {
      for (std::size_t start = 0; start < outline.size(); ++start) {
        const Mesh mesh = polygon(outline);
        EXPECT_EQ(area_of(mesh), area);
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) EXPECT_GE(facing * area_vector(mesh, i).z, 0);
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
      }
      std::reverse(outline.begin(), outline.end());
    }
  }
}

TEST_F(Obj, FillsAStarOfThousandsOfCorners) {
  constexpr int kCorners = 20'000;
  constexpr double kStep = 2 * std::numbers::pi / kCorners;
  std::vector<glm::dvec2> star(kCorners);
  for (int i = 0; i < kCorners; ++i)
    star[i] = (i % 2 == 0 ? 1 : 0.9) * glm::dvec2(std::cos(i * kStep), std::sin(i * kStep));
  EXPECT_NEAR(area_of(polygon(star)), kCorners * 0.9 * std::sin(kStep) / 2, 1e-4);
}

TEST_F(Obj, CutsAPolygonThatCrossesItself) { EXPECT_EQ(polygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}}).indices.size(), 6U); }

TEST_F(Obj, ReadsLinesAndPoints) {
  const Scene scene = load(kSquareCorners + "l 1 2 3\np 4 1\nf 3 4\n");
  ASSERT_EQ(scene.primitives.size(), 2U);
  EXPECT_EQ(scene.primitives[0].mesh->topology, Topology::lines);
  EXPECT_EQ(scene.primitives[0].mesh->indices, (std::vector<std::uint32_t>{0, 1, 1, 2, 2, 3}));
  EXPECT_EQ(scene.primitives[1].mesh->topology, Topology::points);
  EXPECT_EQ(mesh_of(kSquareCorners).indices.size(), 4U);
}

TEST_F(Obj, KeepsSmoothingGroups) {
  const Scene scene = load(kSquareCorners + "f 1 2 3\ns 4\nf 1 2 3 4\ns OFF\nf 1 2 3\ns on\nf 1 2 3\ns 4\nf 1 2 3\n");
  EXPECT_EQ(scene.primitives.at(0).smoothing.groups, (std::vector<std::uint32_t>{0, 1, 1, 0, 2, 1}));
}

TEST_F(Obj, IsSmoothAcrossAChangeOfMaterial) {
  const Scene roof = load("v 0 0 0\nv 0 1 0\nv 1 0 -0.25\nv -1 0 -0.25\nusemtl a\nf 1 3 2\nusemtl b\nf 1 2 4\n");
  ASSERT_EQ(roof.primitives.size(), 2U);
  for (const Primitive& side : roof.primitives) EXPECT_EQ(completed(side).normals[0], (Float3{0, 0, 1}));
}

TEST_F(Obj, DecodesVertexColors) {
  const Mesh shares = mesh_of("v 0 0 0 0.5\nv 1 0 0 1 0.5 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_EQ(shares.colors.at(0), (Float4{1, 1, 1, 1}));
  EXPECT_NEAR(shares.colors.at(1).y, 0.214041, 1e-6);
  EXPECT_NEAR(mesh_of("v 0 0 0 255 128 0\np 1\n").colors.at(0).y, 0.215861, 1e-6);
}

TEST_F(Obj, KeepsMillimetersAtMapCoordinates) {
  const Scene scene =
      load("v 0 0 0\nv 612000.001 5341000.002 480\nv 612001 5341000 480\nv 612000 5341001 480\nf 2 3 4\n");
  const glm::dvec4 world = scene.nodes.at(0).transform * glm::dvec4(corner_position(*scene.primitives[0].mesh, 0), 1);
  EXPECT_NEAR(world.x, 612000.001, 1e-7);
  EXPECT_NEAR(world.y, 5341000.002, 1e-7);
}

TEST_F(Obj, NamesTheLineOfDamagedData) {
  EXPECT_TRUE(refused(kSquareCorners + "f 1 2 5\n", "model.obj:5: vertex index 5"));
  EXPECT_TRUE(refused(kSquareCorners + "f 1 2 4294967299\n", "index 4294967299"));
  EXPECT_TRUE(refused(kSquareCorners + "f 1 2 -5\n", "model.obj:5: vertex index -5"));
  EXPECT_TRUE(refused(kSquareCorners + "f 0 1 2\n", "count from 1"));
  EXPECT_TRUE(refused(kSquareCorners + "f 1 2 3x\n", "'3x'"));
  EXPECT_TRUE(refused(kSquareCorners + "f 1 2", "cut off"));
  EXPECT_TRUE(refused(kSquareCorners + "v 1 2", "cut off"));
  EXPECT_TRUE(refused(kSquareCorners + "v 1 2 3.1", "cut off"));
  for (const std::string number : {"nan", "-inf", "1e39", "1.#INF", "1.2.3"}) {
    EXPECT_TRUE(refused("\r\nv 0 0 " + number + "\n", "model.obj:2: '" + number));
  }
  EXPECT_TRUE(refused("", "no vertices"));
  EXPECT_TRUE(refused(std::string("\xFF\xFEv\0 \0", 6), "UTF-16"));
  EXPECT_TRUE(refused("v \x1b[2J\n", "\\x1b"));
}

TEST_F(Obj, RepairsAttributesWhereTheGeometryIsSound) {
  const Scene normals = load(kSquareCorners + "vn -nan(ind) 0 0\nvn 1\nvn 0 1 0\nf 1//1 2//2 3//3\n");
  EXPECT_TRUE(warns(normals, "model.obj:5: a normal"));
  EXPECT_EQ(completed(normals.primitives.at(0)).normals, (std::vector<Float3>{{0, 0, 1}, {0, 0, 1}, {0, 1, 0}}));
  const Scene uvs = load(kSquareCorners + "vt 1.#QNAN 0.25\nf 1/1 2/1 3/1\n");
  EXPECT_TRUE(warns(uvs, "a UV"));
  EXPECT_EQ(uvs.primitives.at(0).mesh->uv_sets.at(0).at(0), (Float2{0, 0.75F}));
  const Scene colors = load("v 0 0 0 1 0 0\nv 1 0 0 nan 0 0\nl 1 2\n");
  EXPECT_TRUE(warns(colors, "model.obj:2: a colour"));
  EXPECT_EQ(colors.primitives.at(0).mesh->colors, (std::vector<Float4>{{1, 0, 0, 1}, {1, 1, 1, 1}}));
  EXPECT_TRUE(warns(load_with("Kd 1 nan 1\n"), "model.mtl:2"));

  for (const char* face : {"f 1/1 2/2 3/3\n", "f 1//1 2 3//4294967297\n", "f 1/-1 2/-1 3/-1\n"}) {
    const Scene scene = load(kSquareCorners + face);
    EXPECT_TRUE(warns(scene, "model.obj:5:"));
    EXPECT_TRUE(scene.primitives.at(0).mesh->uv_sets.empty() && scene.primitives[0].mesh->normals.empty());
  }
}

TEST_F(Obj, WithoutMaterialsIsNeutralAndTwoSided) {
  const Material material = load(kSquareCorners + "f 1 2 3\n").materials.at(0);
  EXPECT_EQ(material.workflow, Workflow::metallic_roughness);
  EXPECT_TRUE(material.double_sided);
}

TEST_F(Obj, ReadsClassicMaterials) {
  const Material material = material_of("Kd 0.5 0.25 0.125\nKS 0.5\nNs 30\nKe 2 3 4\n");
  EXPECT_EQ(material.workflow, Workflow::classic);
  EXPECT_EQ(material.base_color, (Float3{0.5F, 0.25F, 0.125F}));
  EXPECT_EQ(material.specular_color, (Float3{0.5F, 0.5F, 0.5F}));
  EXPECT_EQ(material.emissive, (Float3{2, 3, 4}));
  EXPECT_EQ(material.shininess, 30);
  EXPECT_EQ(material.roughness, 0.5F);
  EXPECT_EQ(material_of("Ks 1 1 1\nillum 1\n").specular_color, Float3{});
  EXPECT_EQ(material_of("illum 1\n").workflow, Workflow::classic);
  EXPECT_EQ(material_of("illum 0\n").workflow, Workflow::unlit);
}

TEST_F(Obj, ReadsPbrKeys) {
  const Material material = material_of("Pr 0.25\nPm 1\nPc 0.5\nPcr 0.125\nPs 0.75\naniso 0.5\nanisor 0.25\nNi 1.25\n");
  EXPECT_EQ(material.workflow, Workflow::metallic_roughness);
  EXPECT_EQ(material.roughness, 0.25F);
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.clearcoat, 0.5F);
  EXPECT_EQ(material.clearcoat_roughness, 0.125F);
  EXPECT_EQ(material.sheen_color.x, 0.75F);
  EXPECT_FLOAT_EQ(material.anisotropy_rotation, 90);
  EXPECT_EQ(material.ior, 1.25F);
}

TEST_F(Obj, LetsDDecideOverTr) {
  EXPECT_EQ(material_of("d 1\nTr 1\n").alpha_mode, AlphaMode::opaque);
  EXPECT_EQ(material_of("Tr 0.25\n").alpha, 0.75F);
  EXPECT_EQ(material_of("d 0.5\n").alpha_mode, AlphaMode::blend);
}

TEST_F(Obj, ReadsMapOptionsAndAwkwardPaths) {
  folder.write("maps/keep", "");
  write_png(folder / "maps/old wall.png", ByteImage(1, 1, {9, 9, 9, 255}));
  const Material material =
      material_of("Kd 0 0 0\nmap_Kd -s 2 4 -o 0.5 0.25 0 -clamp on Maps\\old wall.png -blendu off \n");
  const TextureMap& map = material.map(Map::base_color);
  ASSERT_NE(map.image, nullptr);
  EXPECT_EQ(material.base_color, (Float3{1, 1, 1}));
  EXPECT_EQ(map.sampler.wrap_v, Wrap::clamp);
  // The bottom of the picture, v = 1 here, moves to 0.25 above the bottom.
  EXPECT_EQ(map.transform, (UvTransform{{2, 0, 0.5F}, {0, 4, 0.75F - 4}}));

  write_png(folder / "roof.png", ByteImage(1, 1));
  EXPECT_TRUE(material_of("map_Kd \"C:\\Art work\\roof.png\"\n").has(Map::base_color));
}

TEST_F(Obj, TellsBumpMapsFromNormalMaps) {
  write_png(folder / "blue.png", ByteImage(4, 4, {140, 110, 250, 255}));
  const Material normal_mapped = material_of("map_Bump -bm 0.5 blue.png\n");
  EXPECT_TRUE(normal_mapped.has(Map::normal) && !normal_mapped.has(Map::height));
  EXPECT_EQ(normal_mapped.normal_scale, 0.5F);
  // This grey is a unit vector too.
  write_png(folder / "grey.png", ByteImage(4, 4, {201, 201, 201, 255}));
  const Material bumpy = material_of("bump grey.png\n");
  EXPECT_TRUE(bumpy.has(Map::height) && !bumpy.has(Map::normal));
}

TEST_F(Obj, CutsOutWithTheAlphaOfTheColorMap) {
  for (const ByteImage& leaf : {ByteImage(1, 1, {0, 200, 0, 128}), ByteImage(1, 1, {0, 200, 0, 0})}) {
    write_png(folder / "leaf.png", leaf);
    const Material material = material_of("map_Kd leaf.png\nmap_d leaf.png\n");
    EXPECT_EQ(material.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(material.map(Map::alpha).image, material.map(Map::base_color).image);
    EXPECT_EQ(material.map(Map::alpha).channel, 3);
  }
}

TEST_F(Obj, ReadsScalarMapsAsLuminanceUnlessToldOtherwiseOrTheAlphaVaries) {
  // A TGA of two green texels, which keeps its alpha channel even if that is opaque.
  const auto first_value = [&](const std::string& statement, Map which, char second_alpha) {
    const std::string header("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x28", 18);
    folder.write("map.tga", header + std::string("\0\xFF\0\xFF\0\xFF\0", 7) + second_alpha);
    const TextureMap map = material_of(statement + " map.tga\n").map(which);
    return map.image->value(0, 0, map.channel) / 65535.0;
  };
  EXPECT_NEAR(first_value("map_d", Map::alpha, '\xFF'), 0.7152, 1e-4);
  EXPECT_NEAR(first_value("map_Pr", Map::roughness, '\xFF'), 0.7152, 1e-4);
  EXPECT_NEAR(first_value("map_d -imfchan l", Map::alpha, 0), 0.7152, 1e-4);
  EXPECT_EQ(first_value("map_d -imfchan r", Map::alpha, 0), 0);
  EXPECT_EQ(first_value("map_d", Map::alpha, 0), 1);
  EXPECT_EQ(first_value("map_Kd map.tga\nmap_d", Map::alpha, '\xFF'), 1);
  EXPECT_EQ(first_value("bump", Map::height, 0), 1);
}

TEST_F(Obj, TakesAMaterialFromTheFirstLibraryThatHasIt) {
  folder.write("a.mtl", "newmtl Paint\nKd 1 0 0\n");
  folder.write("b.mtl", "newmtl Paint\nKd 0 0 1\n");
  for (const char* start : {"mtllib a.mtl b.mtl\nusemtl Paint\n", "mtllib A.MTL\nmtllib b.mtl\nusemtl paint\n"}) {
    EXPECT_EQ(load(start + kSquareCorners + "f 1 2 3\n").materials.at(0).base_color, (Float3{1, 0, 0}));
  }
}

TEST_F(Obj, FindsLibrariesAndMaterialsWithSpacesInTheirNames) {
  folder.write("my paints.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0\n");
  folder.write("more.mtl", "newmtl Blue\nKd 0 0 1\n");
  const Scene scene = load("mtllib my paints.mtl more.mtl\n" + kSquareCorners +
                           "usemtl Material #1\nf 1 2 3\nusemtl BLUE # sky\nf 1 3 4\n");
  EXPECT_TRUE(scene.warnings.empty());
  EXPECT_EQ(scene.materials.at(0).base_color, (Float3{1, 0, 0}));
  EXPECT_EQ(scene.materials.at(1).base_color, (Float3{0, 0, 1}));
}

TEST_F(Obj, WarnsOfWhatIsMissingButRefusesWhatIsDamaged) {
  EXPECT_TRUE(warns(load_with("map_Kd absent.png\n"), "absent.png"));
  EXPECT_TRUE(warns(load("mtllib absent.mtl\nusemtl a\n" + kSquareCorners + "f 1 2 3\n"), "absent.mtl"));
  EXPECT_TRUE(warns(load("usemtl brass\n" + kSquareCorners + "f 1 2 3\n"), "'brass'"));
  EXPECT_TRUE(warns(load(kSquareCorners + "f 1 2 3\ncurv 0 1 1 2\n"), "model.obj:6: 'curv'"));
  folder.write("scan.tif", "II*");
  EXPECT_TRUE(warns(load_with("map_Kd scan.tif\n"), "scan.tif"));
  folder.write("cut.png", "\x89PNG");
  EXPECT_TRUE(refuses<DataError>([&] { load_with("map_Kd cut.png\n"); }, "cut.png"));
}

TEST_F(Obj, StaysInsideTheAssetRoot) {
  write_png(folder / "outside.png", ByteImage(1, 1));
  folder.write("root/model.mtl", "newmtl a\nmap_Kd ../outside.png\n");
  const std::string model =
      folder.write("root/model.obj", "mtllib model.mtl\nusemtl a\n" + kSquareCorners + "f 1 2 3\n");
  EXPECT_TRUE(load_scene(model).materials.at(0).has(Map::base_color));
  EXPECT_TRUE(
      refuses<DataError>([&] { load_scene(model, {.asset_root = folder / "root"}); }, "outside the asset root"));
}

TEST_F(Obj, LoadsThePublicSamplesOrRefusesThemForTheirFaults) {
  if (shared_folder().empty()) GTEST_SKIP() << "TESSERA_SHARED is not set";
  const std::map<std::string, std::string> faults = {
      {"box_UTF16BE", "UTF-16"}, {"number_formats", "'3.1+e2'"}, {"issue-356-leading-spaces-newmtl", "no vertices"}};
  for (const auto& file : std::filesystem::recursive_directory_iterator(shared_folder() / "assets/obj")) {
    if (file.path().extension() != ".obj") continue;
    if (faults.contains(file.path().stem())) {
      EXPECT_TRUE(refuses<DataError>([&] { load_scene(file.path()); }, faults.at(file.path().stem())));
    } else {
      for (const Primitive& primitive : load_scene(file.path()).primitives)
        EXPECT_NO_THROW(validate_mesh(completed(primitive)));
    }
  }
}

}  // namespace
}  // namespace tessera::test
