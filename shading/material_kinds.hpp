#pragma once

#include <cstdint>

namespace tessera {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };
enum class MipFilter : std::uint8_t { none, nearest, linear };

/// How a texture is read, as in a glTF sampler.
struct Sampler {
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool magnify_linear = true;
  bool minify_linear = true;
  MipFilter mip = MipFilter::linear;

  bool operator==(const Sampler&) const = default;
};

/// u' = dot(u_row, (u, v, 1)), and likewise v'.
struct UvTransform {
  float u_row[3] = {1, 0, 0};
  float v_row[3] = {0, 1, 0};

  bool operator==(const UvTransform&) const = default;
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// Which of a material's numbers describe its reflection.
enum class Workflow : std::uint8_t {
  metallic_roughness,
  specular_glossiness,  ///< `base_color` is the diffuse colour, and `specular_color` is F0.
  classic,              ///< An MTL without PBR keys: Kd, Ks and Ns are `base_color`, `specular_color` and `shininess`.
  unlit,
};

/// What a texture feeds. Each multiplies the material's number of the same name, if there is one.
/// `kMapTable` says what each holds. A new one goes at the end, whatever its kind.
enum class Map : std::uint8_t {
  base_color,
  emissive,
  specular_color,
  sheen_color,
  lightmap,  ///< Baked light, added to the diffuse light that arrives.
  normal,
  clearcoat_normal,
  anisotropy,
  alpha,
  metallic,
  roughness,
  glossiness,
  occlusion,
  height,  ///< White is the surface, and black lies `height_scale` below it.
  specular,
  clearcoat,
  clearcoat_roughness,
  sheen_roughness,
  transmission,
  thickness,
  iridescence,
  iridescence_thickness,  ///< Runs from the least thickness to the greatest.
  diffuse_transmission,
  diffuse_transmission_color,
};
inline constexpr int kMapCount = static_cast<int>(Map::diffuse_transmission_color) + 1;

}  // namespace tessera
