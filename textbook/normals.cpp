// Which way a surface faces: at a face, at a vertex, and after the object has been moved.

#include <cmath>
#include <map>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// It points to the side from which a, b and c run counter-clockwise.
vec3 face_normal(vec3 a, vec3 b, vec3 c) { return normalize(cross(b - a, c - a)); }

/// What a triangle adds to the normal of its corner a: its own normal, times its angle there. Weighted so, a vertex's
/// normal does not depend on how the faces around it are cut into triangles (Thurmer and Wuthrich 1998).
vec3 vertex_normal_share(vec3 a, vec3 b, vec3 c) {
  const vec3 across = cross(b - a, c - a);
  const float angle = std::atan2(length(across), dot(b - a, c - a));
  return normalize(across) * angle;
}

/// Stretching a shape along an axis turns its normals away from that axis, so they need a matrix of their own.
mat3 normal_matrix(mat4 model) { return transpose(inverse(mat3(model))); }

/// A normal for each vertex. Vertices at one position share theirs, or a seam in the texture would show as a crease.
std::vector<vec3> smooth_normals(const Steps& steps, const Mesh& mesh) {
  std::map<std::array<float, 3>, vec3> sums;
  const auto sum_at = [&](vec3 p) -> vec3& { return sums.try_emplace({p.x, p.y, p.z}, 0.0F).first->second; };
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const vec3 a = to_glm(mesh.positions[mesh.indices[first]]);
    const vec3 b = to_glm(mesh.positions[mesh.indices[first + 1]]);
    const vec3 c = to_glm(mesh.positions[mesh.indices[first + 2]]);
    if (length(cross(b - a, c - a)) == 0) continue;
    sum_at(a) += steps.vertex_normal_share(a, b, c);
    sum_at(b) += steps.vertex_normal_share(b, c, a);
    sum_at(c) += steps.vertex_normal_share(c, a, b);
  }
  std::vector<vec3> normals;
  normals.reserve(mesh.positions.size());
  for (const Float3& position : mesh.positions) normals.push_back(normalize(sum_at(to_glm(position))));
  return normals;
}

}  // namespace tessera::textbook
