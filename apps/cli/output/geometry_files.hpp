#pragma once

#include <filesystem>
#include <string>

#include <tessera/renderer/geometry_buffers.hpp>

// Files of one channel, in which 0 stands for nothing: a 16-bit .png, or a .pfm of floats. OpenCV reads both.
namespace tessera::app {

/// A PNG holds the depth times `png_scale`, rounded. Throws if that is too large for it.
std::string encode_depth(const GeometryBuffers& geometry, const std::filesystem::path& file, double png_scale);

/// Each pixel holds its object's number plus 1.
std::string encode_objects(const GeometryBuffers& geometry, const std::filesystem::path& file);

/// What each value of that file stands for.
std::string object_names_json(const GeometryBuffers& geometry);

}  // namespace tessera::app
