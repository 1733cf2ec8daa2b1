#pragma once

#include <cstdint>

#include <tessera/rasterizer/coverage/visibility.hpp>
#include <tessera/rasterizer/geometry/cluster.hpp>

namespace tessera {

/// What the clusters of one draw have in common.
struct DrawGeometry {
  ClusterArrays mesh;
  Matrix clip_from_object;
  Viewport viewport;
  bool keep_counter_clockwise, keep_clockwise;
};

/// A cluster on the screen.
struct ProjectedCluster {
  alignas(64) ScreenVertex vertices[kClusterVertices];
  /// Per triangle: its BinnedTriangle::corners, and its first and last tile in x and y, a byte each.
  alignas(64) std::int32_t corners[kClusterTriangles];
  alignas(64) std::int32_t tiles[kClusterTriangles];
  /// A bit per triangle that may cover a sample.
  std::uint32_t survivors[kClusterTriangles / 32];
};
/// In `ProjectedCluster::corners`: the triangle is too large for the kernel to cull, or must be clipped.
inline constexpr std::int32_t kUndecided = 1 << 26;

struct GeometryKernels {
  /// Returns whether any triangle survives.
  bool (*project_cluster)(const DrawGeometry& draw, const Cluster& cluster, ProjectedCluster& result);
  /// For `rasterize`: the depth test of opaque triangles, at one sample. A frame has its own, inside `draw_tile`.
  void (*find_nearest)(const TileTriangles& tile, Visibility& visibility);
};

}  // namespace tessera
