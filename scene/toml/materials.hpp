#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tessera/scene/loading/asset_files.hpp>
#include <tessera/scene/toml/section.hpp>
#include <tessera/shading/material.hpp>

// Internal: a scene file's [material.NAME] and [[edit]] tables.
namespace tessera::scene_file {

struct MaterialChoice {
  Material material;
  std::optional<bool> double_sided;  ///< If not given, a model stays as it was.
};

/// Each image is read once, however many maps use it.
using ImageCache = std::map<std::filesystem::path, std::shared_ptr<const TextureImage>>;

MaterialChoice read_material(const toml::node& table, const std::string& name, const AssetFiles& files,
                             ImageCache& images);

/// Changes the numbers and colours that an [[edit]] table gives, in the material that it names, and keeps the rest.
void edit_material(const toml::node& table, std::vector<Material>& materials);

}  // namespace tessera::scene_file
