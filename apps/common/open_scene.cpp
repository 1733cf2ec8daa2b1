#include "common/open_scene.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/load.hpp>

#include "common/terminal.hpp"

namespace tessera::app {

std::vector<Option> with_scene_options(std::vector<Option> options) {
  options.push_back({"scene", "NAME", "Which of a glTF file's scenes, by name or number."});
  options.push_back({"asset-root", "DIR", "Refuse a scene that refers to a file outside this folder."});
  options.push_back({"strict", "", "Make any warning an error."});
  return options;
}

LoadOptions load_options(const Arguments& arguments) {
  Settings flags;
  apply_settings(flags, arguments.settings);
  return {.asset_root = arguments.text("asset-root"),
          .scene = arguments.text("scene"),
          .threads = flags.threads,
          .strict = arguments.has("strict"),
          .compact = true};
}

Settings settings_with_flags(const Scene& scene, const std::vector<SceneSetting>& flags) {
  std::vector<SceneSetting> first = scene.settings;
  std::ranges::copy_if(flags, std::back_inserter(first),
                       [](const SceneSetting& flag) { return flag.name == "preset"; });
  Settings settings;
  apply_settings(settings, first);
  apply_settings(settings, flags);
  return settings;
}

OpenScene open_scene_quietly(const std::string& source, const Arguments& arguments) {
  LoadOptions options = load_options(arguments);
  options.strict = false;
  OpenScene opened{load_scene(source, options)};
  opened.settings = settings_with_flags(opened.scene, arguments.settings);
  validate_settings(opened.settings);
  return opened;
}

OpenScene open_scene(const std::string& source, const Arguments& arguments) {
  OpenScene opened = open_scene_quietly(source, arguments);
  report_warnings(opened.scene.warnings, arguments);
  return opened;
}

void report_warnings(std::span<const std::string> warnings, const Arguments& arguments) {
  if (arguments.has("strict") && !warnings.empty()) {
    const std::size_t others = warnings.size() - 1;
    throw Error(fmt::format("strict: {}{}", warnings[0], others > 0 ? fmt::format(" (and {} more)", others) : ""));
  }
  for (const std::string& warning : warnings) report("warning: " + warning);
}

void report_warning(const std::string& warning, const Arguments& arguments) {
  report_warnings({&warning, 1}, arguments);
}

std::set<std::filesystem::path> input_files(const Scene& scene, const Settings& settings) {
  std::set<std::filesystem::path> files = scene.files;
  for (const SettingInfo& setting : settings_table()) {
    if (setting.form.type != SettingType::path) continue;
    const std::string path = get_setting(settings, setting.name);
    if (!path.empty() && std::ranges::count(setting.form.choices, path) == 0) files.insert(path);
  }
  return files;
}

}  // namespace tessera::app
