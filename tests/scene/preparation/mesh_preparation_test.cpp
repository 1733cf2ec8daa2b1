#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

#include "scene/mesh_measures.hpp"

namespace tessera::test {
namespace {

Mesh without_normals(Mesh mesh) {
  mesh.normals.clear();
  return mesh;
}

Mesh with_normals(const Mesh& mesh, const MeshOptions& options = {}, const Smoothing& smoothing = {}) {
  return complete_mesh(mesh, smoothing, options, std::nullopt);
}

glm::dvec3 corner_normal(const Mesh& mesh, std::size_t corner) { return xyz(mesh.normals[mesh.indices[corner]]); }

double worst_error_on_sphere(const Mesh& mesh) {
  double worst = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    worst = std::max(worst, degrees_between(corner_normal(mesh, i), corner_position(mesh, i)));
  }
  return worst;
}

double worst_departure_from_faces(const Mesh& mesh) {
  double worst = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    worst = std::max(worst, degrees_between(corner_normal(mesh, i), area_vector(mesh, i / 3 * 3)));
  }
  return worst;
}

/// The three faces at a cube's corner, which is vertex 0. The first `cut_through` have their diagonal through it.
Mesh cube_corner(int cut_through) {
  Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {0, 1, 1}, {1, 0, 1}}};
  for (int face = 0; face < 3; ++face) {
    const std::uint32_t a = 1 + face;
    const std::uint32_t b = 1 + (face + 1) % 3;
    const std::uint32_t tip = 4 + face;
    if (face < cut_through) {
      mesh.indices.insert(mesh.indices.end(), {0, a, tip, 0, tip, b});
    } else {
      mesh.indices.insert(mesh.indices.end(), {0, a, b, a, tip, b});
    }
  }
  return mesh;
}

/// A flat disc of `count` triangles around vertex 0.
Mesh wheel(std::uint32_t count) {
  Mesh mesh{.positions = {{0, 0, 0}}};
  for (std::uint32_t i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    mesh.positions.push_back({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)), 0});
    mesh.indices.insert(mesh.indices.end(), {0, 1 + i, 1 + (i + 1) % count});
  }
  return mesh;
}

TEST(Normals, OnlyAngleWeightsSurviveRetriangulation) {
  const auto error = [](int cut_through, NormalWeighting weighting) {
    const Mesh mesh = with_normals(cube_corner(cut_through), {.normal_weighting = weighting, .crease_angle = 180});
    return degrees_between(corner_normal(mesh, 0), {1, 1, 1});
  };
  for (const NormalWeighting weighting : {NormalWeighting::uniform, NormalWeighting::area}) {
    EXPECT_NEAR(error(1, weighting), 19.4712, 1e-4);
    EXPECT_NEAR(error(2, weighting), 15.7932, 1e-4);
  }
  EXPECT_NEAR(error(1, NormalWeighting::angle), 0, 1e-5);
  EXPECT_NEAR(error(2, NormalWeighting::angle), 0, 1e-5);
}

TEST(Normals, AreaWeightsFavorTheLargerFace) {
  const Mesh fold{.indices = {0, 1, 2, 0, 3, 1}, .positions = {{0, 0, 0}, {1, 0, 0}, {0, 3, 0}, {0, 0, 1}}};
  const Mesh mesh = with_normals(fold, {.normal_weighting = NormalWeighting::area, .crease_angle = 180});
  EXPECT_NEAR(degrees_between(corner_normal(mesh, 0), {0, 1, 3}), 0, 1e-5);
}

TEST(Normals, ACubeKeepsItsEdgesBelowTheCreaseAngleAndMeltsAtIt) {
  const Mesh cube = without_normals(make_cube(1));
  EXPECT_EQ(worst_departure_from_faces(with_normals(cube, {.crease_angle = 89})), 0);
  EXPECT_EQ(with_normals(cube).positions.size(), 24U);
  EXPECT_LT(worst_error_on_sphere(with_normals(cube, {.crease_angle = 90})), 1e-5);
}

TEST(Normals, ErrorOnASphereFallsWithTheSegmentCount) {
  const double coarse = worst_error_on_sphere(with_normals(without_normals(make_sphere(16, 8))));
  const double fine = worst_error_on_sphere(with_normals(without_normals(make_sphere(64, 32))));
  EXPECT_LT(fine, coarse / 3);
  EXPECT_LT(fine, 0.1);
}

TEST(Normals, WithoutWeldingTheUvSeamShows) {
  // A vertex on the seam sees faces on one side only, and leans by half a segment.
  EXPECT_GT(worst_error_on_sphere(with_normals(without_normals(make_sphere(16, 8)), {.weld = false})), 11);
}

TEST(Normals, FollowSmoothingGroupsWhateverTheAngle) {
  const Mesh mesh = with_normals(cube_corner(0), {}, {.groups = {7, 7, 7, 7, 0, 0}});
  EXPECT_NEAR(degrees_between(corner_normal(mesh, 0), {1, 0, 1}), 0, 1e-5);
  EXPECT_EQ(corner_normal(mesh, 12), glm::dvec3(0, 1, 0));
  EXPECT_THROW(with_normals(cube_corner(0), {}, {.groups = {1}}), DataError);
}

TEST(Normals, AreFlatOrSmoothOnRequest) {
  const Mesh sphere = make_sphere(12, 6);
  EXPECT_LT(worst_departure_from_faces(with_normals(sphere, {.normals = NormalSource::flat})), 1e-4);
  EXPECT_LT(worst_departure_from_faces(with_normals(without_normals(sphere), {}, {.flat = true})), 1e-4);
  EXPECT_LT(worst_error_on_sphere(with_normals(sphere, {.normals = NormalSource::smooth}, {.flat = true})), 3);
}

TEST(Normals, DoNotDependOnScale) {
  const Mesh torus = without_normals(make_torus(12, 8));
  for (const float scale : {0x1p-60F, 0x1p100F}) {
    Mesh scaled = torus;
    for (Float3& p : scaled.positions) p = {p.x * scale, p.y * scale, p.z * scale};
    EXPECT_EQ(with_normals(scaled).normals, with_normals(torus).normals);
  }
}

TEST(Normals, AreUnspoiledByDegenerateFaces) {
  const Mesh sound = without_normals(make_sphere(12, 6));
  Mesh spoiled = sound;
  // A point, a repeated corner, and a sliver whose middle corner has an angle of nearly 180 degrees.
  const Float3 middle = sound.positions[20];
  const auto end = static_cast<std::uint32_t>(sound.positions.size());
  spoiled.positions.push_back({middle.x + 0.1F, middle.y + 0.2F, middle.z + 0.3F});
  spoiled.positions.push_back({middle.x - 0.1F, middle.y - 0.2F, middle.z - 0.3F});
  spoiled.uv_sets[0].resize(end + 2);
  spoiled.indices.insert(spoiled.indices.end(), {5, 5, 5, 7, 8, 8, end, 20, end + 1});
  for (const Smoothing& smoothing : {Smoothing{}, Smoothing{.groups = std::vector(spoiled.indices.size() / 3, 1U)}}) {
    const Mesh expected = with_normals(sound);
    const Mesh actual = with_normals(spoiled, {}, smoothing);
    for (std::size_t i = 0; i < sound.indices.size(); ++i)
      EXPECT_EQ(corner_normal(actual, i), corner_normal(expected, i));
    for (const Float3 normal : actual.normals) EXPECT_NEAR(glm::length(xyz(normal)), 1, 1e-6);
  }
}

TEST(Normals, BackToBackFacesKeepTheirOwn) {
  const Mesh sheet{.indices = {0, 1, 2, 2, 1, 0}, .positions = {{0, 0, 0}, {1, 0, 0.3F}, {0, 1, 0.7F}}};
  EXPECT_LT(worst_departure_from_faces(with_normals(sheet, {}, {.groups = {1, 1}})), 1e-5);
}

TEST(Normals, SuppliedOnesAreNormalizedAndZeroOnesRegenerated) {
  Mesh triangle = make_triangle();
  triangle.normals = {{0, 3, 4}, {0, 0, 0}, {1e-30F, 0, 0}};
  EXPECT_EQ(with_normals(triangle).normals, (std::vector<Float3>{{0, 0.6F, 0.8F}, {0, 0, 1}, {1, 0, 0}}));
}

TEST(Normals, HandleVeryHighValence) {
  const Mesh mesh = with_normals(wheel(100'000));
  EXPECT_EQ(mesh.positions.size(), 100'001U);
  EXPECT_EQ(mesh.normals[0], (Float3{0, 0, 1}));
}

TEST(MeshPreparation, KeepsTheTrianglesAndTheirAttributes) {
  const Mesh before = make_torus(8, 5);
  const Mesh after = complete_mesh(before, {}, {.normals = NormalSource::flat}, 0);
  validate_mesh(after);
  ASSERT_EQ(after.indices.size(), before.indices.size());
  for (std::size_t i = 0; i < before.indices.size(); ++i) {
    EXPECT_EQ(corner_position(after, i), corner_position(before, i));
    EXPECT_EQ(after.uv_sets[0][after.indices[i]], before.uv_sets[0][before.indices[i]]);
  }
}

TEST(MeshPreparation, DoesNotDependOnThreads) {
  const auto prepare_on = [](int threads) {
    Mesh mesh;
    with_threads(threads,
                 [&] { mesh = complete_mesh(without_normals(make_torus(300, 40)), {}, {.crease_angle = 5}, 0); });
    return std::tuple(mesh.indices, mesh.normals, mesh.tangents);
  };
  EXPECT_TRUE(prepare_on(1) == prepare_on(7));
}

TEST(MeshPreparation, LeavesLinesAlone) {
  const Mesh line{.topology = Topology::lines, .indices = {0, 1}, .positions = {{0, 0, 0}, {1, 0, 0}}};
  EXPECT_TRUE(complete_mesh(line, {}, {}, 0).normals.empty());
}

TEST(Tangents, PointAlongUWithTheBitangentUpTheImage) {
  for (const Float4 tangent : complete_mesh(make_triangle(), {}, {}, 0).tangents)
    EXPECT_EQ(tangent, (Float4{1, 0, 0, 1}));
}

TEST(Tangents, SplitAndChangeSignAtAMirrorLine) {
  const Mesh butterfly{.indices = {0, 1, 2, 0, 2, 3},
                       .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
                       .uv_sets = {{}, {{0, 1}, {1, 1}, {0, 0}, {1, 1}}}};
  const Mesh mesh = complete_mesh(butterfly, {}, {}, 1);
  EXPECT_EQ(mesh.positions.size(), 6U);
  for (std::size_t i = 0; i < 6; ++i) {
    EXPECT_EQ(mesh.tangents[mesh.indices[i]], (i < 3 ? Float4{1, 0, 0, 1} : Float4{-1, 0, 0, -1}));
  }
}

TEST(Tangents, RunEastOnASphere) {
  const Mesh mesh = complete_mesh(make_sphere(64, 32), {}, {}, 0);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Float3 p = mesh.positions[i];
    if (std::abs(p.y) > 0.9F) continue;
    // At the seam, a vertex sees one side only.
    EXPECT_LT(degrees_between(xyz(mesh.tangents[i]), {p.z, 0, -p.x}), 360.0 / 64 / 2);
    EXPECT_EQ(mesh.tangents[i].w, 1);
  }
}

TEST(Tangents, AreUnitAndAcrossTheNormalWhateverTheUvs) {
  Mesh collapsed = make_sphere(8, 4);
  std::ranges::fill(collapsed.uv_sets[0], Float2{0.5F, 0.5F});
  Mesh unmapped = make_sphere(8, 4);
  unmapped.uv_sets.clear();
  Mesh zeroed = make_sphere(8, 4);
  zeroed.tangents.assign(zeroed.positions.size(), {0, 0, 0, 1});
  for (const Mesh& input : {collapsed, unmapped, zeroed}) {
    const Mesh mesh = complete_mesh(input, {}, {}, 0);
    ASSERT_EQ(mesh.tangents.size(), mesh.positions.size());
    for (std::size_t i = 0; i < mesh.tangents.size(); ++i) {
      EXPECT_NEAR(glm::length(xyz(mesh.tangents[i])), 1, 1e-6);
      EXPECT_NEAR(glm::dot(xyz(mesh.tangents[i]), xyz(mesh.normals[i])), 0, 1e-6);
    }
  }
}

TEST(Tangents, SuppliedOnesStayOnlyWithTheirNormals) {
  Mesh triangle = make_triangle();
  triangle.tangents.assign(3, {0, 1, 0, -1});
  EXPECT_EQ(complete_mesh(triangle, {}, {}, 0).tangents[0], (Float4{0, 1, 0, -1}));
  EXPECT_EQ(complete_mesh(without_normals(triangle), {}, {}, 0).tangents[0], (Float4{1, 0, 0, 1}));
}

TEST(Tangents, MatchThoseOfKhronosMirrorTest) {
  if (shared_folder().empty()) GTEST_SKIP() << "TESSERA_SHARED is not set";
  const Scene scene =
      load_scene(shared_folder() / "assets/gltf-features/NormalTangentMirrorTest/glTF/NormalTangentMirrorTest.gltf");
  const Mesh& supplied = *scene.primitives.at(0).mesh;
  Mesh generated = supplied;
  generated.tangents.clear();
  generated = complete_mesh(generated, {}, {}, 0);
  for (std::size_t i = 0; i < supplied.indices.size(); ++i) {
    const Float4 expected = supplied.tangents[supplied.indices[i]];
    const Float4 actual = generated.tangents[generated.indices[i]];
    ASSERT_LT(degrees_between(xyz(actual), xyz(expected)), 0.05);
    ASSERT_EQ(actual.w, expected.w);
  }
}

}  // namespace
}  // namespace tessera::test
