#pragma once

#include <filesystem>
#include <string_view>

#include <tessera/scene/scene.hpp>

namespace tessera {

/// Internal: reads the contents of the STL file at `path`, whether text or binary.
Scene read_stl(std::string_view contents, const std::filesystem::path& path);

}  // namespace tessera
