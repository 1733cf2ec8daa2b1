// Each exercise as someone else might write it: from GLM, in doubles, or in another form that books give. The test
// compiles this file as it would a learner's, so CMake does not.

#include <algorithm>
#include <cmath>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

using namespace glm;

namespace other {

mat4 model_matrix(const vec3& t, const mat3& r, const vec3& s) { return scale(translate(mat4(1), t) * mat4(r), s); }

mat4 view_matrix(vec3 eye, vec3 target, vec3 up) { return lookAt(eye, target, up); }

mat4 projection_matrix(float fov_y, float aspect, float z_near, float z_far) {
  const float top = z_near * std::tan(fov_y * 0.5F);
  return frustum(-top * aspect, top * aspect, -top, top, z_near, z_far);
}

vec3 face_normal(dvec3 a, dvec3 b, dvec3 c) { return normalize(cross(a, b) + cross(b, c) + cross(c, a)); }

vec3 vertex_normal_share(vec3 a, vec3 b, vec3 c) {
  const vec3 u = normalize(b - a);
  const vec3 v = normalize(c - a);
  return std::acos(dot(u, v)) * normalize(cross(u, v));
}

mat3 normal_matrix(mat4 model) {
  const mat3 m(model);
  return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * sign(determinant(m));
}

float near_plane_crossing(vec4 from, vec4 to) { return -(from.w + from.z) / ((to.w - from.w) + (to.z - from.z)); }

vec3 to_screen(vec4 clip, vec2 size) {
  const vec3 unit = vec3(clip) * (0.5F / clip.w) + 0.5F;
  return {unit.x * size.x, size.y - unit.y * size.y, unit.z};
}

bool is_front_facing(vec2 a, vec2 b, vec2 c) {
  return a.x * b.y - b.x * a.y + b.x * c.y - c.x * b.y + c.x * a.y - a.x * c.y < 0;
}

float edge_function(vec2 a, vec2 b, vec2 p) { return (b.y - a.y) * p.x + (a.x - b.x) * p.y + (b.x * a.y - a.x * b.y); }

bool is_inside_edge(float value, vec2 a, vec2 b) {
  const vec2 way = b - a;
  return (way.y != 0 ? way.y > 0 : way.x < 0) ? value >= 0 : value > 0;
}

vec3 barycentrics(float ab, float bc, float ca) {
  const float per_area = 1 / (ca + bc + ab);
  return {1 - ca * per_area - ab * per_area, ca * per_area, ab * per_area};
}

bool passes_depth_test(float depth, float stored) { return stored - depth > 0; }

vec3 perspective_correct(vec3 weights, vec3 w) {
  const vec3 q = weights * vec3(w.y * w.z, w.x * w.z, w.x * w.y);
  return q / dot(q, vec3(1));
}

vec3 interpolate(vec3 weights, vec3 a, vec3 b, vec3 c) { return a + weights.y * (b - a) + weights.z * (c - a); }

vec4 bilinear(vec4 a, vec4 b, vec4 c, vec4 d, vec2 t) {
  return a + (b - a) * t.x + (c - a) * t.y + (a - b - c + d) * t.x * t.y;
}

float mip_level(vec2 dx, vec2 dy, vec2 size) {
  return std::max(0.0, 0.5 * std::log(std::max(dot(dx * size, dx * size), dot(dy * size, dy * size))) / std::log(2.0));
}

vec3 renormalize(vec3 normal, bool front) { return normal / (front ? length(normal) : -length(normal)); }

vec3 apply_normal_map(vec3 texel, vec3 normal, vec4 tangent) {
  const vec3 d = texel - 0.5F;
  return normalize(d.x * vec3(tangent) - sign(tangent.w) * d.y * cross(vec3(tangent), normal) + d.z * normal);
}

double lambert(vec3 N, vec3 L) { return dot(N, L) > 0 ? dot(N, L) / 3.1416 : 0; }

float blinn_phong(vec3 N, vec3 L, vec3 V, float s) {
  const double cosine = (dot(N, L) + dot(N, V)) / length(dvec3(L) + dvec3(V));
  return cosine > 0 ? std::exp(s * std::log(cosine)) * (s + 2) * M_1_PI / 8 : 0;
}

float ggx_distribution(float NoH, float roughness) {
  const float a2 = std::pow(roughness, 4.0F);
  const float d = NoH * NoH * (a2 - 1) + 1;
  return a2 / (pi<float>() * d * d);
}

float smith_masking(float NoL, float NoV, float roughness) {
  const float a2 = std::pow(roughness, 4.0F);
  return 2 * NoL * NoV / (NoV * std::sqrt(a2 + (1 - a2) * NoL * NoL) + NoL * std::sqrt(a2 + (1 - a2) * NoV * NoV));
}

vec3 schlick_fresnel(vec3 f0, float VoH) {
  const float m = 1 - VoH;
  return mix(f0, vec3(1), m * m * m * m * m);
}

vec3 cook_torrance(float D, float G, vec3 F, float NoL, float NoV) { return F * (0.25F * (G / NoL / NoV) * D); }

bool is_lit(float depth, float stored, float bias) { return depth < stored + bias; }

vec3 blend(vec3 color, float alpha, vec3 behind) { return behind + alpha * (color - behind); }

vec3 reinhard(vec3 radiance, float exposure) { return 1.0F - 1.0F / (1.0F + exposure * radiance); }

float encode_srgb(float x) { return x < 0.00313066844 ? x * 12.92 : 1.055 * std::exp(std::log(x) / 2.4) - 0.055; }

}  // namespace other
