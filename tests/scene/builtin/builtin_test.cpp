#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <set>
#include <string>

#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/environment/environments.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

#include "refusal.hpp"
#include "scene/mesh_measures.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

using std::numbers::pi;

/// Positive if the faces wind outwards.
double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    volume += glm::dot(corner_position(mesh, i), area_vector(mesh, i)) / 3;
  return volume;
}

/// Whether each edge is met by one that runs the other way between exactly the same positions.
bool is_closed(const Mesh& mesh) {
  std::multiset<std::array<double, 6>> forwards;
  std::multiset<std::array<double, 6>> backwards;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const glm::dvec3 a = corner_position(mesh, i);
    const glm::dvec3 b = corner_position(mesh, i / 3 * 3 + (i + 1) % 3);
    forwards.insert({a.x, a.y, a.z, b.x, b.y, b.z});
    backwards.insert({b.x, b.y, b.z, a.x, a.y, a.z});
  }
  return forwards == backwards;
}

TEST(Shapes, HaveTheMeasuresOfTheirSolids) {
  EXPECT_NEAR(volume_of(make_sphere(128, 64)), 4 * pi / 3, 0.01);
  EXPECT_NEAR(volume_of(make_torus(128, 64)), 2 * pi * pi * 0.7 * 0.3 * 0.3, 0.005);
  EXPECT_NEAR(volume_of(make_cube(3)), 8, 1e-6);
  EXPECT_NEAR(area_of(make_plane(11)), 4, 1e-6);
  EXPECT_EQ(make_sphere(64, 33).indices.size(), 3U * 4096);
}

TEST(Shapes, CloseExactly) {
  for (const int segments : {3, 7, 12, 49}) {
    EXPECT_TRUE(is_closed(make_sphere(segments, segments)));
    EXPECT_TRUE(is_closed(make_torus(segments, 5)));
    EXPECT_TRUE(is_closed(make_cube(segments % 10)));
  }
}

TEST(Shapes, ShowTheirTextureUnmirrored) {
  for (const Mesh& shape : {make_sphere(8, 4), make_torus(8, 6), make_cube(1), make_plane(1)}) {
    for (const Float4 tangent : complete_mesh(shape, {}, {}, 0).tangents) EXPECT_EQ(tangent.w, 1);
  }
}

TEST(Shapes, ComeInCompactPatches) {
  const Mesh plane = make_plane(64);
  EXPECT_EQ(std::set(plane.indices.begin(), plane.indices.begin() + 3 * 128).size(), 9U * 9);
}

TEST(BuiltinScenes, AreSoundAndWindWithTheirNormals) {
  for (const std::string& name : builtin_scene_names()) {
    const Scene scene = load_scene(name);
    validate_scene(scene);
    ASSERT_FALSE(scene.primitives.empty()) << name;
    for (const Primitive& primitive : scene.primitives) {
      const Mesh& mesh = *primitive.mesh;
      validate_mesh(mesh);
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        ASSERT_GT(glm::dot(area_vector(mesh, i), xyz(mesh.normals[mesh.indices[i]])), 0) << primitive.name;
      }
    }
  }
}

TEST(BuiltinScenes, TakeParameters) {
  EXPECT_EQ(load_scene("builtin:sphere:segments=8").primitives[0].mesh->indices.size(), 3U * 2 * 8 * 3);
  EXPECT_EQ(load_scene("builtin:torus:segments=5:sides=4").primitives[0].mesh->indices.size(), 3U * 2 * 5 * 4);
  const Scene grid = load_scene("builtin:grid:columns=3:rows=2");
  ASSERT_EQ(grid.materials.size(), 6U);
  EXPECT_EQ(grid.materials[4].roughness, 0.5F);
  EXPECT_EQ(grid.materials[4].metallic, 1);
}

TEST(BuiltinScenes, NameWhatIsWrong) {
  EXPECT_TRUE(refuses<DataError>([] { load_scene("builtin:shpere"); }, "'sphere'"));
  EXPECT_TRUE(refuses<DataError>([] { load_scene("builtin:cube:rings=3"); }, "it takes segments"));
  EXPECT_TRUE(refuses<DataError>([] { load_scene("builtin:cube:segments=2.5"); }, "whole number"));
  EXPECT_TRUE(refuses<DataError>([] { load_scene("builtin:sphere:segments=2"); }, "at least 3"));
  for (const std::string shape : {"sphere", "cube", "plane", "torus", "grid"}) {
    EXPECT_TRUE(refuses<LimitError>([&] { load_scene("builtin:" + shape + ":segments=2147483647"); }, "limit"));
  }
}

TEST(BuiltinScenes, ShowcaseTexturesDoNotDependOnThreads) {
  const auto texels_on = [](int threads) {
    std::vector<std::vector<std::uint8_t>> texels;
    with_threads(threads, [&] {
      for (const Material& material : load_scene("builtin:showcase").materials) {
        if (material.has(Map::normal)) texels.push_back(material.map(Map::normal).image->samples8);
      }
    });
    return texels;
  };
  const auto alone = texels_on(1);
  EXPECT_FALSE(alone.empty());
  EXPECT_TRUE(alone == texels_on(3));
}

Float4 look(const FloatImage& environment, const glm::dvec3& toward) {
  const double u = 0.5 + std::atan2(toward.z, toward.x) / (2 * pi);
  const double v = std::acos(glm::normalize(toward).y) / pi;
  return environment.at(static_cast<int>(u * environment.width) % environment.width,
                        static_cast<int>(v * environment.height));
}

TEST(Environments, WhiteIsExactlyOne) {
  for (const Float4 texel : load_environment("white").pixels) ASSERT_EQ(texel, (Float4{1, 1, 1, 1}));
}

TEST(Environments, StudioIsGreyWithAMeanNear07) {
  const FloatImage studio = load_environment("studio");
  double sum = 0;
  for (int y = 0; y < studio.height; ++y) {
    for (int x = 0; x < studio.width; ++x) {
      const Float4 texel = studio.at(x, y);
      ASSERT_TRUE(texel.x > 0 && texel.x == texel.y && texel.x == texel.z);
      sum += texel.x * std::sin(pi * (y + 0.5) / studio.height);
    }
  }
  EXPECT_NEAR(sum * pi / 2 / static_cast<double>(studio.pixels.size()), 0.7, 0.05);
}

TEST(Environments, SkyIsBlueAboveAndHasItsSunAtTheUpperLeft) {
  const FloatImage sky = load_environment("sky");
  EXPECT_GT(look(sky, {0.3, 1, -0.3}).z, 2 * look(sky, {0.3, 1, -0.3}).x);
  EXPECT_LT(look(sky, {0.3, -1, 0}).z, look(sky, {0.3, -1, 0}).x);
  EXPECT_GT(look(sky, {-0.55, 0.6, 0.6}).y, 100);
}

TEST(Environments, BadTexelsAreReplaced) {
  const ScratchFolder folder;
  FloatImage image(2, 1);
  image.pixels = {{-1, std::numeric_limits<float>::quiet_NaN(), 0.5F, 1},
                  {std::numeric_limits<float>::infinity(), 9, 2, 1}};
  write_float_image(folder / "sun.exr", image);
  EXPECT_EQ(load_environment(folder / "sun.exr").pixels, (std::vector<Float4>{{0, 0, 0.5F, 1}, {9, 9, 2, 1}}));
}

TEST(Environments, CubeFacesJoinIntoOneSphere) {
  // Each texel holds its own direction, by the table of cube map faces in the OpenGL specification.
  const auto directions = [](double s, double t) {
    return std::map<std::string, glm::dvec3>{{"px", {1, -t, -s}}, {"nx", {-1, -t, s}}, {"py", {s, 1, t}},
                                             {"ny", {s, -1, -t}}, {"pz", {s, -t, 1}},  {"nz", {-s, -t, -1}}};
  };
  const ScratchFolder folder;
  constexpr int kSide = 32;
  for (const std::string name : {"px", "nx", "py", "ny", "pz", "nz"}) {
    FloatImage face(kSide, kSide);
    for (int i = 0; i < kSide * kSide; ++i) {
      const int row = i / kSide;
      const glm::vec3 color(
          1.0 + glm::normalize(directions((i % kSide + 0.5) * 2 / kSide - 1, (row + 0.5) * 2 / kSide - 1)[name]));
      face.pixels[i] = {color.x, color.y, color.z, 1};
    }
    write_float_image(folder / (name + ".exr"), face);
  }
  const FloatImage environment = load_environment(folder.path());
  for (int i = 0; i < 200; ++i) {
    const glm::dvec3 toward(std::sin(i), std::cos(1.7 * i), std::sin(2.3 * i + 1));
    EXPECT_LT(degrees_between(xyz(look(environment, toward)) - 1.0, {-toward.x, toward.y, toward.z}), 3);
  }
}

TEST(Environments, ByteCubeFacesAreDecodedAndChecked) {
  const ScratchFolder folder;
  const auto load = [&] { return load_environment(folder.path()); };
  for (const char* name : {"Hall_PosX.png", "Hall_NegX.png", "Hall_PosY.png", "Hall_NegY.png", "Hall_PosZ.png"}) {
    write_png(folder / name, ByteImage(2, 2, {128, 128, 128, 255}));
  }
  EXPECT_TRUE(refuses<FileError>(load, "nz or negz"));
  write_png(folder / "nz.png", ByteImage(3, 3));
  EXPECT_TRUE(refuses<DataError>(load, "3x3"));
  write_png(folder / "nz.png", ByteImage(2, 2));
  EXPECT_NEAR(look(load(), {0, 0, 1}).x, 0.215861, 1e-6);
  EXPECT_TRUE(refuses<FileError>([] { load_environment("stuido"); }, "'studio'"));
}

TEST(NearestName, CountsASwapAsOneEditAndIgnoresCase) {
  const std::array<std::string_view, 4> names = {"size", "sun", "base-color", "env"};
  EXPECT_EQ(nearest_name("szie", names), "size");
  EXPECT_EQ(nearest_name("BASE_COLOUR", names), "base-color");
  EXPECT_EQ(nearest_name("size", {}), "");
}

TEST(BuiltinTriangleCount, IsWhatTheShapeHas) {
  for (const char* source : {"sphere:segments=7", "cube:segments=3", "torus:segments=5:sides=4", "plane:segments=2",
                             "checker:segments=3", "grid:columns=2:rows=3:segments=6"}) {
    std::uint64_t made = 0;
    for (const Primitive& primitive : make_builtin_scene(source).primitives) made += primitive.mesh->indices.size() / 3;
    EXPECT_EQ(builtin_triangle_count(source), made) << source;
  }
}

}  // namespace
}  // namespace tessera::test
