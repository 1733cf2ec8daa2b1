#include "viewer/document/scene_saving.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>
#include <toml++/toml.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

namespace tessera::viewer {
namespace {

namespace fs = std::filesystem;

/// A name that is relative to the folder `from`, as seen from the folder `to`.
std::string moved_name(const std::string& name, const fs::path& from, const fs::path& to) {
  return name.starts_with(kBuiltinPrefix) ? name : fs::proximate(fs::absolute(from / name), to).string();
}

void move_file_names(toml::node& node, const fs::path& from, const fs::path& to) {
  if (toml::array* list = node.as_array()) {
    for (toml::node& item : *list) move_file_names(item, from, to);
  } else if (toml::table* table = node.as_table()) {
    for (auto&& [key, value] : *table) {
      const bool names_file = value.is_string() && (key == "source" || key.str().ends_with("map"));
      if (names_file) *value.as_string() = moved_name(value.as_string()->get(), from, to);
      move_file_names(value, from, to);
    }
  }
}

/// What a scene file says beside its settings. Any other source becomes the one model.
toml::table contents_of(const Source& source, const fs::path& folder) {
  toml::table contents;
  if (source.text.empty()) {
    toml::table model{{"source", moved_name(source.name, "", folder)}};
    if (!source.options.scene.empty()) model.insert("scene", source.options.scene);
    contents.insert("model", toml::array{std::move(model)});
    return contents;
  }
  toml::table file = toml::parse(source.text);
  for (const char* key : {"model", "material", "edit"}) {
    if (toml::node* part = file.get(key)) contents.insert(key, std::move(*part));
  }
  move_file_names(contents, fs::path(source.name).parent_path(), folder);
  return contents;
}

toml::table table_of(const Settings& settings, const fs::path& folder) {
  toml::table table;
  for (const SceneSetting& entry : changed_settings(settings)) {
    const SettingInfo& setting = find_setting(entry.name);
    if (setting.group == SettingGroup::machine) continue;
    if (setting.form.type == SettingType::lights) {
      table.emplace<toml::array>(entry.name).first->second.as_array()->push_back(entry.value);
    } else {
      const bool is_file =
          setting.form.type == SettingType::path && std::ranges::count(setting.form.choices, entry.value) == 0;
      table.insert(entry.name, is_file ? moved_name(entry.value, "", folder) : entry.value);
    }
  }
  return table;
}

std::string spell_edits(const MaterialEdits& edits) {
  std::string text;
  int material = -1;
  for (const auto& [which, value] : edits) {
    if (which.first != material) text += fmt::format("\n[[edit]]\nmaterial = {}\n", which.first);
    material = which.first;
    const MaterialKnob& knob = material_knobs()[which.second];
    text += knob.number != nullptr ? fmt::format("{} = {}\n", knob.name, value.x)
                                   : fmt::format("{} = [{}, {}, {}]\n", knob.name, value.x, value.y, value.z);
  }
  return text;
}

}  // namespace

void save_scene(const Document& document, const fs::path& path) {
  if (extension_of(path) != ".toml")
    throw FileError(fmt::format("{}: a scene file's name ends in .toml", path.string()));
  const fs::path folder = fs::absolute(path).parent_path();
  std::ostringstream text;
  text << "version = 1\n"
       << table_of(document.side().settings, folder) << "\n\n"
       << contents_of(document.source, folder) << "\n"
       << spell_edits(document.side().edits);
  write_file(path, text.str());
}

}  // namespace tessera::viewer
