#include <algorithm>

#include <tessera/core/files.hpp>
#include <tessera/renderer/picture_notes.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/version.hpp>

namespace tessera::detail {
namespace {

constexpr const char* kVersionKey = "tessera:version";
constexpr const char* kRevisionKey = "tessera:pixel-revision";
constexpr const char* kSceneKey = "tessera:scene";
constexpr const char* kSettingsKey = "tessera:settings";
constexpr const char* kFlagsKey = "tessera:flags";

/// The last name in a path, even if a slash follows it.
std::string file_name(const std::string& path) {
  const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
  return (normal.has_filename() ? normal : normal.parent_path()).filename().string();
}

std::string recorded_text(const SettingInfo& setting, const std::string& value) {
  return printable(setting.form.type == SettingType::path ? file_name(value) : value);
}

/// What a setting is if no flag is given.
std::string scene_value(const Recipe& recipe, const SettingInfo& setting) {
  std::vector<SceneSetting> entries;
  std::ranges::copy_if(recipe.scene_settings, std::back_inserter(entries),
                       [&](const SceneSetting& entry) { return entry.name == setting.name; });
  if (entries.empty()) return setting.default_value;
  std::string value = entries.front().value;
  for (std::size_t i = 1; i < entries.size(); ++i) value += ";" + entries[i].value;
  return value;
}

std::string as_lines(const SettingTexts& settings) {
  std::string text;
  for (const auto& [name, value] : settings) text.append(text.empty() ? "" : "\n").append(name + '=').append(value);
  return text;
}

SettingTexts from_lines(std::string_view text) {
  SettingTexts settings;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos)
      settings[printable(line.substr(0, equals))] = printable(line.substr(equals + 1));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return settings;
}

}  // namespace

void remember_recipe(Picture& picture, const Scene& scene, const Settings& settings) {
  Recipe& recipe = picture.recipe ? *picture.recipe : picture.recipe.emplace();
  recipe.source = scene.source;
  recipe.scene_settings = scene.settings;
  recipe.settings = settings;
}

PictureNotes notes_of(const Picture& picture) {
  if (!picture.recipe) return {};
  const Recipe& recipe = *picture.recipe;
  PictureNotes notes{std::string(kVersion), std::to_string(kPixelRevision), printable(file_name(recipe.source.name))};
  if (!recipe.source.scene.empty()) notes.settings["scene"] = notes.flags["scene"] = printable(recipe.source.scene);
  for (const SettingInfo& setting : settings_table()) {
    if (setting.group == SettingGroup::machine) continue;
    const std::string value = recorded_text(setting, get_setting(recipe.settings, setting.name));
    if (value != setting.default_value) notes.settings[setting.name] = value;
    if (value != recorded_text(setting, scene_value(recipe, setting))) notes.flags[setting.name] = value;
  }
  return notes;
}

ImageNotes encode_notes(const PictureNotes& notes) {
  return {{kVersionKey, notes.version},
          {kRevisionKey, notes.pixel_revision},
          {kSceneKey, notes.scene},
          {kSettingsKey, as_lines(notes.settings)},
          {kFlagsKey, as_lines(notes.flags)}};
}

PictureNotes decode_notes(ImageNotes notes) {
  return {printable(notes[kVersionKey]), printable(notes[kRevisionKey]), printable(notes[kSceneKey]),
          from_lines(notes[kSettingsKey]), from_lines(notes[kFlagsKey])};
}

}  // namespace tessera::detail
