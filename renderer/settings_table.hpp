#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

/// The part of the pipeline that a setting steers, in pipeline order. `machine` settings never change a pixel.
enum class SettingGroup : std::uint8_t {
  picture,
  camera,
  geometry,
  normals,
  material,
  textures,
  lights,
  shading,
  display,
  machine,
};

enum class SettingType : std::uint8_t {
  toggle,  ///< "on" or "off".
  choice,
  integer,
  number,
  color,    ///< Linear R,G,B, one number for a grey, or #rrggbb in sRGB.
  numbers,  ///< Several, laid out as `syntax` shows.
  text,
  path,    ///< In a scene file, it is relative to that file.
  lights,  ///< Repeatable: each entry is one light. As one text, semicolons part the entries.
};

/// The values that a setting takes.
struct SettingForm {
  SettingType type = SettingType::text;
  std::string syntax;  ///< What stands for a value in help, such as "X,Y,Z". Empty where `choices` says it all.
  /// The words that it takes. A colour or a path may have some too, such as "transparent" or "studio".
  std::vector<std::string> choices;
  /// The range of each of its numbers, ends included.
  double min = 0;
  double max = 0;
};

/// A row of the table that feeds flags, scene files, widgets and the reference page.
struct SettingInfo {
  std::string name;
  SettingGroup group = SettingGroup::picture;
  SettingForm form;
  std::string default_value;
  std::string help;
  bool optional = false;  ///< It also takes "auto", which leaves the choice to the scene.
  bool everyday = false;
  bool mistake = false;  ///< Off its default, it can show a classic mistake.
};

/// Every setting, group by group.
std::span<const SettingInfo> settings_table();

/// Throws SettingError, with the nearest name, for an unknown one. So do the functions below.
const SettingInfo& find_setting(std::string_view name);

std::string_view group_title(SettingGroup group);

/// What a setting takes, in words: "a number from 0 to 1".
std::string describe_values(const SettingInfo& setting);

/// Throws SettingError for a value that is not allowed, and then changes nothing. Lights are kept in the order suns,
/// point lights, spot lights, so that the order of flags cannot change a sum. A preset changes only the settings that
/// are still at their defaults.
void set_setting(Settings& settings, std::string_view name, std::string_view value);

/// The text that `set_setting` turns into exactly this value.
std::string get_setting(const Settings& settings, std::string_view name);

/// Sets each in turn. The entries for a repeatable setting together replace its earlier list. An error starts with the
/// entry's origin. Every entry beats a preset, wherever it stands.
void apply_settings(Settings& settings, std::span<const SceneSetting> entries);

/// The entries that `apply_settings` needs to turn `base` into `settings`, in the table's order.
std::vector<SceneSetting> changed_settings(const Settings& settings, const Settings& base = {});

/// Throws SettingError if a value is out of its range, or if values contradict each other.
void validate_settings(const Settings& settings);

}  // namespace tessera
