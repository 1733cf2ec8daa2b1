#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>

#include <tessera/scene/scene.hpp>

namespace tessera {

/// The contents of files by their names, in which a slash parts folders. The bytes need last only while they are
/// loaded.
using MemoryFiles = std::map<std::string, std::span<const std::uint8_t>>;

struct LoadOptions {
  /// If given, every file that the scene refers to must lie inside this folder.
  std::filesystem::path asset_root;
  /// Which of a glTF file's scenes, by name or number; empty takes the file's own choice.
  std::string scene;
  int threads = 0;  ///< How many threads load. 0 means one per core.
  /// If not empty, the model and each file that it names come from here, and nothing from the disk.
  MemoryFiles memory;
  bool strict = false;  ///< A file that would load with a warning throws DataError instead.
  /// Keeps a glTF file's sparse morph targets sparse, and lets its channels share their keys. That can save most of the
  /// memory. A program that reads them must then heed `MorphTarget::vertices` and `AnimationChannel::key_times`.
  bool compact = false;
};

/// Loads a .gltf, .glb, .obj, .stl, .ply or .toml file, or makes a built-in scene such as "builtin:showcase".
Scene load_scene(const std::string& source, const LoadOptions& options = {});

}  // namespace tessera
