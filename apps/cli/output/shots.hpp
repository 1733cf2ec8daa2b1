#pragma once

#include <string>
#include <vector>

#include <tessera/renderer/picture.hpp>
#include <tessera/scene/scene.hpp>

#include "common/arguments.hpp"

namespace tessera::app {

/// One of the cameras that `render` draws a scene with.
struct Shot {
  std::string name;  ///< For its files. Empty for the only one.
  Settings settings;
};

/// Throws UsageError if --camera-from, --all-cameras or --poses would leave another flag without effect.
void check_shot_flags(const Arguments& arguments);

/// The shots that those three flags ask for, or else the settings' own.
std::vector<Shot> plan_shots(const Scene& scene, const Settings& settings, const Arguments& arguments);

/// The flags that give this picture's camera outright, for its scene.
std::string camera_flags(const Recipe& recipe);

}  // namespace tessera::app
