#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tessera/scene/load.hpp>
#include <tessera/scene/polygons/model.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera::obj {

/// Internal: reads the MTL files that the OBJ at `path` names, and the textures of the `wanted` materials. A material
/// that none of them defines comes back as nothing. `scene` gets the files' names, and a warning for whatever is
/// missing.
std::vector<std::optional<Material>> load_materials(std::span<const polygons::Mention> wanted,
                                                    std::span<const polygons::Mention> libraries,
                                                    const std::filesystem::path& path, const LoadOptions& options,
                                                    Scene& scene);

}  // namespace tessera::obj
