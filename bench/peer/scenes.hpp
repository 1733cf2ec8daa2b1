#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <tessera/scene/scene.hpp>

namespace tessera::peer {

/// One row of the benchmark.
struct Workload {
  std::string name;
  Scene (*make)(const std::filesystem::path& models) = nullptr;
  std::string eye;
  std::string target;
  bool needs_models = false;
  bool has_environment = false;  ///< And 4 samples.

  std::vector<SceneSetting> settings(const std::string& environment) const;
};

std::vector<Workload> all_workloads();

}  // namespace tessera::peer
