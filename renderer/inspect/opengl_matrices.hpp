#pragma once

// The engine's own clip space suits float precision. These are the matrices that a textbook gives for the same camera.

#include <cmath>

#include <glm/matrix.hpp>

#include <tessera/rasterizer/geometry/view.hpp>

namespace tessera {

/// That of `gluLookAt`: x goes right and y up, and the camera looks along -z.
inline glm::dmat4 opengl_view_matrix(const View& view) {
  return glm::dmat4(glm::transpose(glm::dmat3(view.right, view.up, -view.forward))) * translation(-view.eye);
}

/// That of `glFrustum` or `glOrtho`, which take the near plane to a depth of -1 and the far plane to 1.
inline glm::dmat4 opengl_projection_matrix(const View& view) {
  const double n = view.near_plane;
  const double f = view.far_plane;
  const glm::dvec2 scale = 1.0 / view.half_extent;
  const glm::dvec2 shift = view.centre / view.half_extent;
  if (view.projection == Projection::orthographic) {
    return glm::transpose(glm::dmat4(glm::dvec4(scale.x, 0, 0, -shift.x), glm::dvec4(0, scale.y, 0, -shift.y),
                                     glm::dvec4(0, 0, -2 / (f - n), -(f + n) / (f - n)), glm::dvec4(0, 0, 0, 1)));
  }
  const glm::dvec2 depth = std::isinf(f) ? glm::dvec2(-1, -2 * n) : glm::dvec2(f + n, 2 * f * n) / (n - f);
  return glm::transpose(glm::dmat4(glm::dvec4(scale.x, 0, shift.x, 0), glm::dvec4(0, scale.y, shift.y, 0),
                                   glm::dvec4(0, 0, depth.x, depth.y), glm::dvec4(0, 0, -1, 0)));
}

}  // namespace tessera
