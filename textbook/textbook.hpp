#pragma once

// The textbook renderer: the pipeline as a course would write it, in plain loops. Start reading in pipeline.cpp.

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>

#include <tessera/core/image.hpp>
#include <tessera/scene/pose.hpp>
#include <tessera/textbook/steps.hpp>

namespace tessera::textbook {

/// A texture at full size, at half of that, and so on down to one texel. Texels are linear, from 0 to 65535.
using MipChain = std::vector<Image<glm::u16vec4>>;

struct Object {
  std::shared_ptr<const Mesh> mesh;
  Material material;
  std::array<std::shared_ptr<const MipChain>, kMapCount> textures;  ///< One for each of the material's maps.
  vec3 translation{0};
  mat3 rotation{1};
  vec3 scale{1};
  bool casts_shadow = true;
};

struct World {
  std::vector<Object> objects;
  std::vector<Light> lights;
  vec3 ambient{0};
  vec3 background{0};
  Camera camera;
};

/// The maps that a surface reads, all with the mesh's first UV set.
inline constexpr std::array kMapsRead = {Map::base_color, Map::alpha,     Map::metallic, Map::roughness,
                                         Map::normal,     Map::occlusion, Map::emissive};

/// The triangle meshes and the lights of a scene at one instant. The camera is left for the caller to place.
World make_world(const Scene& scene, const PoseOptions& pose = {});

enum class Shading : std::uint8_t { phong, gouraud, flat };
/// `automatic` is Blinn-Phong for an OBJ's materials, and else GGX.
enum class Brdf : std::uint8_t { automatic, unlit, lambert, blinn_phong, ggx };
enum class Filter : std::uint8_t { trilinear, bilinear, nearest };
enum class ToneMap : std::uint8_t { neutral, reinhard, none };

struct Options {
  ivec2 size{640, 360};
  bool smooth_normals = false;  ///< Makes vertex normals from the faces, in place of the mesh's own.
  Shading shading = Shading::phong;
  Brdf brdf = Brdf::automatic;
  Filter filter = Filter::trilinear;
  int shadow_size = 1024;  ///< Of each sun's shadow map, in texels. 0 casts no shadows.
  float exposure = 1;
  ToneMap tonemap = ToneMap::neutral;
};

/// What a pass draws into.
struct Framebuffer {
  Image<float> depths;     ///< The z-buffer: 0 is the near plane, and 1 the far one.
  Image<ivec2> triangles;  ///< Which object, and which of its triangles, each depth is from. -1 where none.
  Image<vec3> radiance;
  ByteImage bytes;  ///< The finished picture.
};

Framebuffer render(const World& world, const Options& options, const Steps& steps = {});

}  // namespace tessera::textbook
