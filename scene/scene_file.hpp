#pragma once

#include <filesystem>
#include <string_view>

#include <tessera/scene/load.hpp>

namespace tessera {

/// Reads the text of a TOML scene file. `path` need not exist: it names the text in messages, and the files that the
/// text refers to are relative to its folder. Settings are not checked until they are applied.
Scene parse_scene_file(std::string_view text, const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace tessera
