// From an object's own space to the world, to the camera, and to clip space, as in OpenGL.
// GLM keeps a matrix as its columns: m[column][row].

#include <algorithm>
#include <cmath>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// Scales, then rotates, then translates. A matrix's columns say where the three axes and the origin end up.
mat4 model_matrix(vec3 translation, mat3 rotation, vec3 scale) {
  return {vec4(rotation[0] * scale.x, 0), vec4(rotation[1] * scale.y, 0), vec4(rotation[2] * scale.z, 0),
          vec4(translation, 1)};
}

/// Undoes the camera's own placement. The inverse of a rotation is its transpose.
mat4 view_matrix(vec3 eye, vec3 target, vec3 up) {
  const vec3 back = normalize(eye - target);
  const vec3 right = normalize(cross(up, back));
  const mat3 turn = transpose(mat3(right, cross(back, right), back));
  mat4 view(turn);
  view[3] = vec4(turn * -eye, 1);
  return view;
}

/// Puts the distance in w. Once divided by that, all that the camera sees lies between -1 and 1 on each axis.
mat4 projection_matrix(float fov_y, float aspect, float z_near, float z_far) {
  const float focal_length = 1 / std::tan(fov_y / 2);
  mat4 projection(0);
  projection[0][0] = focal_length / aspect;
  projection[1][1] = focal_length;
  projection[2][2] = (z_far + z_near) / (z_near - z_far);
  projection[3][2] = 2 * z_far * z_near / (z_near - z_far);
  projection[2][3] = -1;
  return projection;
}

/// The same without perspective: w stays 1.
mat4 orthographic_matrix(vec2 half_size, float z_near, float z_far) {
  mat4 projection(1);
  projection[0][0] = 1 / half_size.x;
  projection[1][1] = 1 / half_size.y;
  projection[2][2] = 2 / (z_near - z_far);
  projection[3][2] = (z_far + z_near) / (z_near - z_far);
  return projection;
}

/// projection * view. Most of a z-buffer's precision lies just behind the near plane, so a camera that names no planes
/// gets them as tight as the models allow.
mat4 camera_matrix(const Steps& steps, const Camera& camera, float aspect, const std::vector<Model>& models) {
  const vec3 eye(camera.eye);
  const vec3 forward = normalize(vec3(camera.forward));
  float nearest = std::numeric_limits<float>::max();
  float farthest = 1e-6F;
  for (const Model& model : models) {
    if (model.triangles.empty()) continue;
    const float ahead = dot(model.bounds.centre() - eye, forward);
    const float reach = std::abs(ahead) + model.bounds.radius();
    nearest = std::min(nearest, std::max(ahead - model.bounds.radius(), reach / 1000));
    farthest = std::max(farthest, reach);
  }
  const auto z_near = static_cast<float>(camera.near_plane.value_or(std::min(nearest, farthest) / 2));
  const auto z_far = static_cast<float>(camera.far_plane.value_or(2 * std::max(farthest, z_near)));

  const mat4 view = steps.view_matrix(eye, eye + forward * farthest, camera.up);
  if (camera.projection == Projection::orthographic) {
    return orthographic_matrix(vec2(aspect, 1) * static_cast<float>(camera.half_height), z_near, z_far) * view;
  }
  return steps.projection_matrix(glm::radians(static_cast<float>(camera.fov)), aspect, z_near, z_far) * view;
}

}  // namespace tessera::textbook
