#include "common/open_scene.hpp"

#include <algorithm>

#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/load.hpp>

#include "common/terminal.hpp"

namespace tessera::app {

std::vector<Option> with_scene_options(std::vector<Option> options) {
  options.push_back({"scene", "NAME", "Which of a glTF file's scenes, by name or number."});
  options.push_back({"asset-root", "DIR", "Refuse a scene that refers to a file outside this folder."});
  return options;
}

LoadOptions load_options(const Arguments& arguments) {
  Settings flags;
  apply_settings(flags, arguments.settings);
  return {.asset_root = arguments.text("asset-root"), .scene = arguments.text("scene"), .threads = flags.threads};
}

OpenScene open_scene(const std::string& source, const Arguments& arguments) {
  OpenScene opened{load_scene(source, load_options(arguments))};
  apply_settings(opened.settings, opened.scene.settings);
  apply_settings(opened.settings, arguments.settings);
  validate_settings(opened.settings);
  for (const std::string& warning : opened.scene.warnings) report("warning: " + warning);
  return opened;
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
