#include <algorithm>
#include <array>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/rasterizer/geometry/clustered_mesh.hpp>
#include <tessera/rasterizer/geometry/screen.hpp>

namespace tessera {

ClusteredMesh::ClusteredMesh(const Mesh& mesh) : triangle_count_(static_cast<int>(mesh.indices.size() / 3)) {
  cut(mesh);
  for (std::vector<float>* axis : {&positions_.x, &positions_.y, &positions_.z}) {
    axis->resize(sources_.size() + kMaxLanes);
  }
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const Float3& position = mesh.positions[sources_[i]];
    positions_.x[i] = position.x;
    positions_.y[i] = position.y;
    positions_.z[i] = position.z;
    bounds_.add(to_double(position));
  }
  parallel_for(static_cast<int>(clusters_.size()), [&](int i) { bound(clusters_[i]); });
}

void ClusteredMesh::cut(const Mesh& mesh) {
  std::vector<std::int32_t> latest_copy(mesh.positions.size(), -1);
  corners_.resize(triangle_count_ + kMaxLanes);
  for (int triangle = 0; triangle < triangle_count_; ++triangle) {
    if (clusters_.empty() || clusters_.back().triangle_count == kClusterTriangles ||
        clusters_.back().vertex_count + 3 > kClusterVertices) {
      clusters_.push_back({.first_vertex = vertex_count(), .first_triangle = triangle});
    }
    Cluster& cluster = clusters_.back();
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t source = mesh.indices[3L * triangle + corner];
      if (latest_copy[source] < cluster.first_vertex) {
        latest_copy[source] = vertex_count();
        sources_.push_back(source);
        ++cluster.vertex_count;
      }
      corners_[triangle] |= (latest_copy[source] - cluster.first_vertex) << (8 * corner);
    }
    ++cluster.triangle_count;
  }
}

void ClusteredMesh::bound(Cluster& cluster) const {
  constexpr double kRoundingMargin = 1e-5;

  Box box;
  for (int i = 0; i < cluster.vertex_count; ++i) box.add(to_double(position(cluster.first_vertex + i)));
  cluster.centre = to_float3(box.centre());
  double radius_squared = 0;
  for (int i = 0; i < cluster.vertex_count; ++i) {
    const glm::dvec3 offset = to_double(position(cluster.first_vertex + i)) - to_double(cluster.centre);
    radius_squared = std::max(radius_squared, glm::dot(offset, offset));
  }
  cluster.radius = static_cast<float>(std::sqrt(radius_squared) * (1 + kRoundingMargin));

  std::array<glm::dvec3, kClusterTriangles> normals;
  glm::dvec3 sum(0);
  for (int i = 0; i < cluster.triangle_count; ++i) {
    const auto corner = [&](int k) { return to_double(position(vertex(cluster, cluster.first_triangle + i, k))); };
    normals[i] = unit_or(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), glm::dvec3(0));
    sum += normals[i];
  }
  const glm::dvec3 axis = unit_or(sum, {0, 0, 1});
  double cosine = 1;
  for (int i = 0; i < cluster.triangle_count; ++i) {
    if (normals[i] != glm::dvec3(0)) cosine = std::min(cosine, glm::dot(normals[i], axis));
  }
  cluster.cone_axis = to_float3(axis);
  cluster.cone_sine = cosine > 0 ? static_cast<float>(std::sqrt(1 - cosine * cosine) + kRoundingMargin) : 2;
}

const Cluster& ClusteredMesh::cluster_of(int triangle) const {
  const auto ends_before = [&](const Cluster& cluster) {
    return cluster.first_triangle + cluster.triangle_count <= triangle;
  };
  return *std::partition_point(clusters_.begin(), clusters_.end(), ends_before);
}

}  // namespace tessera
