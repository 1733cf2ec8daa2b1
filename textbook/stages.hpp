#pragma once

// What the stages hand to each other, in the order of the pipeline.

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include <tessera/textbook/textbook.hpp>

namespace tessera::textbook {

inline vec3 to_glm(Float3 v) { return {v.x, v.y, v.z}; }
inline vec4 to_glm(Float4 v) { return {v.x, v.y, v.z, v.w}; }
inline float largest(vec3 v) { return glm::max(v.x, glm::max(v.y, v.z)); }

/// The light that a point sends to the eye. The diffuse part is still to be multiplied by the base colour.
struct Reflection {
  vec3 diffuse{0};
  vec3 specular{0};
};

/// A corner of a triangle, or any point between the corners. All but `clip` is in world space.
struct Vertex {
  vec4 clip{0};
  vec3 position{0};
  vec3 normal{0};
  vec4 tangent{0};  ///< w is -1 where the texture is mirrored, and else 1.
  vec2 uv{0};
  vec4 color{1};
  Reflection light;  ///< Under flat and Gouraud shading.
};

/// Seen from the front, the corners run counter-clockwise.
using Triangle = std::array<Vertex, 3>;

/// A triangle on the screen. Whichever side shows, its corners now run counter-clockwise.
struct ScreenTriangle {
  Triangle corners;
  vec2 a, b, c;
  vec3 depths;
  bool front;
};

/// The piece of a triangle that falls in one pixel.
struct Fragment {
  Vertex point;
  bool front = true;
  vec2 uv_dx{0};  ///< How uv changes from here to the next pixel on the right,
  vec2 uv_dy{0};  ///< and to the next one down.
};

/// A material at one point, with its textures read.
struct Surface {
  Brdf brdf;
  vec3 position;
  vec3 smooth_normal;  ///< N without the normal map.
  vec3 N;
  vec3 base_color;
  float alpha;
  float metallic;
  float roughness;
  vec3 specular;  ///< The share of light that it mirrors head on, if it is no metal.
  float matte;    ///< The share that Blinn-Phong leaves for the diffuse term.
  float occlusion;
  vec3 emission;
};

struct Box {
  vec3 low{std::numeric_limits<float>::max()};
  vec3 high{std::numeric_limits<float>::lowest()};

  void add(vec3 point) {
    low = min(low, point);
    high = max(high, point);
  }
  vec3 centre() const { return (low + high) / 2.0F; }
  float radius() const { return distance(low, high) / 2; }
};

/// An object's triangles, in world space.
struct Model {
  const Object* object;
  int number;
  std::vector<Triangle> triangles;
  Box bounds;
};

/// The depths of the world as a sun sees it.
struct ShadowMap {
  mat4 view_projection;
  float texel_size;  ///< In world units.
  Image<float> depths;
};

/// What stays the same while a picture is drawn.
struct Frame {
  const World& world;
  const Options& options;
  const Steps& steps;
  std::vector<std::optional<ShadowMap>> shadow_maps;  ///< One for each light.
};

enum class Faces { front, back, both };

// matrices.cpp
mat4 orthographic_matrix(vec2 half_size, float z_near, float z_far);
mat4 camera_matrix(const Steps& steps, const Camera& camera, float aspect, const std::vector<Model>& models);

// normals.cpp
std::vector<vec3> smooth_normals(const Steps& steps, const Mesh& mesh);

// vertices.cpp
Model place_in_world(const Frame& frame, int number);
Triangle to_clip_space(Triangle triangle, const mat4& view_projection);
Vertex mix_corners(vec3 weights, const Triangle& triangle, const Steps& steps = {});

// clipping.cpp
std::vector<Triangle> clip_to_near_plane(const Steps& steps, const Triangle& triangle);

// rasterization.cpp
std::optional<ScreenTriangle> project_and_cull(const Steps& steps, Triangle triangle, ivec2 size, Faces faces);
std::vector<ivec2> bounding_box(const ScreenTriangle& triangle, ivec2 size);
vec3 edge_values(const Steps& steps, const ScreenTriangle& triangle, vec2 p);
bool covers(const Steps& steps, const ScreenTriangle& triangle, vec3 edges);
Fragment make_fragment(const Steps& steps, const ScreenTriangle& triangle, vec3 weights, vec2 p);

// textures.cpp
MipChain make_mip_chain(const TextureImage& image, bool is_srgb);
vec4 sample(const Frame& frame, const Object& object, Map map, const Fragment& fragment);

// surface.cpp
Surface surface_at(const Frame& frame, const Object& object, const Fragment& fragment);

// lighting.cpp
Reflection light_surface(const Frame& frame, const Surface& surface);
void light_corners(const Frame& frame, const Object& object, Triangle& triangle);

// shadows.cpp
std::optional<ShadowMap> draw_shadow_map(const Frame& frame, const Light& light, const std::vector<Model>& models);
float light_visibility(const Steps& steps, const ShadowMap& map, const Surface& surface, vec3 L);

// display.cpp
float decode_srgb(float encoded);
ByteImage develop(const Frame& frame, const Image<vec3>& radiance);

}  // namespace tessera::textbook
