#pragma once

#include <array>
#include <filesystem>

#include <tessera/core/image.hpp>

namespace tessera {

/// Internal: the files in a folder that are named for the faces +X, -X, +Y, -Y, +Z and -Z, in that order.
std::array<std::filesystem::path, 6> find_cube_faces(const std::filesystem::path& folder);

/// Internal: resamples six square faces of one size, laid out as in OpenGL.
FloatImage cube_to_equirectangular(const std::array<FloatImage, 6>& faces);

}  // namespace tessera
