#include <limits>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera {
namespace {

constexpr double kLargestFloat = std::numeric_limits<float>::max();
constexpr FieldRange kFraction = {0, 1};
constexpr FieldRange kAmount = {0, 1e9};
constexpr FieldRange kNotNegative = {0, kLargestFloat};
constexpr FieldRange kFinite = {-kLargestFloat, kLargestFloat};

// A range that a row leaves out is from 0 to 1.
constexpr MaterialField kMaterialFields[] = {
    {.name = "base-color",
     .group = "Surface",
     .color = &Material::base_color,
     .help = "A dielectric's diffuse colour, or a metal's reflectance.",
     .map = Map::base_color,
     .slider = kFraction,
     .gltf = "/pbrMetallicRoughness/baseColorFactor"},
    {.name = "metallic",
     .group = "Surface",
     .number = &Material::metallic,
     .help = "0 is a dielectric, and 1 a metal.",
     .map = Map::metallic,
     .slider = kFraction,
     .gltf = "/pbrMetallicRoughness/metallicFactor"},
    {.name = "roughness",
     .group = "Surface",
     .number = &Material::roughness,
     .help = "How widely the microfacets scatter.",
     .map = Map::roughness,
     .slider = kFraction,
     .gltf = "/pbrMetallicRoughness/roughnessFactor"},
    {.name = "ior",
     .group = "Surface",
     .number = &Material::ior,
     .help = "The index of refraction, which gives a dielectric's F0.",
     .range = {1, 10},
     .limits = kNotNegative,
     .slider = FieldRange{1, 3},
     .gltf = "/extensions/KHR_materials_ior/ior",
     .gltf_range = {1, kLargestFloat}},
    {.name = "specular",
     .group = "Surface",
     .number = &Material::specular,
     .help = "Scales a dielectric's highlight.",
     .map = Map::specular,
     .limits = kNotNegative,
     .gltf = "/extensions/KHR_materials_specular/specularFactor"},
    {.name = "specular-color",
     .group = "Surface",
     .color = &Material::specular_color,
     .help = "Tints the highlight.",
     .map = Map::specular_color,
     .limits = kNotNegative,
     .slider = kFraction,
     .gltf = "/extensions/KHR_materials_specular/specularColorFactor",
     .gltf_range = kNotNegative},
    {.name = "glossiness",
     .group = "Surface",
     .number = &Material::glossiness,
     .help = "1 - roughness, in a specular-glossiness material from glTF.",
     .map = Map::glossiness,
     .limits = kNotNegative,
     .gltf = "/extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor"},
    {.name = "shininess",
     .group = "Surface",
     .number = &Material::shininess,
     .help = "The exponent of a classic material.",
     .range = {0, 100000},
     .limits = kNotNegative,
     .slider = FieldRange{0, 1000}},
    {.name = "anisotropy",
     .group = "Surface",
     .number = &Material::anisotropy,
     .help = "Stretches highlights along the tangent.",
     .map = Map::anisotropy,
     .slider = kFraction,
     .gltf = "/extensions/KHR_materials_anisotropy/anisotropyStrength"},
    {.name = "anisotropy-rotation",
     .group = "Surface",
     .number = &Material::anisotropy_rotation,
     .help = "Turns that stretch counter-clockwise, in degrees.",
     .range = {-360, 360},
     .limits = kFinite,
     .gltf = "/extensions/KHR_materials_anisotropy/anisotropyRotation",
     .gltf_range = kFinite},
    {.name = "emissive",
     .group = "Surface",
     .color = &Material::emissive,
     .help = "The surface's own light.",
     .map = Map::emissive,
     .range = kAmount,
     .limits = kNotNegative,
     .slider = kFraction,
     .gltf = "/emissiveFactor",
     .gltf_range = kNotNegative},
    {.name = "normal-strength",
     .group = "Relief",
     .number = &Material::normal_scale,
     .help = "Scales the tilt of the normal map.",
     .map = Map::normal,
     .range = {-100, 100},
     .limits = kFinite,
     .slider = FieldRange{-2, 4},
     .gltf = "/normalTexture/scale",
     .gltf_range = kFinite},
    {.name = "height-scale",
     .group = "Relief",
     .number = &Material::height_scale,
     .help = "The depth of the height map's black.",
     .map = Map::height,
     .limits = kFinite,
     .slider = FieldRange{0, 0.2}},
    {.name = "occlusion-strength",
     .group = "Relief",
     .number = &Material::occlusion_strength,
     .help = "How much the occlusion map darkens.",
     .map = Map::occlusion,
     .gltf = "/occlusionTexture/strength"},
    {.name = "clearcoat",
     .group = "Layers",
     .number = &Material::clearcoat,
     .help = "How much varnish lies on top.",
     .map = Map::clearcoat,
     .slider = kFraction,
     .gltf = "/extensions/KHR_materials_clearcoat/clearcoatFactor"},
    {.name = "clearcoat-roughness",
     .group = "Layers",
     .number = &Material::clearcoat_roughness,
     .help = "The varnish's roughness.",
     .map = Map::clearcoat_roughness,
     .slider = kFraction,
     .gltf = "/extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor"},
    {.name = "clearcoat-normal-strength",
     .group = "Layers",
     .number = &Material::clearcoat_normal_scale,
     .help = "Scales the tilt of the varnish's normal map.",
     .map = Map::clearcoat_normal,
     .range = {-100, 100},
     .limits = kFinite,
     .gltf = "/extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale",
     .gltf_range = kFinite},
    {.name = "sheen-color",
     .group = "Layers",
     .color = &Material::sheen_color,
     .help = "The glow of fibres at grazing angles.",
     .map = Map::sheen_color,
     .limits = kNotNegative,
     .slider = kFraction,
     .gltf = "/extensions/KHR_materials_sheen/sheenColorFactor"},
    {.name = "sheen-roughness",
     .group = "Layers",
     .number = &Material::sheen_roughness,
     .help = "How far that glow spreads.",
     .map = Map::sheen_roughness,
     .limits = kNotNegative,
     .slider = kFraction,
     .gltf = "/extensions/KHR_materials_sheen/sheenRoughnessFactor"},
    {.name = "transmission",
     .group = "Glass",
     .number = &Material::transmission,
     .help = "The share of the diffuse light that passes through instead.",
     .map = Map::transmission,
     .limits = kNotNegative,
     .slider = kFraction,
     .gltf = "/extensions/KHR_materials_transmission/transmissionFactor"},
    {.name = "thickness",
     .group = "Glass",
     .number = &Material::thickness,
     .help = "How far light travels inside. 0 is a thin wall.",
     .map = Map::thickness,
     .range = kAmount,
     .limits = kNotNegative,
     .slider = FieldRange{0, 2},
     .gltf = "/extensions/KHR_materials_volume/thicknessFactor",
     .gltf_range = kNotNegative},
    {.name = "attenuation-color",
     .group = "Glass",
     .color = &Material::attenuation_color,
     .help = "What is left of white light after the attenuation distance.",
     .limits = kNotNegative,
     .gltf = "/extensions/KHR_materials_volume/attenuationColor"},
    {.name = "attenuation-distance",
     .group = "Glass",
     .number = &Material::attenuation_distance,
     .help = "That distance, in scene units. 0 absorbs nothing.",
     .range = kAmount,
     .limits = kNotNegative,
     .gltf = "/extensions/KHR_materials_volume/attenuationDistance",
     .gltf_range = kNotNegative},
    {.name = "alpha",
     .group = "Glass",
     .number = &Material::alpha,
     .help = "The opacity, if the material is masked or blended.",
     .map = Map::alpha,
     .limits = kNotNegative,
     .slider = kFraction,
     .gltf = "/pbrMetallicRoughness/baseColorFactor/3"},
    {.name = "alpha-cutoff",
     .group = "Glass",
     .number = &Material::alpha_cutoff,
     .help = "A masked material is cut away where its alpha is below this.",
     .limits = kNotNegative,
     .gltf = "/alphaCutoff",
     .gltf_range = kNotNegative},
};

constexpr bool lists_maps_in_order() {
  for (int index = 0; index < kMapCount; ++index) {
    if (kMapTable[index].map != static_cast<Map>(index)) return false;
  }
  return true;
}
static_assert(lists_maps_in_order(), "kMapTable needs a row for each Map, in its order");

}  // namespace

Float3 MaterialField::get(const Material& material) const {
  return color != nullptr ? material.*color : Float3{material.*number, material.*number, material.*number};
}

void MaterialField::set(Material& material, const Float3& value) const {
  if (color != nullptr) {
    material.*color = value;
  } else {
    material.*number = value.x;
  }
}

std::span<const MaterialField> material_table() { return kMaterialFields; }

const MaterialField& find_material_field(std::string_view name) {
  std::vector<std::string_view> names;
  for (const MaterialField& field : kMaterialFields) {
    if (field.name == name) return field;
    names.push_back(field.name);
  }
  throw SettingError(
      fmt::format("a material has no '{}'; did you mean '{}'?", printable(name), nearest_name(name, names)));
}

const MapInfo& map_info(Map map) { return kMapTable[static_cast<int>(map)]; }

}  // namespace tessera
