#pragma once

#include <cstdint>

#include <tessera/core/lanes/namespace.hpp>
#include <tessera/core/vector_types.hpp>
#include <tessera/shading/texture/texture.hpp>

namespace tessera {

/// How many UV sets one material may use.
inline constexpr int kUvSlots = 4;

/// A Material as the kernels read it.
struct MaterialConstants {
  Workflow workflow;
  Float3 base_color;
  float alpha, alpha_cutoff;
  float metallic, roughness, glossiness;
  float ior, specular;
  Float3 dielectric_f0;  ///< From the index of refraction and the specular colour.
  float anisotropy;
  Float2 anisotropy_direction;
  Float3 emissive;
  float normal_scale, occlusion_strength, height_scale;
  float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
  Float3 sheen_color;
  float sheen_roughness;
  float transmission, thickness;
  Float3 absorption;  ///< Halvings of the light per scene unit.
  float dispersion;   ///< How far blue's index lies above `ior`, and red's below it.
  float iridescence, film_ior;
  Float2 film_thickness;  ///< At its map's black and white.
  float diffuse_transmission;
  Float3 diffuse_transmission_color;

  bool has_sheen;
  bool color_is_weighted;  ///< See kLeastColorWeight.
  std::uint32_t maps;      ///< A bit for each Map that it has.

  const TextureGroup* groups;
  int group_count;
  /// The alpha map is in the first plane of this group.
  const TextureGroup* alpha_group;
  /// The height map is read at many places, so it has a group to itself, outside `groups`.
  const TextureGroup* height_group;
};

static_assert(kMapCount < 32, "a set of maps is the bits of an int");

inline namespace TESSERA_ISA {

inline bool has_map(const MaterialConstants& material, Map map) {
  return ((material.maps >> static_cast<int>(map)) & 1) != 0;
}

inline int first_channel(Map map) { return kChannelLayout.first[static_cast<int>(map)]; }

}  // namespace TESSERA_ISA
}  // namespace tessera
