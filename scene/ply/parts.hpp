#pragma once

#include <map>
#include <memory>
#include <vector>

#include <tessera/scene/ply/elements.hpp>
#include <tessera/shading/material.hpp>

namespace tessera::ply {

/// Internal: makes each piece a part of `contents.model`, with its normals, UVs and colours, and returns the materials
/// of those parts. `textures` holds the ones that could be read, by their numbers.
std::vector<Material> make_parts(Contents& contents,
                                 const std::map<int, std::shared_ptr<const TextureImage>>& textures);

}  // namespace tessera::ply
