#include <algorithm>
#include <array>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>

#include "cli/suite/file_patterns.hpp"
#include "cli/suite/suite.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStarterSuite =
    R"(# 'tessera test' checks these models, and 'tessera test --update' accepts their pictures.
version = {}
goldens = "goldens"

# Any setting that 'tessera render --help' lists.
[settings]
size = [512, 512]
camera = "auto"
margin = 0.08
dither = false

[views]
front = {{ orbit = [30, 20] }}
back = {{ orbit = [150, 30] }}
below = {{ orbit = [270, -40] }}

[[models]]
files = [
{}]

# A later table refines an earlier one:
# [[models]]
# files = ["models/chair.glb"]
# views = ["front"]
# settings = {{ model-up = "z" }}
# tolerance = {{ flip = 0.7 }}
# allow-warnings = ["a part of the warning"]
)";

/// A pattern for each kind of model that the folder holds.
std::set<std::string> patterns_for_folder(const fs::path& base, const fs::path& folder) {
  std::set<std::string> patterns;
  for (const char* names : {"*.glb", "*.gltf", "*.obj", "*.stl", "*.ply"}) {
    const std::string pattern = (folder / "**" / names).lexically_normal().generic_string();
    if (!find_files(base, pattern).empty()) patterns.insert(pattern);
  }
  return patterns;
}

/// A shell turns models/*.glb into names. The pattern is put back if it names no other file, so that the suite will
/// pick up new models.
std::set<std::string> with_patterns_restored(const fs::path& base, const std::set<std::string>& entries) {
  std::set<std::string> restored;
  std::set<std::string> covered;
  for (const fs::path entry : entries) {
    if (covered.contains(entry.string())) continue;
    const std::string names = "*" + entry.extension().string();
    const fs::path folder = entry.parent_path();
    std::string best = entry.string();
    std::set<std::string> most = {best};
    for (const fs::path& pattern : {folder / names, folder.parent_path() / "*" / names}) {
      std::set<std::string> found = find_files(base, pattern.generic_string());
      if (found.size() <= most.size() || !found.contains(entry.string()) || !std::ranges::includes(entries, found))
        continue;
      best = pattern.generic_string();
      most = std::move(found);
    }
    restored.insert(best);
    covered.merge(most);
  }
  return restored;
}

}  // namespace

std::string starter_suite(const fs::path& file, const std::vector<std::string>& scenes) {
  const fs::path base = fs::absolute(file).lexically_normal().parent_path();
  std::set<std::string> entries;
  for (const std::string& scene : scenes) {
    const fs::path path = fs::absolute(scene.empty() ? "." : scene).lexically_normal().lexically_relative(base);
    if (scene.starts_with(kBuiltinPrefix)) {
      entries.insert(scene);
    } else if (fs::is_directory(base / path)) {
      std::set<std::string> patterns = patterns_for_folder(base, path);
      if (patterns.empty()) throw FileError(fmt::format("'{}' holds no .glb, .gltf, .obj, .stl or .ply file", scene));
      entries.merge(patterns);
    } else if (find_files(base, path.generic_string()).empty()) {
      throw FileError(fmt::format("no file matches '{}'", scene));
    } else {
      entries.insert(path.generic_string());
    }
  }
  std::ostringstream lines;
  for (const std::string& entry : with_patterns_restored(base, entries)) {
    lines << "  " << toml::toml_formatter(toml::value(entry), toml::format_flags::allow_unicode_strings) << ",\n";
  }
  return fmt::format(kStarterSuite, kSuiteVersion, lines.str());
}

}  // namespace tessera::app
