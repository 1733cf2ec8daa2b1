#pragma once

#include <cstdint>

#include <tessera/core/vector_types.hpp>

namespace tessera {

inline constexpr int kClusterTriangles = 128;
inline constexpr int kClusterVertices = 192;

/// Consecutive triangles of a mesh with their own copy of their vertices: few enough to be transformed in the
/// first-level cache, and often close enough together to be culled as one.
struct Cluster {
  std::int32_t first_vertex, vertex_count;
  std::int32_t first_triangle, triangle_count;
  Float3 centre;
  float radius;
  /// Every face normal is within an angle of `cone_axis`. This is its sine, or 2 if it reaches 90 degrees.
  Float3 cone_axis;
  float cone_sine;
};

/// The arrays of a ClusteredMesh.
struct ClusterArrays {
  Vec3<const float*> positions;
  const std::int32_t* corners;  ///< Per triangle, three bytes that count from its cluster's first vertex.
};

}  // namespace tessera
