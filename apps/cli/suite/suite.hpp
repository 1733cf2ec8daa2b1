#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <tessera/renderer/comparison.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera::app {

inline constexpr int kSuiteVersion = 1;

/// One view of one model.
struct SuiteTest {
  std::string name;  ///< Such as "models/chair.glb/front". With ".png", it is also its golden's path.
  std::vector<SceneSetting> settings;
};

struct SuiteModel {
  std::string source;  ///< For `load_scene`.
  std::vector<SuiteTest> tests;
  Tolerance tolerance;
  std::vector<std::string> allowed_warnings;  ///< A warning that holds one of these texts is no failure.
};

struct Suite {
  std::filesystem::path file;
  std::filesystem::path goldens;
  std::filesystem::path results;
  std::vector<SuiteModel> models;  ///< Sorted by name, so that every machine splits them alike.

  std::filesystem::path golden_of(const std::string& test) const { return goldens / (test + ".png"); }
};

/// docs/regression-testing.md gives the format. An error names the file and the line.
Suite read_suite(const std::filesystem::path& file);

/// The text of a suite, to be saved as `file`, with three views of each scene. A scene may be a folder or a pattern.
std::string starter_suite(const std::filesystem::path& file, const std::vector<std::string>& scenes);

}  // namespace tessera::app
