#include "cli/suite/picture_pairs.hpp"

#include <set>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

/// Whether a folder is, through a link, one of those on the way to it.
bool closes_cycle(const fs::recursive_directory_iterator& at) {
  fs::path above = at->path();
  for (int depth = at.depth(); depth >= 0; --depth) {
    above = above.parent_path();
    if (fs::equivalent(above, at->path())) return true;
  }
  return false;
}

std::set<fs::path> pictures_under(const fs::path& folder) {
  std::set<fs::path> names;
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::follow_directory_symlink); at != end(at);
       ++at) {
    const std::string extension = extension_of(at->path());
    std::error_code leads_nowhere;
    const bool is_folder = at->is_directory(leads_nowhere);
    if (!is_folder || closes_cycle(at)) at.disable_recursion_pending();
    const bool is_picture = extension == ".png" || extension == ".exr" || extension == ".pfm";
    if (is_picture && !is_folder) names.insert(at->path().lexically_relative(folder));
  }
  return names;
}

}  // namespace

std::vector<DiffEntry> pairs_of_folders(const fs::path& a, const fs::path& b) {
  const std::set<fs::path> in_a = pictures_under(a);
  const std::set<fs::path> in_b = pictures_under(b);
  std::set<fs::path> names = in_a;
  names.insert(in_b.begin(), in_b.end());
  // Two empty folders are more likely a mistake than a success.
  if (names.empty()) throw FileError("neither folder holds a .png, .exr or .pfm file");
  std::vector<DiffEntry> entries;
  for (const fs::path& name : names) {
    DiffEntry& entry = entries.emplace_back(DiffEntry{name.string(), a / name, b / name});
    if (!in_a.contains(name)) entry.status = DiffStatus::only_in_b;
    if (!in_b.contains(name)) entry.status = DiffStatus::only_in_a;
  }
  return entries;
}

std::vector<DiffEntry> pairs_left_by_matcher(const fs::path& folder) {
  const std::set<fs::path> names = pictures_under(folder);
  if (names.empty()) throw FileError(folder.string() + " holds no .png, .exr or .pfm file");
  std::vector<DiffEntry> entries;
  for (const fs::path& actual : names) {
    if (actual.stem().extension() != ".actual") continue;
    const fs::path golden = actual.parent_path() / actual.stem().stem() += actual.extension();
    entries.push_back({golden.string(), folder / golden, folder / actual,
                       names.contains(golden) ? DiffStatus::same : DiffStatus::only_in_b});
  }
  return entries;
}

}  // namespace tessera::app
