#pragma once

#include <filesystem>
#include <string_view>

#include <tessera/scene/load.hpp>

namespace tessera {

/// Internal: reads the text of the Wavefront OBJ file at `path`, with its MTL files and textures.
Scene read_obj(std::string_view text, const std::filesystem::path& path, const LoadOptions& options);

}  // namespace tessera
