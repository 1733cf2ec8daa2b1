#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/settings/loose_maps.hpp>
#include <tessera/renderer/settings/presets.hpp>
#include <tessera/renderer/settings/setting_fields.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera {
namespace {

const detail::SettingRows& rows() {
  static const detail::SettingRows rows = detail::make_setting_rows();
  return rows;
}

const detail::Field& field_of(const SettingInfo& setting) { return *rows().fields[&setting - rows().infos.data()]; }

/// "a, b or c".
std::string either(const std::vector<std::string>& words) {
  if (words.size() == 1) return words.front();
  return fmt::format("{} or {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

/// What a form takes beside its words. Empty if that is nothing.
std::string describe_shape(const SettingForm& form) {
  const std::string range = fmt::format("from {:g} to {:g}", form.min, form.max);
  switch (form.type) {
    case SettingType::toggle:
    case SettingType::choice: return "";
    case SettingType::integer: return "a whole number " + range;
    case SettingType::number: return "a number " + range;
    case SettingType::color: return "#rrggbb, a linear R,G,B or one grey " + range;
    case SettingType::numbers: return form.syntax + " with numbers " + range;
    case SettingType::text: return "a name";
    case SettingType::path: return "a file";
    case SettingType::lights: break;
  }
  return form.syntax;
}

[[noreturn]] void refuse(const SettingInfo& setting, std::string_view value) {
  const char* rules = setting.form.type != SettingType::lights
                          ? ""
                          : " (a direction is not zero, an amount is not negative, and a cone opens up to 90 degrees;"
                            " options are :color=R,G,B, :shadow=off and a spot light's :cone=INNER,OUTER)";
  throw SettingError(
      fmt::format("{}: expected {}, not '{}'{}", setting.name, describe_values(setting), printable(value), rules));
}

void set_one(Settings& settings, std::string_view name, std::string_view value) {
  const StandardFloatEnvironment environment;
  const SettingInfo& setting = find_setting(name);
  if (!field_of(setting).set(settings, value, setting.form)) refuse(setting, value);
}

/// A preset is another set of defaults. What stood at its default in `before` moves to its default in `after`, unless
/// it is `given`.
void follow_defaults(Settings& settings, const Settings& before, const Settings& after,
                     std::span<const SceneSetting> given) {
  if (before.applied_preset == Preset::none && after.applied_preset == Preset::none) return;
  std::vector<SceneSetting> moves;
  for (const SettingInfo& setting : settings_table()) {
    const std::string from = detail::default_under_preset(setting, before);
    const std::string to = detail::default_under_preset(setting, after);
    const bool is_given = std::ranges::count(given, setting.name, &SceneSetting::name) > 0;
    if (from != to && !is_given && get_setting(settings, setting.name) == from) moves.push_back({setting.name, to});
  }
  for (const SceneSetting& move : moves) set_one(settings, move.name, move.value);
}

void validate_shader(const CustomShader* shader, const ShaderParameters& parameters) {
  if (shader != nullptr && shader->scalar == nullptr) {
    throw SettingError("shader: it has no code; TESSERA_DEFINE_SHADER makes one that has");
  }
  if (!std::ranges::all_of(parameters, [](float number) { return std::isfinite(number); })) {
    throw SettingError("shader_parameters: each must be finite");
  }
}

void validate_region(const Rect& region, Vec2<int> size) {
  if (region.width == 0 || region.height == 0) throw SettingError("region: its width and height must be at least 1");
  if (region.x + region.width > size.x || region.y + region.height > size.y) {
    throw SettingError(fmt::format("region: {},{},{},{} reaches outside the {}x{} picture", region.x, region.y,
                                   region.width, region.height, size.x, size.y));
  }
}

bool is_zero(const glm::dvec3& v) { return glm::dot(v, v) == 0; }

void validate_camera(const CameraSettings& camera) {
  const bool is_aimed = camera.eye && camera.target;
  if (is_aimed && is_zero(*camera.target - *camera.eye)) {
    throw SettingError("eye and target are the same point, so the camera looks nowhere");
  }
  if (camera.up && is_zero(*camera.up)) throw SettingError("up: 0,0,0 is not a direction");
  if (is_aimed && camera.up && is_zero(glm::cross(*camera.target - *camera.eye, *camera.up))) {
    throw SettingError("up: it lies along the line from eye to target, so it cannot point up in the picture");
  }
  if (camera.near_plane == 0.0 && camera.projection != Projection::orthographic) {
    throw SettingError("near: it must be above 0, unless the projection is orthographic");
  }
  if (camera.far_plane && *camera.far_plane <= camera.near_plane.value_or(0)) {
    throw SettingError(
        fmt::format("far: {} must be beyond the near plane at {}", *camera.far_plane, camera.near_plane.value_or(0)));
  }
}

}  // namespace

std::span<const SettingInfo> settings_table() { return rows().infos; }

const SettingInfo& find_setting(std::string_view name) {
  std::vector<std::string_view> names;
  for (const SettingInfo& setting : settings_table()) {
    if (setting.name == name) return setting;
    names.emplace_back(setting.name);
  }
  throw SettingError(
      fmt::format("unknown setting '{}'; the nearest is '{}'", printable(name), nearest_name(name, names)));
}

std::string_view group_title(SettingGroup group) {
  constexpr std::array<std::string_view, 10> kTitles = {"Picture",  "Camera", "Geometry", "Normals", "Material",
                                                        "Textures", "Lights", "Shading",  "Display", "Machine"};
  return kTitles.at(static_cast<std::size_t>(group));
}

std::string describe_values(const SettingInfo& setting) {
  std::vector<std::string> ways = setting.form.choices;
  if (setting.optional) ways.emplace(ways.begin(), detail::kAuto);
  if (std::string shape = describe_shape(setting.form); !shape.empty()) ways.push_back(std::move(shape));
  return either(ways);
}

void set_setting(Settings& settings, std::string_view name, std::string_view value) {
  const SceneSetting entry = {std::string(name), std::string(value)};
  apply_settings(settings, {&entry, 1});
}

std::string get_setting(const Settings& settings, std::string_view name) {
  const StandardFloatEnvironment environment;
  const SettingInfo& setting = find_setting(name);
  return field_of(setting).get(settings, setting.form);
}

void apply_settings(Settings& settings, std::span<const SceneSetting> entries) {
  Settings result = settings;
  std::map<std::string, std::string> lists;
  for (const SceneSetting& entry : entries) {
    try {
      set_one(result, entry.name, entry.value);
    } catch (const SettingError& error) {
      if (entry.origin.empty()) throw;
      throw SettingError(fmt::format("{}: {}", printable(entry.origin), error.what()));
    }
    if (find_setting(entry.name).form.type != SettingType::lights) continue;
    std::string& list = lists[entry.name];
    list += (list.empty() ? "" : ";") + entry.value;
  }
  for (const auto& [name, list] : lists) set_one(result, name, list);
  follow_defaults(result, settings, result, entries);
  settings = std::move(result);
}

std::vector<SceneSetting> changed_settings(const Settings& settings, const Settings& base) {
  Settings implied = base;
  follow_defaults(implied, base, settings, {});
  std::vector<SceneSetting> entries;
  for (const SettingInfo& setting : settings_table()) {
    const std::string value = get_setting(settings, setting.name);
    if (value == get_setting(implied, setting.name)) continue;
    if (setting.form.type == SettingType::lights) {
      for (const std::string_view light : detail::split(value, ';'))
        entries.push_back({setting.name, std::string(light)});
    } else {
      entries.push_back({setting.name, value});
    }
  }
  return entries;
}

void validate_settings(const Settings& settings) {
  for (const SettingInfo& setting : settings_table()) {
    if (!field_of(setting).is_valid(settings, setting.form)) refuse(setting, get_setting(settings, setting.name));
  }
  if (settings.region) validate_region(*settings.region, settings.size);
  validate_camera(settings.camera);
  const bool has_rays = settings.tracing.indirect != Indirect::unshadowed;
  if (has_rays && settings.shading != ShadingRate::phong)
    throw SettingError("indirect: rays start in pixels, so it needs shading=phong");
  if (!has_rays && settings.tracing.bake != Bake::off)
    throw SettingError("bake: it stores what rays find, so it needs indirect=occluded or indirect=traced");
  for (const auto& entry : settings.material.map_images) {
    if (std::ranges::count(kLooseMaps, entry.first, &LooseMap::map) == 0) {
      throw SettingError(
          "map_images: only a map that has a path in MaterialOverrides can be given here; put any other on a material");
    }
  }
  validate_shader(settings.shader, settings.shader_parameters);
  for (const MaterialShader& own : settings.material_shaders) validate_shader(own.shader, own.parameters);
}

}  // namespace tessera
