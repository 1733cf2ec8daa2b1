#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace tessera::app {

/// The files that a pattern names, each spelt as the pattern is: from `folder`, unless it is absolute. `*`, `?` and
/// `[...]` stand within a name, whatever its case, and `**` for any number of folders. They pass over hidden names.
std::set<std::string> find_files(const std::filesystem::path& folder, std::string pattern);

}  // namespace tessera::app
