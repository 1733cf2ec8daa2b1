#include "viewer/document/scene_saving.hpp"

#include <tessera/renderer/scene_writer.hpp>

#include "viewer/document/live_shader.hpp"

namespace tessera::viewer {

void save_scene(const Document& document, const std::filesystem::path& path) {
  const Source& source = document.source;
  SceneRecipe recipe = {
      .source = {source.name, source.options.scene}, .settings = document.side().settings, .source_text = source.text};
  copy_shaders({}, recipe.settings);
  for (const auto& [which, value] : document.side().edits) {
    recipe.edits.push_back({which.first, std::string(material_table()[which.second].name), value});
  }
  save_scene_file(recipe, path);
}

}  // namespace tessera::viewer
