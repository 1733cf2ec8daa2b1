// MikkTSpace, after Mikkelsen 2008, "Simulation of Wrinkled Surfaces Revisited". Vertices that agree in position,
// normal and UV are one point. Around it, triangles that share an edge and wind the same way in the texture share a
// tangent: the mean of their directions of rising u, weighted by angle, all as seen along the normal.

#include <algorithm>
#include <array>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <tessera/scene/preparation/fans.hpp>
#include <tessera/scene/preparation/tangents.hpp>
#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::preparation {
namespace {

/// Below this sine of its angle to the normal, rounding decides where a tangent points.
constexpr double kAlongNormal = 1e-5;
constexpr double kAnyAngle = -2;

/// The direction of `vector` in the plane across `normal`, or zero.
glm::dvec3 flatten(const glm::dvec3& vector, const glm::dvec3& normal) {
  const glm::dvec3 in_plane = vector - glm::dot(vector, normal) * normal;
  const double length = glm::length(in_plane);
  return length > kAlongNormal * glm::length(vector) ? in_plane / length : glm::dvec3(0);
}

Float4 with_sign(const glm::dvec3& direction, bool mirrored) {
  const Float3 tangent = narrow(direction);
  return {tangent.x, tangent.y, tangent.z, mirrored ? -1.0F : 1.0F};
}

/// Where UVs give no direction: eastwards about +Y, which varies smoothly over a surface.
Float4 tangent_without_uvs(Float3 normal) {
  const glm::dvec3 east = unit_or_zero({normal.z, 0, -normal.x});
  return with_sign(east == glm::dvec3(0) ? glm::dvec3(1, 0, 0) : east, false);
}

void propose_tangent(const Mesh& mesh, const std::vector<Float2>& uvs, const UvTransform& transform, Corner& corner) {
  const auto edge_to = [&](std::uint32_t end) {
    return widen(mesh.positions[end]) - widen(mesh.positions[corner.vertex]);
  };
  // The bitangent points up the image, against v.
  const auto uv_step_to = [&](std::uint32_t end) {
    const glm::dvec2 step =
        glm::dvec2(uvs[end].x, -uvs[end].y) - glm::dvec2(uvs[corner.vertex].x, -uvs[corner.vertex].y);
    if (transform == UvTransform()) return step;
    return glm::dvec2(glm::dot(step, glm::dvec2(transform.u_row[0], -transform.u_row[1])),
                      glm::dot(step, glm::dvec2(-transform.v_row[0], transform.v_row[1])));
  };
  const glm::dvec3 edge1 = edge_to(corner.next);
  const glm::dvec3 edge2 = edge_to(corner.previous);
  const glm::dvec2 step1 = uv_step_to(corner.next);
  const glm::dvec2 step2 = uv_step_to(corner.previous);
  const double uv_area = step1.x * step2.y - step2.x * step1.y;
  if (uv_area == 0 || glm::cross(edge1, edge2) == glm::dvec3(0)) return;

  const glm::dvec3 normal = widen(mesh.normals[corner.vertex]);
  const double sign = uv_area > 0 ? 1 : -1;
  corner.kind = static_cast<std::int64_t>(sign);
  corner.direction = flatten(sign * (step2.y * edge1 - step1.y * edge2), normal);
  if (corner.direction != glm::dvec3(0)) corner.weight = angle_between(flatten(edge1, normal), flatten(edge2, normal));
}

void generate_missing_tangents(Mesh& mesh, const std::vector<Float2>& uvs, const UvTransform& transform) {
  const std::vector<std::uint32_t> points = first_equal(mesh.positions.size(), [&](std::uint32_t vertex) {
    const Float3 position = mesh.positions[vertex];
    const Float3 normal = mesh.normals[vertex];
    return std::array{key_bits(position.x), key_bits(position.y), key_bits(position.z),    key_bits(normal.x),
                      key_bits(normal.y),   key_bits(normal.z),   key_bits(uvs[vertex].x), key_bits(uvs[vertex].y)};
  });
  fill_from_fans(mesh, Attribute::tangent, points, [&](Fan& fan) {
    for (Corner& corner : fan.corners()) propose_tangent(mesh, uvs, transform, corner);
    fan.join_across_edges(kAnyAngle);
    fan.average_sectors();
    for (Corner& corner : fan.corners()) {
      corner.result = corner.direction == glm::dvec3(0) ? tangent_without_uvs(mesh.normals[corner.vertex])
                                                        : with_sign(corner.direction, corner.kind < 0);
    }
  });
}

}  // namespace

void complete_tangents(Mesh& mesh, int uv_set, const UvTransform& transform) {
  for (std::size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
    Float4& tangent = mesh.tangents[vertex];
    if (flatten({tangent.x, tangent.y, tangent.z}, widen(mesh.normals[vertex])) == glm::dvec3(0)) tangent = {};
  }
  mesh.tangents.resize(mesh.positions.size());
  if (std::ranges::find(mesh.tangents, Float4{}) == mesh.tangents.end()) return;

  const bool has_uvs = uv_set >= 0 && std::cmp_less(uv_set, mesh.uv_sets.size()) && !mesh.uv_sets[uv_set].empty();
  if (has_uvs) generate_missing_tangents(mesh, mesh.uv_sets[uv_set], transform);
  for (std::size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
    if (mesh.tangents[vertex] == Float4{}) mesh.tangents[vertex] = tangent_without_uvs(mesh.normals[vertex]);
  }
}

}  // namespace tessera::preparation
