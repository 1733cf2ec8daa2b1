#include "cli/suite/file_patterns.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <tessera/core/text.hpp>

#include "common/platform.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

/// Goes on from `so_far` with the pattern's remaining names.
void add_matches(const fs::path& folder, const fs::path& so_far, std::span<const fs::path> names,
                 std::set<std::string>& found) {
  const fs::path here = folder / so_far;
  std::error_code unreadable;
  if (names.empty()) {
    // A broken link counts, so that it fails where it is loaded.
    if (!fs::is_directory(here, unreadable)) found.insert(so_far.lexically_normal().generic_string());
    return;
  }
  const std::string name = names.front().string();
  // A file may well be called chair[1].glb.
  if (fs::exists(fs::symlink_status(here / name, unreadable))) {
    return add_matches(folder, so_far / name, names.subspan(1), found);
  }
  if (name.find_first_of("*?[") == std::string::npos || !fs::is_directory(here, unreadable)) return;
  if (name == "**" && names.size() > 1) add_matches(folder, so_far, names.subspan(1), found);
  for (const fs::directory_entry& entry : fs::directory_iterator(here)) {
    const std::string child = entry.path().filename().string();
    if (child.starts_with('.') || !matches_pattern(lower_case(child), lower_case(name))) continue;
    if (name != "**" || names.size() == 1) add_matches(folder, so_far / child, names.subspan(1), found);
    if (name == "**" && !entry.is_symlink()) add_matches(folder, so_far / child, names, found);
  }
}

}  // namespace

std::set<std::string> find_files(const fs::path& folder, std::string pattern) {
  std::ranges::replace(pattern, '\\', '/');
  const fs::path whole = pattern;
  const std::vector<fs::path> names(whole.begin(), whole.end());
  std::set<std::string> found;
  add_matches(folder.empty() ? "." : folder, {}, names, found);
  return found;
}

}  // namespace tessera::app
