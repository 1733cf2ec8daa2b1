#include <algorithm>
#include <optional>

#include <glm/matrix.hpp>

#include <tessera/renderer/prepare/face_search.hpp>

namespace tessera {
namespace {

/// What one search may look at, so that a heap of objects or a mesh in no order takes no quadratic time.
constexpr int kMostObjects = 32;
constexpr int kMostClusters = 64;

double largest_coordinate(const glm::dvec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

/// Allows for coordinates that were written with six decimals, and for floats far from the origin.
double tolerance_of(const Box& bounds) {
  return bounds.radius() * 0x1p-17 +
         std::max(largest_coordinate(bounds.low), largest_coordinate(bounds.high)) * 0x1p-21;
}

glm::dvec3 middle_of(const Face& face) { return (face.corners[0] + face.corners[1] + face.corners[2]) / 3.0; }

std::optional<Contact> contact_of(const Face& face, const Face& host, int object, double tolerance) {
  const glm::dvec3 normal = unit_or(host.normal, glm::dvec3(0));
  if (normal == glm::dvec3(0)) return {};
  const glm::dvec3 middle = middle_of(face);
  int shared_corners = 0;
  for (int k = 0; k < 3; ++k) {
    const glm::dvec3 inward = glm::normalize(glm::cross(normal, host.corners[(k + 1) % 3] - host.corners[k]));
    // The winding of a mirrored host is the other way round.
    const double side = glm::dot(inward, host.corners[(k + 2) % 3] - host.corners[k]) < 0 ? -1 : 1;
    if (side * glm::dot(middle - host.corners[k], inward) < -tolerance) return {};
    const auto is_near = [&](const glm::dvec3& corner) { return glm::distance(corner, host.corners[k]) <= tolerance; };
    shared_corners += std::any_of(face.corners.begin(), face.corners.end(), is_near) ? 1 : 0;
    // A small host tells the plane less well far from itself.
    const double lever = 1 + glm::distance(face.corners[k], middle) / std::sqrt(glm::length(host.normal));
    if (std::abs(glm::dot(face.corners[k] - middle, normal)) > tolerance * std::min(lever, 16.0)) return {};
  }
  if (std::abs(glm::dot(middle - host.corners[0], normal)) > tolerance) return {};
  // Every triangle below the tolerance would pass the tests so far.
  const double cosine = glm::dot(unit_or(face.normal, normal), normal);
  if (std::abs(cosine) < 0.9999) return {};
  return Contact{object, cosine < 0, shared_corners >= 2};
}

/// Calls `visit(triangle)` for those whose boxes come within `margin` of a point in the world.
template <class Visit>
void for_each_triangle_near(const Object& object, const glm::dvec3& point, double margin, Visit visit) {
  const glm::dmat3 inverse = glm::inverse(glm::dmat3(object.instance.transform));
  const glm::dvec3 local = inverse * (point - glm::dvec3(object.instance.transform[3]));
  const glm::dvec3 reach = (glm::abs(inverse[0]) + glm::abs(inverse[1]) + glm::abs(inverse[2])) * margin;
  const double radius = glm::length(reach);
  const Float3 low = to_float3(local - reach);
  const Float3 high = to_float3(local + reach);
  const ClusteredMesh& mesh = *object.clusters;
  const Vec3<const float*> positions = mesh.arrays().positions;
  int clusters = 0;
  for (const Cluster& cluster : mesh.clusters()) {
    const glm::dvec3 offset = to_double(cluster.centre) - local;
    if (!(glm::dot(offset, offset) <= (cluster.radius + radius) * (cluster.radius + radius))) continue;
    if (++clusters > kMostClusters) return;
    for (int t = cluster.first_triangle; t < cluster.first_triangle + cluster.triangle_count; ++t) {
      const auto spans = [&](const float* axis, float from, float to) {
        const float a = axis[mesh.vertex(cluster, t, 0)];
        const float b = axis[mesh.vertex(cluster, t, 1)];
        const float c = axis[mesh.vertex(cluster, t, 2)];
        return std::min(std::min(a, b), c) <= to && std::max(std::max(a, b), c) >= from;
      };
      if (spans(positions.x, low.x, high.x) && spans(positions.y, low.y, high.y) && spans(positions.z, low.z, high.z)) {
        visit(t);
      }
    }
  }
}

}  // namespace

Face face_of(const Instance& instance, std::size_t number, bool mirrored) {
  const Mesh& mesh = *instance.mesh;
  const std::size_t corners = corners_of(mesh.topology);
  Face face{};
  for (std::size_t k = 0; k < 3; ++k) {
    const std::uint32_t vertex = mesh.indices[number * corners + std::min(k, corners - 1)];
    face.corners[k] = transformed(instance.transform, to_double(mesh.positions[vertex]));
  }
  if (corners == 3) {
    face.normal =
        glm::cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]) * (mirrored ? -1.0 : 1.0);
  }
  return face;
}

void FaceSearch::find_contacts(int object, const Face& face, std::vector<Contact>& contacts) const {
  const glm::dvec3 middle = middle_of(face);
  const double tolerance = tolerance_of(objects_[object].bounds);
  int searched = 0;
  tree_.for_each_touching({middle - tolerance, middle + tolerance}, [&](int number) {
    const Object& host = objects_[number];
    for_each_triangle_near(host, middle, tolerance, [&](int triangle) {
      const std::optional<Contact> contact =
          contact_of(face, face_of(host.instance, triangle, host.mirrored), number, tolerance);
      // A face lies in itself, which is no news.
      if (contact && (number != object || contact->is_opposed)) contacts.push_back(*contact);
    });
    return ++searched < kMostObjects;
  });
}

}  // namespace tessera
