#pragma once

#include <span>
#include <string>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/scene.hpp>

#include "common/arguments.hpp"

namespace tessera::app {

/// `options`, and then those of every command that loads a scene: --scene, --asset-root and --strict.
std::vector<Option> with_scene_options(std::vector<Option> options);

/// What those options and --threads ask of loading.
LoadOptions load_options(const Arguments& arguments);

/// The scene's own settings with the flags on top. A preset among the flags yields to both.
Settings settings_with_flags(const Scene& scene, const std::vector<SceneSetting>& flags);

struct OpenScene {
  Scene scene;
  Settings settings;  ///< The scene's own with the flags on top, validated.
};

/// Loads a scene as the arguments say, and reports its warnings.
OpenScene open_scene(const std::string& source, const Arguments& arguments);

/// The same, without a word on its warnings, and whatever --strict says.
OpenScene open_scene_quietly(const std::string& source, const Arguments& arguments);

/// Prints each on standard error. Under --strict it throws for the first instead, so call it before writing a file.
void report_warnings(std::span<const std::string> warnings, const Arguments& arguments);
void report_warning(const std::string& warning, const Arguments& arguments);

/// The scene's files, and those that the settings name. Some may not exist.
std::set<std::filesystem::path> input_files(const Scene& scene, const Settings& settings);

}  // namespace tessera::app
