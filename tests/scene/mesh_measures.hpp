#pragma once

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <numbers>

#include <glm/geometric.hpp>

#include <tessera/rasterizer/mesh.hpp>

namespace tessera::test {

inline glm::dvec3 xyz(Float3 v) { return {v.x, v.y, v.z}; }
inline glm::dvec3 xyz(Float4 v) { return {v.x, v.y, v.z}; }

inline double degrees_between(const glm::dvec3& a, const glm::dvec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) * 180 / std::numbers::pi;
}

inline glm::dvec3 corner_position(const Mesh& mesh, std::size_t corner) {
  return xyz(mesh.positions[mesh.indices[corner]]);
}

/// Along the normal of the triangle that starts at `corner`, and as long as its area.
inline glm::dvec3 area_vector(const Mesh& mesh, std::size_t corner) {
  const glm::dvec3 first = corner_position(mesh, corner);
  return glm::cross(corner_position(mesh, corner + 1) - first, corner_position(mesh, corner + 2) - first) / 2.0;
}

inline double area_of(const Mesh& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) area += glm::length(area_vector(mesh, i));
  return area;
}

/// Where the public test files are; empty if they are not at hand.
inline std::filesystem::path shared_folder() {
  const char* folder = std::getenv("TESSERA_SHARED");
  return folder != nullptr ? folder : "";
}

}  // namespace tessera::test
