#pragma once

#include <string>
#include <string_view>

#include <tessera/core/files.hpp>
#include <tessera/scene/gltf/json.hpp>

namespace tessera::gltf {

/// Turns %20 into a space, and so on. A percent sign without two hex digits stays, and so does a plus.
std::string decode_percents(std::string_view uri);

bool is_data_uri(std::string_view uri);
Bytes decode_data_uri(const Json& uri);

}  // namespace tessera::gltf
