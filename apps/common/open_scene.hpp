#pragma once

#include <string>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/scene.hpp>

#include "common/arguments.hpp"

namespace tessera::app {

/// `options`, and then those of every command that loads a scene: --scene and --asset-root.
std::vector<Option> with_scene_options(std::vector<Option> options);

/// What those options and --threads ask of loading.
LoadOptions load_options(const Arguments& arguments);

struct OpenScene {
  Scene scene;
  Settings settings;  ///< The scene's own with the flags on top, validated.
};

/// Loads a scene as the arguments say, and reports its warnings.
OpenScene open_scene(const std::string& source, const Arguments& arguments);

/// The scene's files, and those that the settings name. Some may not exist.
std::set<std::filesystem::path> input_files(const Scene& scene, const Settings& settings);

}  // namespace tessera::app
