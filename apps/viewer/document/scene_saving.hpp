#pragma once

#include <filesystem>

#include "viewer/document/document.hpp"

namespace tessera::viewer {

/// Writes a scene file that gives the active side's picture: the models, the settings and the material edits.
void save_scene(const Document& document, const std::filesystem::path& path);

}  // namespace tessera::viewer
