#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tessera/scene/obj/model.hpp>
#include <tessera/shading/material.hpp>

namespace tessera::obj {

/// Internal: reads the MTL files that the OBJ at `path` names, and the textures of the `wanted` materials. A material
/// that none of them defines comes back as nothing. Whatever is missing adds a warning.
std::vector<std::optional<Material>> load_materials(std::span<const Mention> wanted, std::span<const Mention> libraries,
                                                    const std::filesystem::path& path,
                                                    const std::filesystem::path& asset_root,
                                                    std::vector<std::string>& warnings);

}  // namespace tessera::obj
