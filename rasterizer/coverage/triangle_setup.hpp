#pragma once

#include <tessera/rasterizer/coverage/edge_function.hpp>
#include <tessera/rasterizer/geometry/projection.hpp>

namespace tessera::inline TESSERA_ISA {

/// Depth after the perspective divide is linear on the screen: dx * x + dy * y + at_origin, in pixels.
template <class Real>
struct DepthPlane {
  Real dx, dy, at_origin;

  Real at(const Vec2<int>& subpixel) const {
    return at_origin + (dx * Real(to_float(subpixel.x) / kSubpixels) + dy * Real(to_float(subpixel.y) / kSubpixels));
  }
};

/// Each corner is x and y in subpixels, then depth.
template <class Real>
DepthPlane<Real> make_depth_plane(const Vec3<Real> (&v)[3], Real area) {
  const Real rise1 = v[1].z - v[0].z;
  const Real rise2 = v[2].z - v[0].z;
  const Real per_area = Real(1.0F) / area;
  const Real dx = (rise2 * (v[1].y - v[0].y) - rise1 * (v[2].y - v[0].y)) * per_area;
  const Real dy = (rise1 * (v[2].x - v[0].x) - rise2 * (v[1].x - v[0].x)) * per_area;
  return {dx * Real(float{kSubpixels}), dy * Real(float{kSubpixels}), v[0].z - (dx * v[0].x + dy * v[0].y)};
}

/// What the walk needs of kLanes<F> triangles. Positions count from the tile's top left pixel.
template <Lanes F>
struct TriangleSetups {
  template <class T>
  using PerTriangle = T[kLanes<F>];

  alignas(64) PerTriangle<std::int32_t> left, top, right, bottom;
  /// Per edge: Edge::coverage_at the first sample of the first pixel, the change to each other sample, and the steps.
  PerTriangle<std::int32_t> edge[kMaxSamples][3], edge_dx[3], edge_dy[3];
  PerTriangle<float> depth[kMaxSamples], depth_dx, depth_dy;
  /// A sliver's plane is badly rounded; its corners' depths keep it in bounds.
  PerTriangle<float> farthest, nearest;

  /// By how much two triangles in one plane may disagree. The corners of each were snapped to subpixels, which moves
  /// depth by its slope, and their depths were rounded.
  float depth_error(int lane) const {
    return (abs(depth_dx[lane]) + abs(depth_dy[lane])) * (2.0F / kSubpixels) + abs(nearest[lane]) * 0x1p-20F;
  }
};

/// Redoes one triangle's edges and depth in 64 bits.
template <Lanes F>
[[gnu::noinline]] void set_up_large(const TileTriangles& tile, const BinnedTriangle& triangle,
                                    TriangleSetups<F>& setups, int lane) {
  Vec2<std::int64_t> at[3];
  Vec3<double> corners[3];
  for (int k = 0; k < 3; ++k) {
    const ScreenVertex& vertex = tile.vertices[corner_vertex(triangle.first_vertex, triangle.corners, k)];
    at[k] = {vertex.x - tile.origin.x * kSubpixels, vertex.y - tile.origin.y * kSubpixels};
    corners[k] = {static_cast<double>(at[k].x), static_cast<double>(at[k].y), static_cast<double>(vertex.depth)};
  }
  for (int k = 0; k < 3; ++k) {
    const Edge<std::int64_t> edge = make_edge(at, k, (triangle.corners & kClockwise) != 0);
    setups.edge_dx[k][lane] = static_cast<std::int32_t>(edge.dx);
    setups.edge_dy[k][lane] = static_cast<std::int32_t>(edge.dy);
    // A value beyond this cannot change its sign within the tile.
    constexpr std::int64_t kFar = 1 << 30;
    const std::int64_t at_first = edge.coverage_at(tile.samples.at[0]);
    setups.edge[0][k][lane] =
        static_cast<std::int32_t>(select(at_first > kFar, kFar, select(at_first < -kFar, -kFar, at_first)));
    for (int s = 1; s < tile.samples.count; ++s) {
      setups.edge[s][k][lane] = static_cast<std::int32_t>(edge.coverage_at(tile.samples.at[s]) - at_first);
    }
  }
  const DepthPlane<double> plane = make_depth_plane(corners, static_cast<double>(signed_area(at[0], at[1], at[2])));
  setups.depth_dx[lane] = static_cast<float>(plane.dx);
  setups.depth_dy[lane] = static_cast<float>(plane.dy);
  for (int s = 0; s < tile.samples.count; ++s) setups.depth[s][lane] = static_cast<float>(plane.at(tile.samples.at[s]));
}

/// Moves a triangle's depths, and nothing else of it. OpenGL calls this a polygon offset.
template <Lanes F>
void lift_depths(const DepthLift& lift, int sample_count, TriangleSetups<F>& setups, int lane) {
  const float offset = lift.errors * setups.depth_error(lane) + lift.offset;
  for (int s = 0; s < sample_count; ++s) setups.depth[s][lane] = setups.depth[s][lane] * lift.scale + offset;
  setups.farthest[lane] = setups.farthest[lane] * lift.scale + offset;
  setups.nearest[lane] = setups.nearest[lane] * lift.scale + offset;
  setups.depth_dx[lane] *= lift.scale;
  setups.depth_dy[lane] *= lift.scale;
}

/// Sets up the tile's triangles from `first` on, one in each lane. Only the first `count` are wanted.
template <Lanes F>
TESSERA_STAGE void set_up_triangles(const TileTriangles& __restrict tile, int first, int count,
                                    TriangleSetups<F>& setups) {
  const Vec4<Int<F>> binned = load_records<F>(tile.triangles + first);
  Vec2<Int<F>> at[3];
  F depth[3];
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    const LaneArray<F> index(corner_vertex(binned.x, binned.y, k));
    const Projected<F> vertex = from_record<F>(load_records<F>(tile.vertices, index.lane));
    at[k] = {vertex.at.x - tile.origin.x * kSubpixels, vertex.at.y - tile.origin.y * kSubpixels};
    depth[k] = vertex.depth;
  }
  const Bounds<F> box = subpixel_bounds<F>(at);
  const Bounds<F> pixels = pixel_bounds(box, tile.samples, tile.scissor);
  store(setups.left, pixels.low.x);
  store(setups.top, pixels.low.y);
  store(setups.right, pixels.high.x);
  store(setups.bottom, pixels.high.y);
  store(setups.farthest, min(min(depth[0], depth[1]), depth[2]));
  store(setups.nearest, max(max(depth[0], depth[1]), depth[2]));

  const Mask<F> small = box.is_small();
  Vec3<F> corners[3];
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    at[k] = {select(small, at[k].x, Int<F>(0)), select(small, at[k].y, Int<F>(0))};  // The others would overflow.
    corners[k] = {to_float(at[k].x), to_float(at[k].y), depth[k]};
  }
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    const Edge<Int<F>> edge = make_edge(at, k, (binned.y & kClockwise) != 0);
    store(setups.edge_dx[k], edge.dx);
    store(setups.edge_dy[k], edge.dy);
    const Int<F> at_first = edge.coverage_at(tile.samples.at[0]);
    store(setups.edge[0][k], at_first);
    for (int s = 1; s < tile.samples.count; ++s)
      store(setups.edge[s][k], edge.coverage_at(tile.samples.at[s]) - at_first);
  }
  const DepthPlane<F> plane = make_depth_plane(corners, to_float(signed_area(at[0], at[1], at[2])));
  store(setups.depth_dx, plane.dx);
  store(setups.depth_dy, plane.dy);
  for (int s = 0; s < tile.samples.count; ++s) store(setups.depth[s], plane.at(tile.samples.at[s]));

  for (std::uint32_t large = lane_bits(!small && lane_numbers<F>() < count); large != 0;) {
    const int lane = pop_lane(large);
    set_up_large(tile, tile.triangles[first + lane], setups, lane);
  }
  for (int lane = 0; tile.lifts != nullptr && lane < kLanes<F>; ++lane) {
    const BinnedTriangle& triangle = tile.triangles[first + lane];
    const DepthLift& lift = tile.lifts[2 * triangle.draw + ((triangle.corners & kClockwise) != 0 ? 1 : 0)];
    if (lift.errors != 0) lift_depths(lift, tile.samples.count, setups, lane);
  }
}

}  // namespace tessera::inline TESSERA_ISA
