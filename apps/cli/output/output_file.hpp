#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/renderer/picture.hpp>

namespace tessera::app {

/// Throws FileError unless `path` ends in one of `extensions` and could be written, so that no work goes to waste.
void check_output_file(const std::filesystem::path& path, const std::vector<std::string>& extensions);

/// These two make the folders on the way, and finish the file even if the user interrupts.
void write_output_file(const std::filesystem::path& path, std::string_view contents);
void write_output_picture(const Picture& picture, const std::filesystem::path& path);

/// Makes the folders on the way too. Throws FileError.
void make_output_folder(const std::filesystem::path& folder);

/// out.png and "left" give out-left.png. An empty suffix changes nothing.
std::filesystem::path with_suffix(std::filesystem::path path, const std::string& suffix);

/// A name from a file or a user, with a dash for each run of what could trouble a file system or a shell.
std::string as_file_name(std::string_view name);

}  // namespace tessera::app
