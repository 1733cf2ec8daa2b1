#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/scene/obj/scalar_maps.hpp>
#include <tessera/shading/material.hpp>

// Internal: what an MTL file says, before its textures are read.
namespace tessera::obj {

inline constexpr int kLuminance = 4;

/// A texture statement.
struct MapRequest {
  std::string file;
  std::string place;  ///< The MTL file and line.
  UvTransform transform;
  Sampler sampler;
  std::optional<int> channel;  ///< R, G, B or A as 0 to 3, or `kLuminance`.
  float bump_multiplier = 1;
};

/// One `newmtl` block. Keys are in lower case, and a lone number fills all three of its places.
struct MaterialEntry {
  std::string name;
  std::map<std::string, Float3, std::less<>> numbers;
  std::map<Map, MapRequest> maps;
};

std::vector<MaterialEntry> parse_mtl(std::string_view text, std::string_view file, std::vector<std::string>& warnings);

/// Those of an entry's maps that could be read.
using MapImages = std::map<Map, std::shared_ptr<const TextureImage>>;

Material make_material(const MaterialEntry& entry, const MapImages& images, ScalarMaps& scalar_maps);

}  // namespace tessera::obj
