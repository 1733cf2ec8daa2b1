#pragma once

#include <cstdint>

#include <tessera/shading/material_kinds.hpp>

// The maps' half of the material table. It is plain data, so that kernels can take their layout from it.
namespace tessera {

/// What a map's texels hold.
enum class MapContent : std::uint8_t {
  color,   ///< Three channels in sRGB.
  normal,  ///< Three channels of data that are a unit vector in tangent space.
  triple,  ///< Three other channels of data.
  number,  ///< One channel of data.
};

struct MapInfo {
  Map map;
  const char* name;
  MapContent content;
  const char* gltf = "";  ///< Its texture, as a JSON pointer below a glTF material. Empty if glTF has none.
  int gltf_channel = 0;   ///< Where glTF keeps a map of one channel: R, G, B or A, as 0 to 3.
  int channels = content == MapContent::number ? 1 : 3;
};

/// A row for each Map, in its order.
inline constexpr MapInfo kMapTable[kMapCount] = {
    {Map::base_color, "base-color", MapContent::color, "/pbrMetallicRoughness/baseColorTexture"},
    {Map::emissive, "emissive", MapContent::color, "/emissiveTexture"},
    {Map::specular_color, "specular-color", MapContent::color,
     "/extensions/KHR_materials_specular/specularColorTexture"},
    {Map::sheen_color, "sheen-color", MapContent::color, "/extensions/KHR_materials_sheen/sheenColorTexture"},
    {Map::lightmap, "light", MapContent::color},
    {Map::normal, "normal", MapContent::normal, "/normalTexture"},
    {Map::clearcoat_normal, "clearcoat-normal", MapContent::normal,
     "/extensions/KHR_materials_clearcoat/clearcoatNormalTexture"},
    {Map::anisotropy, "anisotropy", MapContent::triple, "/extensions/KHR_materials_anisotropy/anisotropyTexture"},
    {Map::alpha, "alpha", MapContent::number, "/pbrMetallicRoughness/baseColorTexture", 3},
    {Map::metallic, "metallic", MapContent::number, "/pbrMetallicRoughness/metallicRoughnessTexture", 2},
    {Map::roughness, "roughness", MapContent::number, "/pbrMetallicRoughness/metallicRoughnessTexture", 1},
    {Map::glossiness, "glossiness", MapContent::number,
     "/extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture", 3},
    {Map::occlusion, "occlusion", MapContent::number, "/occlusionTexture", 0},
    {Map::height, "height", MapContent::number},
    {Map::specular, "specular", MapContent::number, "/extensions/KHR_materials_specular/specularTexture", 3},
    {Map::clearcoat, "clearcoat", MapContent::number, "/extensions/KHR_materials_clearcoat/clearcoatTexture", 0},
    {Map::clearcoat_roughness, "clearcoat-roughness", MapContent::number,
     "/extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture", 1},
    {Map::sheen_roughness, "sheen-roughness", MapContent::number,
     "/extensions/KHR_materials_sheen/sheenRoughnessTexture", 3},
    {Map::transmission, "transmission", MapContent::number,
     "/extensions/KHR_materials_transmission/transmissionTexture", 0},
    {Map::thickness, "thickness", MapContent::number, "/extensions/KHR_materials_volume/thicknessTexture", 1},
    {Map::iridescence, "iridescence", MapContent::number, "/extensions/KHR_materials_iridescence/iridescenceTexture",
     0},
    {Map::iridescence_thickness, "iridescence-thickness", MapContent::number,
     "/extensions/KHR_materials_iridescence/iridescenceThicknessTexture", 1},
    {Map::diffuse_transmission, "diffuse-transmission", MapContent::number,
     "/extensions/KHR_materials_diffuse_transmission/diffuseTransmissionTexture", 3},
    {Map::diffuse_transmission_color, "diffuse-transmission-color", MapContent::color,
     "/extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorTexture"},
};

}  // namespace tessera
