#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <tessera/core/exact_double.hpp>
#include <tessera/scene/preparation/fans.hpp>
#include <tessera/scene/preparation/normals.hpp>
#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::preparation {
namespace {

/// Edges at just the crease angle, like a hexagonal prism's at 60 degrees, are all smooth in spite of rounding.
constexpr double kCreaseSlack = 1e-5;
/// For a vertex that no triangle with an area touches.
constexpr Float3 kAnyNormal = {0, 0, 1};

std::vector<std::uint32_t> find_points(const Mesh& mesh, bool weld) {
  if (weld) {
    return first_equal(mesh.positions.size(), [&](std::uint32_t vertex) {
      const Float3 position = mesh.positions[vertex];
      return std::array{key_bits(position.x), key_bits(position.y), key_bits(position.z)};
    });
  }
  std::vector<std::uint32_t> points(mesh.positions.size());
  std::iota(points.begin(), points.end(), 0U);
  return points;
}

struct Face {
  glm::dvec3 normal;
  double area;  ///< 0 for a sliver so thin that the rounding of its positions decides its normal.
};

Face measure_face(const Mesh& mesh, std::size_t triangle) {
  const glm::dvec3 a = widen(mesh.positions[mesh.indices[3 * triangle]]);
  const glm::dvec3 b = widen(mesh.positions[mesh.indices[3 * triangle + 1]]);
  const glm::dvec3 c = widen(mesh.positions[mesh.indices[3 * triangle + 2]]);
  const glm::dvec3 across = glm::cross(b - a, c - a);
  const double twice_area = glm::length(across);
  if (twice_area == 0) return {glm::dvec3(0), 0};
  const double reach = glm::length(glm::max(glm::abs(a), glm::max(glm::abs(b), glm::abs(c))));
  const double noise = std::numeric_limits<float>::epsilon() * reach * glm::length(glm::abs(b - a) + glm::abs(c - a));
  return {across / twice_area, twice_area > noise ? twice_area / 2 : 0};
}

double corner_weight(const Mesh& mesh, const Corner& corner, double area, NormalWeighting weighting) {
  if (area == 0 || weighting == NormalWeighting::area) return area;
  if (weighting == NormalWeighting::uniform) return 1;
  const glm::dvec3 center = widen(mesh.positions[corner.vertex]);
  return angle_between(widen(mesh.positions[corner.next]) - center, widen(mesh.positions[corner.previous]) - center);
}

void generate_missing_normals(Mesh& mesh, const Smoothing& smoothing, const MeshOptions& options) {
  const bool grouped = !smoothing.groups.empty();
  const bool flat = smoothing.flat && !grouped;
  const double crease_cosine = exact::cos(exact::radians(options.crease_angle)) - kCreaseSlack;

  fill_from_fans(mesh, Attribute::normal, find_points(mesh, options.weld && !flat), [&](Fan& fan) {
    for (Corner& corner : fan.corners()) {
      const Face face = measure_face(mesh, corner.triangle());
      corner.direction = face.normal;
      if (!flat) corner.weight = corner_weight(mesh, corner, face.area, options.normal_weighting);
      if (grouped) corner.kind = smoothing.groups[corner.triangle()];
    }
    if (grouped) {
      fan.join_by_kind();
    } else if (!flat) {
      fan.join_across_edges(crease_cosine);
    }
    fan.average_sectors();
    for (Corner& corner : fan.corners()) {
      const Float3 normal = corner.direction == glm::dvec3(0) ? kAnyNormal : narrow(corner.direction);
      corner.result = {normal.x, normal.y, normal.z, 0};
    }
  });
  std::ranges::replace(mesh.normals, Float3{}, kAnyNormal);
}

}  // namespace

void complete_normals(Mesh& mesh, const Smoothing& smoothing, const MeshOptions& options) {
  for (Float3& normal : mesh.normals) normal = narrow(unit_or_zero(widen(normal)));
  mesh.normals.resize(mesh.positions.size());
  if (std::ranges::find(mesh.normals, Float3{}) != mesh.normals.end()) {
    generate_missing_normals(mesh, smoothing, options);
  }
}

}  // namespace tessera::preparation
