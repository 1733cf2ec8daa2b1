#pragma once

#include <glm/mat4x4.hpp>

#include <tessera/renderer/settings.hpp>

// Cameras as other programs describe them. `size` is the picture's, and must be `Settings::size` too. Both functions
// throw SettingError for a camera that Tessera cannot be: one that is scaled, mirrored or skewed.
namespace tessera {

/// OpenGL's conventions, as `glm::lookAt` with `glm::perspective`, `frustum` or `ortho` gives them: the camera looks
/// along -Z, and clip depth runs from -1 at the near plane to 1. If an orthographic near plane lies behind the
/// eye, the eye moves back to it, and depths count from there.
CameraSettings camera_from_matrices(const glm::dmat4& view, const glm::dmat4& projection, Vec2<int> size);

/// A pinhole camera, in pixels. As in OpenCV, the centre of the top left pixel is (0, 0).
struct Intrinsics {
  double fx = 0, fy = 0;
  double cx = 0, cy = 0;
};

/// OpenCV's conventions: the camera looks along +Z, with +X to the right and +Y down.
CameraSettings camera_from_intrinsics(const Intrinsics& intrinsics, const glm::dmat4& camera_from_world,
                                      Vec2<int> size);

}  // namespace tessera
