#pragma once

#include <filesystem>
#include <vector>

#include <tessera/scene/loading/asset_files.hpp>
#include <tessera/scene/scene.hpp>
#include <tessera/scene/toml/section.hpp>

namespace tessera::scene_file {

/// Internal: a top-level entry as the command line would spell it. A list of lights, or the [camera] table, gives
/// several settings. Paths are resolved with `files`, whose names are relative to `folder`.
std::vector<SceneSetting> read_settings(const Entry& entry, const AssetFiles& files,
                                        const std::filesystem::path& folder);

}  // namespace tessera::scene_file
