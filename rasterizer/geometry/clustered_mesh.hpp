#pragma once

#include <cstdint>
#include <vector>

#include <tessera/core/math/host_algebra.hpp>
#include <tessera/rasterizer/geometry/cluster.hpp>
#include <tessera/rasterizer/mesh.hpp>

namespace tessera {

/// The positions and triangles of a mesh, cut into clusters. Triangles keep their numbers.
class ClusteredMesh {
 public:
  explicit ClusteredMesh(const Mesh& mesh);

  const std::vector<Cluster>& clusters() const { return clusters_; }
  ClusterArrays arrays() const {
    return {{positions_.x.data(), positions_.y.data(), positions_.z.data()}, corners_.data()};
  }
  /// For each cluster vertex, the mesh's vertex that it copies.
  const std::vector<std::uint32_t>& sources() const { return sources_; }
  int vertex_count() const { return static_cast<int>(sources_.size()); }
  int triangle_count() const { return triangle_count_; }
  const Box& bounds() const { return bounds_; }

  Float3 position(int vertex) const { return {positions_.x[vertex], positions_.y[vertex], positions_.z[vertex]}; }
  /// The cluster vertex at a corner of a triangle in `cluster`.
  int vertex(const Cluster& cluster, int triangle, int corner) const {
    return cluster.first_vertex + ((corners_[triangle] >> (8 * corner)) & 255);
  }
  const Cluster& cluster_of(int triangle) const;

 private:
  void cut(const Mesh& mesh);
  void bound(Cluster& cluster) const;

  std::vector<Cluster> clusters_;
  std::vector<std::uint32_t> sources_;
  Vec3<std::vector<float>> positions_;
  std::vector<std::int32_t> corners_;
  int triangle_count_;
  Box bounds_;
};

}  // namespace tessera
