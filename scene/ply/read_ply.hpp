#pragma once

#include <filesystem>
#include <string_view>

#include <tessera/scene/load.hpp>

namespace tessera {

/// Internal: reads the contents of the PLY file at `path`, with its textures.
Scene read_ply(std::string_view contents, const std::filesystem::path& path, const LoadOptions& options);

}  // namespace tessera
