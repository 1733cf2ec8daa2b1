#pragma once

// The formulas of the pipeline, in the order that a triangle meets them. Each is a pure function of a few lines, and
// each is an exercise: see docs/exercises.md.
//
// The world is right-handed, and a camera looks along its own -Z. On the screen, x runs right and y runs down, in
// pixels. N is a surface's normal, L points to the light, V to the eye, and H lies half way between L and V. All four
// have unit length, and NoL is the cosine dot(N, L).

#include <glm/glm.hpp>

namespace tessera::textbook {

using glm::ivec2, glm::mat3, glm::mat4, glm::vec2, glm::vec3, glm::vec4;

inline constexpr float kPi = 3.14159265F;

// matrices.cpp
mat4 model_matrix(vec3 translation, mat3 rotation, vec3 scale);
mat4 view_matrix(vec3 eye, vec3 target, vec3 up);
mat4 projection_matrix(float fov_y, float aspect, float z_near, float z_far);

// normals.cpp
vec3 face_normal(vec3 a, vec3 b, vec3 c);
vec3 vertex_normal_share(vec3 a, vec3 b, vec3 c);
mat3 normal_matrix(mat4 model);

// clipping.cpp
float near_plane_crossing(vec4 from, vec4 to);

// rasterization.cpp
vec3 to_screen(vec4 clip, vec2 size);
bool is_front_facing(vec2 a, vec2 b, vec2 c);
float edge_function(vec2 a, vec2 b, vec2 p);
bool is_inside_edge(float value, vec2 a, vec2 b);
vec3 barycentrics(float ab, float bc, float ca);
bool passes_depth_test(float depth, float stored);
vec3 perspective_correct(vec3 weights, vec3 w);
vec3 interpolate(vec3 weights, vec3 a, vec3 b, vec3 c);

// textures.cpp
vec4 bilinear(vec4 top_left, vec4 top_right, vec4 bottom_left, vec4 bottom_right, vec2 fraction);
float mip_level(vec2 uv_dx, vec2 uv_dy, vec2 size);

// surface.cpp
vec3 renormalize(vec3 normal, bool front);
vec3 apply_normal_map(vec3 texel, vec3 normal, vec4 tangent);

// lighting.cpp
float lambert(vec3 N, vec3 L);
float blinn_phong(vec3 N, vec3 L, vec3 V, float shininess);
float ggx_distribution(float NoH, float roughness);
float smith_masking(float NoL, float NoV, float roughness);
vec3 schlick_fresnel(vec3 f0, float VoH);
vec3 cook_torrance(float D, float G, vec3 F, float NoL, float NoV);

// shadows.cpp
bool is_lit(float depth, float stored, float bias);

// display.cpp
vec3 blend(vec3 color, float alpha, vec3 behind);
vec3 reinhard(vec3 radiance, float exposure);
float encode_srgb(float linear);

/// The pipeline calls each formula through this struct, so that an exercise can put the learner's in its place.
struct Steps {
  decltype(&textbook::model_matrix) model_matrix = textbook::model_matrix;
  decltype(&textbook::view_matrix) view_matrix = textbook::view_matrix;
  decltype(&textbook::projection_matrix) projection_matrix = textbook::projection_matrix;
  decltype(&textbook::face_normal) face_normal = textbook::face_normal;
  decltype(&textbook::vertex_normal_share) vertex_normal_share = textbook::vertex_normal_share;
  decltype(&textbook::normal_matrix) normal_matrix = textbook::normal_matrix;
  decltype(&textbook::near_plane_crossing) near_plane_crossing = textbook::near_plane_crossing;
  decltype(&textbook::to_screen) to_screen = textbook::to_screen;
  decltype(&textbook::is_front_facing) is_front_facing = textbook::is_front_facing;
  decltype(&textbook::edge_function) edge_function = textbook::edge_function;
  decltype(&textbook::is_inside_edge) is_inside_edge = textbook::is_inside_edge;
  decltype(&textbook::barycentrics) barycentrics = textbook::barycentrics;
  decltype(&textbook::passes_depth_test) passes_depth_test = textbook::passes_depth_test;
  decltype(&textbook::perspective_correct) perspective_correct = textbook::perspective_correct;
  decltype(&textbook::interpolate) interpolate = textbook::interpolate;
  decltype(&textbook::bilinear) bilinear = textbook::bilinear;
  decltype(&textbook::mip_level) mip_level = textbook::mip_level;
  decltype(&textbook::renormalize) renormalize = textbook::renormalize;
  decltype(&textbook::apply_normal_map) apply_normal_map = textbook::apply_normal_map;
  decltype(&textbook::lambert) lambert = textbook::lambert;
  decltype(&textbook::blinn_phong) blinn_phong = textbook::blinn_phong;
  decltype(&textbook::ggx_distribution) ggx_distribution = textbook::ggx_distribution;
  decltype(&textbook::smith_masking) smith_masking = textbook::smith_masking;
  decltype(&textbook::schlick_fresnel) schlick_fresnel = textbook::schlick_fresnel;
  decltype(&textbook::cook_torrance) cook_torrance = textbook::cook_torrance;
  decltype(&textbook::is_lit) is_lit = textbook::is_lit;
  decltype(&textbook::blend) blend = textbook::blend;
  decltype(&textbook::reinhard) reinhard = textbook::reinhard;
  decltype(&textbook::encode_srgb) encode_srgb = textbook::encode_srgb;

  /// Hears which pixel the steps that follow belong to.
  void (*on_pixel)(ivec2 pixel) = [](ivec2 /*pixel*/) {};
};

}  // namespace tessera::textbook
