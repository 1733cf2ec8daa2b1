#pragma once

#include <array>
#include <memory>
#include <string>

#include <tessera/core/image.hpp>
#include <tessera/shading/material_kinds.hpp>

namespace tessera {

struct TextureMap {
  std::shared_ptr<const TextureImage> image;  ///< Null where the material has no such map.
  int channel = 0;                            ///< For a map of one channel: R, G, B or A, as 0 to 3.
  int uv_set = 0;
  UvTransform transform;
  Sampler sampler;

  bool operator==(const TextureMap&) const = default;
};

/// A surface, in the terms of glTF and its KHR_materials extensions. Colours are linear.
struct Material {
  std::string name;
  Workflow workflow = Workflow::metallic_roughness;
  bool double_sided = false;

  Float3 base_color{1, 1, 1};
  /// The opacity. For a texture's alpha, give `Map::alpha` that image too, with `channel = 3`.
  float alpha = 1;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;

  float metallic = 0;
  float roughness = 0.5F;
  float glossiness = 1;
  float shininess = 32;
  float ior = 1.5F;
  float specular = 1;
  Float3 specular_color{1, 1, 1};
  float anisotropy = 0;
  float anisotropy_rotation = 0;  ///< Degrees from the tangent, counter-clockwise.

  Float3 emissive{0, 0, 0};
  float normal_scale = 1;
  float occlusion_strength = 1;
  float height_scale = 0.03F;  ///< In units of u and v.

  float clearcoat = 0;
  float clearcoat_roughness = 0;
  float clearcoat_normal_scale = 1;
  Float3 sheen_color{0, 0, 0};
  float sheen_roughness = 0;
  float transmission = 0;
  float thickness = 0;             ///< In the mesh's own units. 0 is a thin wall.
  float attenuation_distance = 0;  ///< In scene units. 0 absorbs nothing.
  Float3 attenuation_color{1, 1, 1};

  std::array<TextureMap, kMapCount> maps;

  float iridescence = 0;
  float iridescence_ior = 1.3F;
  float iridescence_thickness = 400;  ///< In nanometres, as is the next.
  float iridescence_least_thickness = 100;
  float diffuse_transmission = 0;
  Float3 diffuse_transmission_color{1, 1, 1};
  float dispersion = 0;  ///< 20 over the Abbe number.

  TextureMap& map(Map which) { return maps.at(static_cast<std::size_t>(which)); }
  const TextureMap& map(Map which) const { return maps.at(static_cast<std::size_t>(which)); }
  bool has(Map which) const { return map(which).image != nullptr; }
  bool operator==(const Material&) const = default;
};

/// The roughness of the lobe that peaks as high as a Blinn-Phong one: shininess = 2 / roughness^4 - 2.
float roughness_of_shininess(float shininess);

}  // namespace tessera
