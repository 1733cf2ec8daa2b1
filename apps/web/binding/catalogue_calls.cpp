#include <array>

#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/version.hpp>
#include <tessera/renderer/views.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "web/binding/call.hpp"

namespace tessera::web {
namespace {

Json setting_json(const SettingInfo& setting) {
  constexpr std::array kKinds = {"toggle", "choice", "integer", "number", "color", "numbers", "text", "path", "lights"};
  return {{"name", setting.name},
          {"group", group_title(setting.group)},
          {"kind", kKinds.at(static_cast<std::size_t>(setting.form.type))},
          {"syntax", setting.form.syntax},
          {"choices", setting.form.choices},
          {"min", setting.form.min},
          {"max", setting.form.max},
          {"default", setting.default_value},
          {"help", setting.help},
          {"takes", describe_values(setting)},
          {"optional", setting.optional},
          {"everyday", setting.everyday},
          {"mistake", setting.mistake}};
}

}  // namespace

Json catalogue(const Call& /*call*/) {
  Json settings;
  for (const SettingInfo& setting : settings_table()) settings.push_back(setting_json(setting));
  Json views;
  for (const ViewInfo& view : views_table()) views.push_back({{"name", view.name}, {"help", view.help}});
  return {{"version", kVersion},
          {"pixelRevision", kPixelRevision},
          {"settings", settings},
          {"views", views},
          {"builtinScenes", builtin_scene_names()}};
}

}  // namespace tessera::web
