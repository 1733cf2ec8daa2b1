#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

/// A new value for one number or colour of one material.
struct MaterialEdit {
  int material = 0;   ///< Its index in `Scene::materials`.
  std::string field;  ///< A name from `material_table`.
  Float3 value{};     ///< A number stands in x.
};

/// What a scene file is written from.
struct SceneRecipe {
  /// A model or a built-in scene, as in `Scene::source`. Or a scene file, whose models, materials and edits are taken
  /// over, but not its settings.
  SceneSource source;
  Settings settings;
  std::vector<MaterialEdit> edits;
  /// If not empty, the source is a scene file with this text, and is not read. See `parse_scene_file`.
  std::string source_text;
};

/// Writes a scene file that draws the recipe's picture. It refers to models and images by their paths from its own
/// folder, and leaves out the `machine` settings. If a scene file cannot hold some part of the recipe, this throws and
/// writes nothing.
void save_scene_file(const SceneRecipe& recipe, const std::filesystem::path& path);

}  // namespace tessera
