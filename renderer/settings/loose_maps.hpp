#pragma once

#include <array>
#include <memory>
#include <string>

#include <tessera/renderer/settings.hpp>

namespace tessera {

/// A map that the settings can put on every material, from a file or from memory.
struct LooseMap {
  Map map;
  const char* setting;
  std::string MaterialOverrides::*path;
};

inline constexpr std::array<LooseMap, 7> kLooseMaps = {{
    {Map::base_color, "base-color-map", &MaterialOverrides::base_color_map},
    {Map::roughness, "roughness-map", &MaterialOverrides::roughness_map},
    {Map::metallic, "metallic-map", &MaterialOverrides::metallic_map},
    {Map::normal, "normal-map", &MaterialOverrides::normal_map},
    {Map::height, "height-map", &MaterialOverrides::height_map},
    {Map::occlusion, "occlusion-map", &MaterialOverrides::occlusion_map},
    {Map::lightmap, "lightmap", &MaterialOverrides::lightmap},
}};

/// Null if that map does not come from memory.
inline std::shared_ptr<const TextureImage> image_in_memory(const MaterialOverrides& overrides, Map map) {
  const auto found = overrides.map_images.find(map);
  return found == overrides.map_images.end() ? nullptr : found->second;
}

}  // namespace tessera
