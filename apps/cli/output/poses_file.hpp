#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <tessera/renderer/settings.hpp>

namespace tessera::app {

struct CameraPose {
  std::string name;  ///< May be empty.
  CameraSettings camera;
  std::optional<Vec2<int>> size;  ///< If the file gives one.
};

/// Reads either of the JSON formats in docs/command-line.md. `size` is for poses that have none of their own.
std::vector<CameraPose> read_poses(const std::filesystem::path& file, Vec2<int> size);

}  // namespace tessera::app
