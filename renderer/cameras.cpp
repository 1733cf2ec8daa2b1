#include <glm/matrix.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/renderer/cameras.hpp>

namespace tessera {
namespace {

/// Rounding a rotation to three decimals moves a column of its transpose times itself by up to 0.0031.
constexpr double kRotationTolerance = 4e-3;

/// The usual tolerance is wide enough for matrices that were computed in float, or printed to three decimals.
bool is_close(const glm::dmat4& a, const glm::dmat4& b, double tolerance = 1e-3) {
  for (int column = 0; column < 4; ++column) {
    if (!(glm::length(a[column] - b[column]) < tolerance)) return false;
  }
  return true;
}

struct Placement {
  glm::dvec3 eye, y_axis, z_axis;
};

Placement placement_of(const glm::dmat4& camera_from_world) {
  const glm::dmat3 rotation(camera_from_world);
  glm::dmat4 affine(rotation);
  affine[3] = glm::dvec4(glm::dvec3(camera_from_world[3]), 1);
  if (!is_close(camera_from_world, affine) ||
      !is_close(glm::transpose(rotation) * rotation, glm::dmat4(1), kRotationTolerance) ||
      glm::determinant(rotation) < 0) {
    throw SettingError(
        "the camera's matrix must be a rotation and a translation, with the translation in its last column");
  }
  const glm::dmat3 axes = glm::inverse(rotation);
  return {axes * -glm::dvec3(camera_from_world[3]), glm::normalize(axes[1]), glm::normalize(axes[2])};
}

/// `scale` is from the camera's x and y to the picture's -1 to 1, in perspective at a distance of 1.
void set_lens(CameraSettings& camera, const glm::dvec2& scale, const glm::dvec2& shift, Vec2<int> size) {
  if (!(scale.x > 0 && scale.y > 0)) throw SettingError("the camera's focal lengths must be above 0, and flip no axis");
  camera.fov = 2 * exact::degrees(exact::atan2(1, scale.y));
  camera.lens_shift = shift + 0.0;
  camera.pixel_aspect = (scale.y * size.y) / (scale.x * size.x);
}

}  // namespace

CameraSettings camera_from_matrices(const glm::dmat4& view, const glm::dmat4& projection, Vec2<int> size) {
  const StandardFloatEnvironment environment;
  const glm::dmat4& p = projection;
  const bool perspective = p[3][3] == 0;
  const glm::dvec2 off_axis = perspective ? glm::dvec2(p[2]) : -glm::dvec2(p[3]);
  glm::dmat4 expected({p[0][0], 0, 0, 0}, {0, p[1][1], 0, 0}, {0, 0, p[2][2], 0}, {0, 0, p[3][2], 0});
  expected[perspective ? 2 : 3] += perspective ? glm::dvec4(off_axis, 0, -1) : glm::dvec4(-off_axis, 0, 1);
  if (!is_close(p, expected) || !(p[2][2] < 0)) {
    throw SettingError("the projection is not a perspective or orthographic matrix in OpenGL's conventions");
  }

  const auto [eye, up, back] = placement_of(view);
  CameraSettings camera = {.eye = eye, .target = eye - back, .up = up};
  set_lens(camera, {p[0][0], p[1][1]}, off_axis / 2.0, size);
  if (perspective) {
    camera.projection = Projection::perspective;
    camera.near_plane = p[3][2] / (p[2][2] - 1);
    if (p[2][2] < -1) camera.far_plane = p[3][2] / (p[2][2] + 1);
    return camera;
  }
  // A near plane behind the eye takes the eye with it. At 90 degrees, the target is half a picture's height away.
  const double near_plane = (p[3][2] + 1) / p[2][2];
  const glm::dvec3 moved_eye = eye - back * std::min(near_plane, 0.0);
  camera.projection = Projection::orthographic;
  camera.eye = moved_eye;
  camera.target = moved_eye - back / p[1][1];
  camera.fov = 90;
  camera.near_plane = std::max(near_plane, 0.0);
  camera.far_plane = std::max(near_plane, 0.0) - 2 / p[2][2];
  return camera;
}

CameraSettings camera_from_intrinsics(const Intrinsics& intrinsics, const glm::dmat4& camera_from_world,
                                      Vec2<int> size) {
  const StandardFloatEnvironment environment;
  const auto [eye, down, forward] = placement_of(camera_from_world);
  CameraSettings camera = {.eye = eye, .target = eye + forward, .up = -down, .projection = Projection::perspective};
  set_lens(camera, {2 * intrinsics.fx / size.x, 2 * intrinsics.fy / size.y},
           {0.5 - (intrinsics.cx + 0.5) / size.x, (intrinsics.cy + 0.5) / size.y - 0.5}, size);
  return camera;
}

}  // namespace tessera
