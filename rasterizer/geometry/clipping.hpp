#pragma once

#include <array>

#include <tessera/rasterizer/geometry/screen.hpp>

namespace tessera {

/// What is left of a triangle inside the near plane and the guard band: a convex polygon, or nothing.
struct ClippedPolygon {
  /// Each of the five planes adds at most one corner. Rounding could make a sliver cross a plane more often.
  static constexpr int kMaxCorners = 16;

  int count = 0;
  std::array<ScreenVertex, kMaxCorners> corners;
  /// Each corner's place in the triangle.
  std::array<Float3, kMaxCorners> weights;
};

/// Clips in homogeneous space, before the divide would turn what lies behind the eye inside out. Triangles that share
/// an edge get the same points on it.
ClippedPolygon clip_triangle(const std::array<Float4, 3>& clip_space, const Viewport& viewport);

}  // namespace tessera
