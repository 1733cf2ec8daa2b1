#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::app {

/// Throws FileError unless `path` ends in one of `extensions` and could be written, so that no work goes to waste.
void check_output_file(const std::filesystem::path& path, const std::vector<std::string>& extensions);

/// Writes a file, and finishes it even if the user interrupts.
void write_output_file(const std::filesystem::path& path, std::string_view contents);

/// Makes the folders on the way too. Throws FileError.
void make_output_folder(const std::filesystem::path& folder);

}  // namespace tessera::app
