#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/scene_writer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/toml/section.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera {
namespace scene_writer {
namespace {

namespace fs = std::filesystem;

std::string spell_table(const toml::table& table) {
  std::ostringstream text;
  text << toml::toml_formatter(table, toml::format_flags::allow_unicode_strings) << '\n';
  return text.str();
}

/// TOML holds only UTF-8, and its writer would quietly turn other bytes into other letters.
std::string checked_text(std::string text) {
  const toml::table table{{"text", text}};
  if (scene_file::parse_toml(spell_table(table), "text") != table) {
    throw DataError(fmt::format("a scene file cannot hold '{}', which is not UTF-8", printable(text)));
  }
  return text;
}

/// The name by which a scene file in `folder` finds `file`.
std::string name_from(const fs::path& folder, const fs::path& file) {
  // If the file itself is a link, it stays one: its own extension and its own neighbours are the ones that count.
  const fs::path way = fs::proximate(fs::absolute(file).parent_path(), folder);
  const std::string name = (way / file.filename()).lexically_normal().generic_string();
  if (name.find('\\') != std::string::npos) {
    throw DataError(fmt::format("a scene file cannot name {}: it takes a backslash for a slash", printable(name)));
  }
  // A file may be called "sky" or "builtin:cube.obj".
  const bool reads_as_word = name.starts_with(kBuiltinPrefix) || name.find_first_of("./") == std::string::npos;
  return checked_text(reads_as_word ? "./" + name : name);
}

void move_file_names(toml::node& node, const fs::path& from, const fs::path& to) {
  if (toml::array* list = node.as_array()) {
    for (toml::node& item : *list) move_file_names(item, from, to);
  } else if (toml::table* table = node.as_table()) {
    for (auto&& [key, value] : *table) {
      move_file_names(value, from, to);
      if (!value.is_string()) continue;
      std::string& name = value.as_string()->get();
      const bool is_file = key == "source" ? !name.starts_with(kBuiltinPrefix) : key.str().ends_with("map");
      if (!is_file) continue;
      std::ranges::replace(name, '\\', '/');
      name = name_from(to, from / name);
    }
  }
}

toml::table one_model(const SceneSource& source, const fs::path& folder) {
  const bool is_builtin = source.name.starts_with(kBuiltinPrefix);
  toml::table model{{"source", is_builtin ? checked_text(source.name) : name_from(folder, source.name)}};
  if (!source.scene.empty()) model.insert("scene", checked_text(source.scene));
  return toml::table{{"model", toml::array{std::move(model)}}};
}

/// What a scene file says beside its settings.
toml::table contents_of(std::string_view text, const fs::path& path, const fs::path& folder) {
  toml::table file = scene_file::parse_toml(text, path);
  toml::table contents;
  for (const char* key : {"model", "material"}) {
    if (toml::node* part = file.get(key)) contents.insert(key, std::move(*part));
  }
  // More [[edit]] tables may follow, which TOML forbids after a list in brackets.
  if (toml::array* edits = file["edit"].as_array(); edits != nullptr && edits->is_array_of_tables()) {
    for (toml::node& edit : *edits) edit.as_table()->is_inline(false);
    contents.insert("edit", std::move(*edits));
  }
  move_file_names(contents, path.parent_path(), folder);
  return contents;
}

toml::table contents_of(const SceneRecipe& recipe, const fs::path& folder) {
  const std::string& name = recipe.source.name;
  if (!recipe.source_text.empty()) return contents_of(recipe.source_text, name, folder);
  if (name.empty()) throw DataError("a scene file needs a source: it cannot hold a scene that a program has built");
  if (extension_of(name) == ".toml") return contents_of(as_text(read_file(name)), name, folder);
  return one_model(recipe.source, folder);
}

bool names_file(const SettingInfo& setting, const std::string& value) {
  const bool is_word = std::ranges::count(setting.form.choices, value) > 0 || (setting.optional && value == "auto");
  return setting.form.type == SettingType::path && !is_word;
}

std::string spell_settings(const Settings& settings, const fs::path& folder) {
  if (settings.shader != nullptr || !settings.material_shaders.empty())
    throw SettingError("shader: a scene file never runs code, so it cannot hold one");
  if (settings.light.environment_image || !settings.material.map_images.empty()) {
    throw SettingError("a scene file cannot hold an image from memory: save the image, and set its path instead");
  }
  validate_settings(settings);
  const std::vector<SceneSetting> entries = changed_settings(settings);
  std::string text;
  for (const SettingInfo& setting : settings_table()) {
    if (setting.group == SettingGroup::machine) continue;
    toml::array values;
    for (const SceneSetting& entry : entries) {
      if (entry.name != setting.name) continue;
      values.push_back(names_file(setting, entry.value) ? name_from(folder, entry.value) : checked_text(entry.value));
    }
    if (values.empty()) continue;
    toml::table line;
    line.insert(setting.name, setting.form.type == SettingType::lights ? values : values.front());
    text += spell_table(line);
  }
  return text;
}

std::string spell_edit(const MaterialEdit& edit) {
  const MaterialField& field = find_material_field(edit.field);
  const auto spell = [&](float number) {
    if (number >= field.range.min && number <= field.range.max) return fmt::format("{}", number);
    throw SettingError(fmt::format("material {}: in a scene file, {} is from {:g} to {:g}, not {}", edit.material,
                                   field.name, field.range.min, field.range.max, number));
  };
  if (field.number != nullptr) return spell(edit.value.x);
  return fmt::format("[{}, {}, {}]", spell(edit.value.x), spell(edit.value.y), spell(edit.value.z));
}

/// One table for each material. Of two edits to one field, the later wins.
std::string spell_edits(const std::vector<MaterialEdit>& edits) {
  std::map<int, std::map<std::string, std::string>> tables;
  for (const MaterialEdit& edit : edits) {
    if (edit.material < 0) throw SettingError(fmt::format("there is no material {} to edit", edit.material));
    tables[edit.material][edit.field] = spell_edit(edit);
  }
  std::string text;
  for (const auto& [material, lines] : tables) {
    text += fmt::format("\n[[edit]]\nmaterial = {}\n", material);
    for (const auto& [key, value] : lines) text += fmt::format("{} = {}\n", key, value);
  }
  return text;
}

std::string spell_recipe(const SceneRecipe& recipe, const fs::path& folder) {
  return fmt::format("version = 1\n{}\n{}{}", spell_settings(recipe.settings, folder),
                     spell_table(contents_of(recipe, folder)), spell_edits(recipe.edits));
}

}  // namespace
}  // namespace scene_writer

void save_scene_file(const SceneRecipe& recipe, const std::filesystem::path& path) {
  const StandardFloatEnvironment environment;
  if (extension_of(path) != ".toml") {
    throw FileError(fmt::format("{}: a scene file's name ends in .toml", printable(path.string())));
  }
  try {
    write_file(path, scene_writer::spell_recipe(recipe, std::filesystem::absolute(path).parent_path()));
  } catch (const std::filesystem::filesystem_error& error) {
    throw FileError(fmt::format("cannot write {}: {}", printable(path.string()), printable(error.what())));
  }
}

}  // namespace tessera
