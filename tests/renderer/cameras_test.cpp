#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <tessera/renderer/tessera.hpp>

#include "refusal.hpp"
#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

constexpr Vec2<int> kSize = {40, 30};
const glm::dmat4 kView = glm::lookAt(glm::dvec3(1, 2, 6), glm::dvec3(0.3, 0, 0), glm::dvec3(0.2, 1, 0));

/// Calls `check(x, y, point)` with the point of a large wall that each of some pixels shows.
template <class Check>
void for_wall_points(const CameraSettings& camera, Check check) {
  Renderer renderer(scene_of(wall(), {}, placed({0, 0, 0}, {100, 100, 1})));
  const FloatImage positions = renderer.render({.size = kSize, .view = "position-from-eye", .camera = camera}).linear;
  for (const Vec2<int> pixel : {Vec2<int>{0, 0}, {39, 3}, {17, 29}}) {
    const Float4 seen = positions.at(pixel.x, pixel.y);
    ASSERT_EQ(seen.w, 1);
    const glm::dvec3 point = camera.eye.value_or(glm::dvec3()) + glm::dvec3(seen.x, seen.y, seen.z);
    EXPECT_NEAR(point.z, 0, 1e-3);
    check(pixel.x, pixel.y, glm::dvec4(point, 1));
  }
}

TEST(Cameras, APixelShowsThePointThatTheMatricesSendThere) {
  for (const glm::dmat4& projection :
       {glm::perspective(0.8, 4.0 / 3, 0.1, 50.0), glm::frustum(-0.2, 0.5, -0.1, 0.15, 1.0, 50.0),
        glm::infinitePerspective(0.5, 1.0, 0.5), glm::ortho(-1.0, 4.0, -3.0, 1.0, -2.0, 20.0)}) {
    for_wall_points(camera_from_matrices(kView, projection, kSize), [&](int x, int y, const glm::dvec4& point) {
      const glm::dvec4 clip = projection * kView * point;
      EXPECT_NEAR((clip.x / clip.w + 1) / 2 * kSize.x, x + 0.5, 1e-3);
      EXPECT_NEAR((1 - clip.y / clip.w) / 2 * kSize.y, y + 0.5, 1e-3);
    });
  }
}

TEST(Cameras, TheMatrixKeepsItsClipPlanes) {
  const CameraSettings perspective = camera_from_matrices(kView, glm::perspective(0.8, 1.0, 0.25, 50.0), kSize);
  EXPECT_NEAR(perspective.near_plane.value_or(0), 0.25, 1e-9);
  EXPECT_NEAR(perspective.far_plane.value_or(0), 50, 1e-9);
  const CameraSettings flat = camera_from_matrices(glm::dmat4(1), glm::ortho(-1.0, 1.0, -1.0, 1.0, -2.0, 5.0), kSize);
  EXPECT_NEAR(flat.eye.value_or(glm::dvec3()).z, 2, 1e-9);
  EXPECT_EQ(flat.near_plane, 0);
  EXPECT_NEAR(flat.far_plane.value_or(0), 7, 1e-9);
}

TEST(Cameras, APixelShowsThePointThatThePinholeSendsThere) {
  const Intrinsics lens = {.fx = 50, .fy = 70, .cx = 12.25, .cy = 20.5};
  const glm::dmat4 camera_from_world = glm::scale(glm::dmat4(1), {1, -1, -1}) * kView;
  for_wall_points(camera_from_intrinsics(lens, camera_from_world, kSize), [&](int x, int y, const glm::dvec4& point) {
    const glm::dvec4 seen = camera_from_world * point;
    EXPECT_NEAR(lens.fx * seen.x / seen.z + lens.cx, x, 1e-3);
    EXPECT_NEAR(lens.fy * seen.y / seen.z + lens.cy, y, 1e-3);
  });
}

TEST(Cameras, APoseMayBeRoundedToThreeDecimals) {
  for (int i = 0; i < 500; ++i) {
    const glm::dvec3 eye(std::sin(i), std::cos(3 * i), std::cos(i));
    glm::dmat4 view = glm::lookAt(eye, glm::dvec3(0), glm::dvec3(std::sin(7 * i), 2, 0));
    for (int column = 0; column < 4; ++column) view[column] = glm::round(view[column] * 1000.0) / 1000.0;
    const CameraSettings camera = camera_from_intrinsics({.fx = 50, .fy = 50}, view, kSize);
    EXPECT_LT(glm::distance(camera.eye.value_or(glm::dvec3()), eye), 4e-3);
  }
}

TEST(Cameras, OtherConventionsAreRefusedByName) {
  const glm::dmat4 lens = glm::perspective(0.8, 1.0, 0.1, 50.0);
  const auto refused = [](const glm::dmat4& view, const glm::dmat4& projection, const char* words) {
    return refuses<SettingError>([&] { camera_from_matrices(view, projection, kSize); }, words);
  };
  EXPECT_TRUE(refused(glm::transpose(kView), lens, "last column"));
  EXPECT_TRUE(refused(glm::scale(kView, {2, 2, 2}), lens, "a rotation and a translation"));
  EXPECT_TRUE(refused(glm::scale(kView, {-1, 1, 1}), lens, "a rotation and a translation"));
  EXPECT_TRUE(refused(kView, glm::transpose(lens), "OpenGL's conventions"));
  EXPECT_TRUE(refused(kView, glm::perspectiveLH(0.8, 1.0, 0.1, 50.0), "OpenGL's conventions"));
  EXPECT_TRUE(refused(kView, glm::scale(lens, {1, -1, 1}), "flip no axis"));
  EXPECT_TRUE(refuses<SettingError>([] { camera_from_intrinsics({}, kView, kSize); }, "focal lengths"));
}

}  // namespace
}  // namespace tessera::test
