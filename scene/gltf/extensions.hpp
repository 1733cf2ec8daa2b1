#pragma once

#include <tessera/scene/gltf/repairs.hpp>

namespace tessera::gltf {

/// Warns of what the picture loses to extensions that Tessera lacks. Throws if the file requires one that may do more
/// than change its looks.
void check_extensions(const Json& root, Repairs& repairs);

/// For a texture without an image that Tessera reads.
void warn_of_lost_texture(const Json& texture, Repairs& repairs);

}  // namespace tessera::gltf
