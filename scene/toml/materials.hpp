#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <tessera/scene/asset_files.hpp>
#include <tessera/scene/toml/section.hpp>
#include <tessera/shading/material.hpp>

// Internal: a scene file's [material.NAME] tables.
namespace tessera::scene_file {

struct MaterialChoice {
  Material material;
  std::optional<bool> double_sided;  ///< If not given, a model stays as it was.
};

/// Each image is read once, however many maps use it.
using ImageCache = std::map<std::filesystem::path, std::shared_ptr<const TextureImage>>;

MaterialChoice read_material(const toml::node& table, const std::string& name, const AssetFiles& files,
                             ImageCache& images);

}  // namespace tessera::scene_file
