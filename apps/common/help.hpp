#pragma once

#include <string>
#include <string_view>

#include <tessera/renderer/settings_table.hpp>

#include "common/arguments.hpp"

namespace tessera::app {

inline constexpr std::string_view kTagline = "a CPU rasterizer that gives the same pixels on every machine";
inline constexpr std::string_view kSceneHelp =
    "SCENE is a .gltf, .glb, .obj, .stl, .ply or .toml file, or a built-in scene that 'tessera info' lists.";

/// "render SCENE".
std::string synopsis(const Usage& usage);

/// "-o, --output FILE".
std::string synopsis(const Option& option);

/// A setting as help shows it, with its default.
Option as_option(const SettingInfo& setting);

/// Every command has this one.
Option help_option();

/// The text for `--help`: the command's own options, the everyday settings, and then the rest by group.
std::string help_text(const Usage& usage);

}  // namespace tessera::app
