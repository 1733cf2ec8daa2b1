#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>
#include <tessera/scene/environment/cube_map.hpp>
#include <tessera/scene/environment/environments.hpp>
#include <tessera/scene/toml/settings.hpp>

namespace tessera::scene_file {
namespace {

namespace fs = std::filesystem;

constexpr double kHuge = 1e30;
constexpr std::array<std::string_view, 7> kTables = {"model", "material",    "edit",      "camera",
                                                     "sun",   "point-light", "spot-light"};

std::string spell_scalar(std::string_view key, const toml::node& value) {
  if (value.is_string()) return value.as_string()->get();
  if (value.is_boolean()) return value.as_boolean()->get() ? "on" : "off";
  if (value.is_integer()) return fmt::to_string(value.as_integer()->get());
  if (value.is_floating_point()) return fmt::to_string(value.as_floating_point()->get());
  fail(value, fmt::format("{} must be a text, a number, true, false or a list of numbers", printable(key)));
}

/// [1280, 720] is 1280x720, [1, 2, 3] is 1,2,3, and two colours are R,G,B:R,G,B.
std::string spell(std::string_view key, const toml::node& value) {
  const toml::array* list = value.as_array();
  if (list == nullptr) return spell_scalar(key, value);
  const bool is_pair = key == "hemisphere" && list->size() == 2;
  std::vector<std::string> items;
  for (const toml::node& item : *list) items.push_back(is_pair ? spell("a colour", item) : spell_scalar(key, item));
  return fmt::to_string(fmt::join(items, is_pair ? ":" : (key == "size" ? "x" : ",")));
}

std::string spell_vector(const Section& light, std::string_view key) {
  light.require(key);
  const glm::dvec3 vector = light.triple(key, -kHuge, kHuge).value_or(glm::dvec3(0));
  return fmt::format("{},{},{}", vector.x, vector.y, vector.z);
}

std::string spell_light_options(const Section& light) {
  std::string text;
  if (const auto cone = light.numbers("cone", 2, 0, 90)) text += fmt::format(":cone={}", fmt::join(*cone, ","));
  if (const auto c = light.color("color", 0, kHuge)) text += fmt::format(":color={},{},{}", c->x, c->y, c->z);
  if (!light.toggle("shadow").value_or(true)) text += ":shadow=off";
  return text;
}

std::string spell_light(std::string_view kind, const toml::node& value) {
  if (!value.is_table()) return spell(kind, value);
  if (kind == "sun") {
    const Section sun(value, "[[sun]]", {"toward", "irradiance", "color", "shadow"});
    std::string text = spell_vector(sun, "toward");
    if (const auto irradiance = sun.number("irradiance", 0, kHuge)) text += fmt::format(",{}", *irradiance);
    return text + spell_light_options(sun);
  }
  const bool is_spot = kind == "spot-light";
  std::vector<std::string_view> keys = {"position", "intensity", "range", "color", "shadow"};
  if (is_spot) keys.insert(keys.end(), {"direction", "cone"});
  const Section lamp(value, is_spot ? "[[spot-light]]" : "[[point-light]]", keys);
  std::string text = spell_vector(lamp, "position");
  if (is_spot) text += "," + spell_vector(lamp, "direction");
  text += fmt::format(",{}", lamp.number("intensity", 0, kHuge).value_or(1));
  if (const auto range = lamp.number("range", 0, kHuge)) text += fmt::format(",{}", *range);
  return text + spell_light_options(lamp);
}

std::vector<SceneSetting> read_lights(const std::string& kind, const toml::node& value) {
  const toml::array* list = value.as_array();
  const bool is_one = list == nullptr || list->empty() || list->front().is_number();
  if (is_one) return {{kind, spell_light(kind, value), place_of(value)}};
  std::vector<SceneSetting> lights;
  for (const toml::node& light : *list) lights.push_back({kind, spell_light(kind, light), place_of(light)});
  return lights;
}

std::vector<SceneSetting> read_camera(const toml::table& table) {
  const Section checked(
      table, "[camera]",
      {"eye", "target", "up", "fov", "orbit", "projection", "lens-shift", "pixel-aspect", "near", "far"});
  std::vector<SceneSetting> settings;
  for (const auto& [key, value] : entries_of(table)) {
    settings.push_back({std::string(key), spell(key, *value), place_of(*value)});
  }
  return settings;
}

bool is_environment_word(const std::string& word) {
  return word == "none" || word == "auto" || std::ranges::count(kBuiltinEnvironments, word) > 0;
}

fs::path find_environment(std::string name, const AssetFiles& files, const fs::path& folder) {
  try {
    return files.find(name);
  } catch (const FileError&) {
    // The name lies inside the asset root, or that would have been a DataError. Each face must too.
    std::ranges::replace(name, '\\', '/');
    std::error_code unreadable;
    if (!fs::is_directory(folder / name, unreadable)) throw;
    for (const fs::path& face : find_cube_faces(folder / name)) files.find((name / face.filename()).string());
    return folder / name;
  }
}

}  // namespace

std::vector<SceneSetting> read_settings(const Entry& entry, const AssetFiles& files, const fs::path& folder) {
  const std::string key(entry.key);
  const toml::node& value = *entry.value;
  if (key == "sun" || key == "point-light" || key == "spot-light") return read_lights(key, value);
  if (key == "camera" && value.is_table()) return read_camera(*value.as_table());
  if (key == "camera" && value.is_array_of_tables()) fail(value, "a scene has one camera: write [camera]");
  if (value.is_table() || value.is_array_of_tables()) {
    fail(value, fmt::format("unknown table '{}'; did you mean '{}'? (Settings go above the first table.)",
                            printable(key), nearest_name(key, kTables)));
  }
  std::string text = spell(key, value);
  if (key == "env") {
    const std::string word = lower_case(text);
    text = is_environment_word(word)
               ? word
               : on_behalf_of(value, [&] { return find_environment(text, files, folder).string(); });
  } else if ((key.ends_with("-map") || key == "lightmap") && !text.empty()) {
    text = on_behalf_of(value, [&] { return files.find(text).string(); });
  }
  return {{key, text, place_of(value)}};
}

}  // namespace tessera::scene_file
