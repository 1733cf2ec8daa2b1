#pragma once

#include <filesystem>
#include <vector>

#include "cli/reports/diff_report.hpp"

// The files that `diff` is to compare. A pair that lacks one side has that as its status.
namespace tessera::app {

/// By their paths within the two folders. Throws FileError if there are none.
std::vector<DiffEntry> pairs_of_folders(const std::filesystem::path& a, const std::filesystem::path& b);

/// Each NAME.actual.png that a matcher's failure left under the folder, with its golden NAME.png for A.
std::vector<DiffEntry> pairs_left_by_matcher(const std::filesystem::path& folder);

}  // namespace tessera::app
