#include <algorithm>
#include <charconv>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>
#include <xxhash.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/pictures/inventory.hpp>
#include <tessera/renderer/pictures/picture_notes.hpp>
#include <tessera/renderer/settings/loose_maps.hpp>
#include <tessera/renderer/settings/presets.hpp>
#include <tessera/renderer/settings/setting_text.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/version.hpp>

namespace tessera::detail {
namespace {

constexpr const char* kVersionKey = "tessera:version";
constexpr const char* kRevisionKey = "tessera:pixel-revision";
constexpr const char* kSceneKey = "tessera:scene";
constexpr const char* kFlagsKey = "tessera:flags";
constexpr const char* kCameraKey = "tessera:camera";

/// The last name in a path, even if a slash follows it.
std::string file_name(const std::string& path) {
  const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
  return (normal.has_filename() ? normal : normal.parent_path()).filename().string();
}

std::string recorded_text(const SettingInfo& setting, const std::string& value) {
  if (setting.form.type != SettingType::path) return printable(value);
  // A folder called sky is not the built-in sky.
  const std::string name = file_name(value);
  return printable(name != value && std::ranges::count(setting.form.choices, name) > 0 ? "./" + name : name);
}

/// What a setting is if no flag is given.
std::string scene_value(const Recipe& recipe, const SettingInfo& setting) {
  std::vector<SceneSetting> entries;
  std::ranges::copy_if(recipe.scene_settings, std::back_inserter(entries),
                       [&](const SceneSetting& entry) { return entry.name == setting.name; });
  if (entries.empty()) return default_under_preset(setting, recipe.settings);
  std::string value = entries.front().value;
  for (std::size_t i = 1; i < entries.size(); ++i) value += ";" + entries[i].value;
  return value;
}

/// No path is recorded with a folder, so none can start like this.
constexpr std::string_view kInMemory = "memory/";

template <class Sample>
std::string name_in_memory(const std::vector<Sample>& samples, int width, int height) {
  const std::span<const Sample> all = samples;
  return fmt::format("{}{}x{}-{:016x}", kInMemory, width, height, XXH3_64bits(all.data(), all.size_bytes()));
}

/// An image from memory is noted by its size and hash, so that a comparison can tell two apart. No flag can give it.
void note_images(const Settings& settings, PictureNotes& notes) {
  const auto note = [&](const std::string& setting, const std::string& name) {
    notes.settings[setting] = name;
    notes.flags.erase(setting);
  };
  if (const auto& image = settings.light.environment_image)
    note("env", name_in_memory(image->pixels, image->width, image->height));
  for (const LooseMap& loose : kLooseMaps) {
    const auto image = image_in_memory(settings.material, loose.map);
    if (!image) continue;
    note(loose.setting, image->samples16.empty() ? name_in_memory(image->samples8, image->width, image->height)
                                                 : name_in_memory(image->samples16, image->width, image->height));
  }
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

std::string camera_lines(const std::optional<CameraSettings>& camera) {
  if (!camera) return "";
  SettingTexts texts;
  for (const SceneSetting& entry : changed_settings({.camera = *camera})) texts[entry.name] = entry.value;
  return as_lines(texts);
}

std::optional<CameraSettings> camera_from_lines(std::string_view text) {
  Settings settings;
  try {
    for (const auto& [name, value] : from_lines(text)) set_setting(settings, name, value);
    validate_settings(settings);
  } catch (const SettingError&) {
    return std::nullopt;  // Notes never stop a comparison.
  }
  const CameraSettings& camera = settings.camera;
  return camera.eye && camera.target && camera.fov ? std::optional(camera) : std::nullopt;
}

/// 0 for anything else.
int whole_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=_";
  if (word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char character : word) quoted += character == '\'' ? "'\\''" : std::string(1, character);
  return quoted + "'";
}

PictureNotes notes_of_recipe(const Recipe& recipe) {
  PictureNotes notes{std::string(kVersion), kPixelRevision, printable(file_name(recipe.source.name))};
  if (!recipe.source.scene.empty()) notes.settings["scene"] = notes.flags["scene"] = printable(recipe.source.scene);
  for (const SettingInfo& setting : settings_table()) {
    if (setting.group == SettingGroup::machine) continue;
    const std::string value = recorded_text(setting, get_setting(recipe.settings, setting.name));
    if (value != setting.default_value) notes.settings[setting.name] = value;
    if (value != recorded_text(setting, scene_value(recipe, setting))) notes.flags[setting.name] = value;
  }
  note_images(recipe.settings, notes);
  if (recipe.camera) notes.camera = repeatable(*recipe.camera, recipe.settings);
  if (recipe.settings.shader != nullptr) {
    notes.settings["shader"] = recipe.settings.shader->name;
    notes.settings["shader-parameters"] = fmt::format("{}", fmt::join(recipe.settings.shader_parameters, ","));
  }
  for (const MaterialShader& own : recipe.settings.material_shaders) {
    notes.settings[printable("shader of " + own.material)] =
        own.shader == nullptr ? "none" : fmt::format("{} {}", own.shader->name, fmt::join(own.parameters, ","));
  }
  return notes;
}

}  // namespace

std::string PictureNotes::setting(const std::string& name) const {
  if (settings.contains(name)) return settings.at(name);
  // Another version may have written a name that this one does not know.
  const auto row = std::ranges::find(settings_table(), name, &SettingInfo::name);
  return row == settings_table().end() ? "" : row->default_value;
}

void remember_recipe(Picture& picture, const Scene& scene, const Settings& settings,
                     const std::optional<CameraSettings>& resolved) {
  Recipe& recipe = picture.recipe ? *picture.recipe : picture.recipe.emplace();
  recipe.source = scene.source;
  recipe.scene_settings = scene.settings;
  recipe.settings = settings;
  recipe.camera = resolved ? std::optional(repeatable(*resolved, settings)) : std::nullopt;
  picture.notes.clear();
}

CameraSettings repeatable(CameraSettings resolved, const Settings& settings) {
  resolved.margin = settings.camera.margin;  // The shadow catcher fades out there.
  // Straight down, the default up is allowed, but the same direction given outright is not.
  if (resolved.eye && resolved.target && resolved.up &&
      glm::cross(*resolved.target - *resolved.eye, *resolved.up) == glm::dvec3(0)) {
    resolved.up.reset();
  }
  return resolved;
}

ImageNotes image_notes_of(const Picture& picture) {
  ImageNotes notes = picture.notes;
  if (picture.recipe) notes.merge(encode_notes(notes_of_recipe(*picture.recipe)));
  return notes;
}

PictureNotes notes_of(const Picture& picture) { return decode_notes(image_notes_of(picture)); }

std::vector<std::string> scene_changes(const PictureNotes& before, const PictureNotes& after) {
  return describe_changes(decode_inventory(before.inventory), decode_inventory(after.inventory));
}

ImageNotes encode_notes(const PictureNotes& notes) {
  if (!notes.exist()) return {};
  return {{kVersionKey, notes.version},       {kRevisionKey, std::to_string(notes.pixel_revision)},
          {kSceneKey, notes.scene},           {kSettingsKey, as_lines(notes.settings)},
          {kFlagsKey, as_lines(notes.flags)}, {kCameraKey, camera_lines(notes.camera)},
          {kInventoryKey, notes.inventory}};
}

PictureNotes decode_notes(ImageNotes notes) {
  return {printable(notes[kVersionKey]), whole_number(notes[kRevisionKey]),
          printable(notes[kSceneKey]),   from_lines(notes[kSettingsKey]),
          from_lines(notes[kFlagsKey]),  camera_from_lines(notes[kCameraKey]),
          notes[kInventoryKey]};
}

std::string explain_command(const PictureNotes& notes, Vec2<int> pixel) {
  const Rect region = ValueText<Rect>::parse(notes.setting("region"), {}).value_or(Rect{});
  const std::string scene = notes.scene.starts_with('-') ? "./" + notes.scene : notes.scene;
  std::string command = fmt::format("tessera explain {} --pixel {},{}", scene.empty() ? "SCENE" : shell_word(scene),
                                    std::int64_t{region.x} + pixel.x, std::int64_t{region.y} + pixel.y);
  for (const auto& [name, value] : notes.flags) {
    if (name != "view") command += " " + shell_word(fmt::format("--{}={}", name, value));
  }
  const auto is_shader = [](const auto& entry) { return entry.first.starts_with("shader"); };
  if (std::ranges::any_of(notes.settings, is_shader)) command += "  # and its --shader flags";
  for (const auto& [name, value] : notes.settings) {
    if (value.starts_with(kInMemory) && !notes.flags.contains(name))
      command += fmt::format("  # without {}, which came from memory", name);
  }
  return command;
}

}  // namespace tessera::detail
