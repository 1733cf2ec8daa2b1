// The vertex stage: a mesh becomes triangles in the world, and then in clip space.

#include <utility>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

Model place_in_world(const Frame& frame, int number) {
  const Object& object = frame.world.objects[number];
  const Mesh& mesh = *object.mesh;
  const mat4 to_world = frame.steps.model_matrix(object.translation, object.rotation, object.scale);
  const mat3 for_normals = frame.steps.normal_matrix(to_world);
  const bool mirrored = determinant(mat3(to_world)) < 0;
  const bool smooths = frame.options.smooth_normals;
  const std::vector<vec3> smoothed = smooths ? smooth_normals(frame.steps, mesh) : std::vector<vec3>();

  const auto vertex_at = [&](std::uint32_t i) {
    Vertex vertex;
    vertex.position = to_world * vec4(to_glm(mesh.positions[i]), 1);
    vertex.normal = normalize(for_normals * (smooths ? smoothed[i] : to_glm(mesh.normals[i])));
    if (!mesh.tangents.empty()) {
      const vec4 tangent = to_glm(mesh.tangents[i]);
      vertex.tangent = vec4(normalize(mat3(to_world) * vec3(tangent)), mirrored ? -tangent.w : tangent.w);
    }
    if (!mesh.uv_sets.empty() && !mesh.uv_sets[0].empty()) vertex.uv = {mesh.uv_sets[0][i].x, mesh.uv_sets[0][i].y};
    if (!mesh.colors.empty()) vertex.color = to_glm(mesh.colors[i]);
    return vertex;
  };

  Model model = {&object, number};
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    Triangle triangle = {vertex_at(mesh.indices[i]), vertex_at(mesh.indices[i + 1]), vertex_at(mesh.indices[i + 2])};
    if (mirrored) std::swap(triangle[1], triangle[2]);  // In a mirror, clocks run backwards.
    for (const Vertex& corner : triangle) model.bounds.add(corner.position);
    model.triangles.push_back(triangle);
  }
  return model;
}

Triangle to_clip_space(Triangle triangle, const mat4& view_projection) {
  for (Vertex& corner : triangle) corner.clip = view_projection * vec4(corner.position, 1);
  return triangle;
}

/// The point of a triangle that has these barycentric weights. Every attribute is mixed in the same way.
Vertex mix_corners(vec3 weights, const Triangle& triangle, const Steps& steps) {
  const auto& [a, b, c] = triangle;
  return {.clip = weights[0] * a.clip + weights[1] * b.clip + weights[2] * c.clip,
          .position = steps.interpolate(weights, a.position, b.position, c.position),
          .normal = steps.interpolate(weights, a.normal, b.normal, c.normal),
          .tangent = weights[0] * a.tangent + weights[1] * b.tangent + weights[2] * c.tangent,
          .uv = weights[0] * a.uv + weights[1] * b.uv + weights[2] * c.uv,
          .color = weights[0] * a.color + weights[1] * b.color + weights[2] * c.color,
          .light = {steps.interpolate(weights, a.light.diffuse, b.light.diffuse, c.light.diffuse),
                    steps.interpolate(weights, a.light.specular, b.light.specular, c.light.specular)}};
}

}  // namespace tessera::textbook
