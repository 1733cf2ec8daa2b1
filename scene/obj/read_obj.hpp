#pragma once

#include <filesystem>

#include <tessera/scene/load.hpp>

namespace tessera {

/// Internal: reads a Wavefront OBJ file with its MTL files and textures.
Scene read_obj(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace tessera
