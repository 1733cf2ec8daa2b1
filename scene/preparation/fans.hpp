#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <glm/vec3.hpp>

#include <tessera/rasterizer/mesh.hpp>

// Internal: what normals and tangents have in common. Both are sums over the triangles around a point, taken
// separately in each sector that hard edges or mirrored UVs cut out of that fan.
namespace tessera::preparation {

/// A triangle's corner at the centre of a fan.
struct Corner {
  std::uint32_t index;   ///< Its place in `Mesh::indices`.
  std::uint32_t vertex;  ///< The vertex here, and then the other two in winding order.
  std::uint32_t next;
  std::uint32_t previous;

  /// Corners of unlike kinds never share a sector. A normal's kind is its smoothing group, and a tangent's its sign.
  std::int64_t kind = 0;
  glm::dvec3 direction{0};  ///< What the triangle proposes: a unit vector, or zero.
  double weight = 0;        ///< 0 for a degenerate triangle, which has no say.
  Float4 result{};

  std::uint32_t triangle() const { return index / 3; }
};

/// The corners that meet at one point. Each starts as a sector of its own.
class Fan {
 public:
  /// `points` gives each vertex the lowest vertex that counts as the same point.
  Fan(const Mesh& mesh, std::span<const std::uint32_t> points) : mesh_(&mesh), points_(points) {}

  void reset(std::span<const std::uint32_t> corner_indices);
  std::span<Corner> corners() { return corners_; }

  /// Joins corners of one kind whose triangles share an edge, if their directions' cosine is at least `min_cosine`.
  void join_across_edges(double min_cosine);
  /// Joins all corners of one kind, except kind 0.
  void join_by_kind();

  /// Sets each corner's direction to the weighted mean of its sector, unless that cancels out. A degenerate corner
  /// takes the kind and direction of the first sound one.
  void average_sectors();

 private:
  std::uint32_t sector_of(std::uint32_t corner);
  void join(std::uint32_t a, std::uint32_t b);

  const Mesh* mesh_;
  std::span<const std::uint32_t> points_;
  std::vector<Corner> corners_;
  std::vector<std::uint32_t> parents_;  ///< A union-find forest of sectors.
  std::vector<std::pair<std::int64_t, std::uint32_t>> keyed_corners_;
  std::vector<std::pair<glm::dvec3, double>> sums_;
};

enum class Attribute : std::uint8_t { normal, tangent };

/// Calls `solve` to set the results in each fan, and stores them in the vertices where `attribute` is zero. A vertex
/// whose corners disagree is split.
void fill_from_fans(Mesh& mesh, Attribute attribute, std::span<const std::uint32_t> points,
                    const std::function<void(Fan&)>& solve);

/// Zero stays zero.
glm::dvec3 unit_or_zero(const glm::dvec3& vector);

/// In radians; 0 if either vector is zero.
double angle_between(const glm::dvec3& a, const glm::dvec3& b);

}  // namespace tessera::preparation
