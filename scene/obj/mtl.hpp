#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/shading/material.hpp>

// Internal: what an MTL file says, before its textures are read.
namespace tessera::obj {

/// A texture statement.
struct MapRequest {
  std::string file;
  std::string place;  ///< The MTL file and line.
  UvTransform transform;
  Sampler sampler;
  std::optional<int> channel;
  float bump_multiplier = 1;
};

/// One `newmtl` block. Keys are in lower case, and a lone number fills all three of its places.
struct MaterialEntry {
  std::string name;
  std::map<std::string, Float3, std::less<>> numbers;
  std::map<Map, MapRequest> maps;
};

std::vector<MaterialEntry> parse_mtl(std::string_view text, std::string_view file);

/// `images` holds those of the entry's maps that could be read.
Material make_material(const MaterialEntry& entry, const std::map<Map, std::shared_ptr<const TextureImage>>& images);

}  // namespace tessera::obj
