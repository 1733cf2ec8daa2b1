#pragma once

#include <filesystem>
#include <string>

#include <tessera/scene/scene.hpp>

namespace tessera {

struct LoadOptions {
  /// If given, every file that the scene refers to must lie inside this folder.
  std::filesystem::path asset_root;
  /// Which of a glTF file's scenes, by name or number; empty takes the file's own choice.
  std::string scene;
  int threads = 0;  ///< How many threads load. 0 means one per core.
};

/// Loads a .gltf, .glb, .obj or .toml file, or makes a built-in scene such as "builtin:showcase".
Scene load_scene(const std::string& source, const LoadOptions& options = {});

}  // namespace tessera
