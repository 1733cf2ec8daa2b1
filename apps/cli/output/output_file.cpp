#include "cli/output/output_file.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>

#include "common/platform.hpp"

namespace tessera::app {

void check_output_file(const std::filesystem::path& path, const std::vector<std::string>& extensions) {
  const auto refusal = [&](const std::string& cause) {
    return FileError(fmt::format("cannot write '{}': {}", path.string(), cause));
  };
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw refusal("it is a folder");
  if (std::find(extensions.begin(), extensions.end(), extension_of(path)) == extensions.end()) {
    throw refusal(fmt::format("its name must end in {}", fmt::join(extensions, " or ")));
  }
  std::filesystem::path folder = path.parent_path();
  while (folder.has_relative_path() && !std::filesystem::exists(folder, ignored)) folder = folder.parent_path();
  if (folder.empty()) folder = ".";
  if (!std::filesystem::is_directory(folder, ignored)) throw refusal(folder.string() + " is not a folder");
  if (const std::error_code error = write_access_error(folder)) throw refusal(error.message());
  if (std::filesystem::exists(path, ignored) && write_access_error(path)) throw refusal("it is read-only");
}

void write_output_file(const std::filesystem::path& path, std::string_view contents) {
  make_output_folder(path.parent_path());
  without_interruption([&] { write_file(path, contents); });
}

void write_output_picture(const Picture& picture, const std::filesystem::path& path) {
  make_output_folder(path.parent_path());
  without_interruption([&] { save_picture(picture, path); });
}

void make_output_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (!folder.empty()) std::filesystem::create_directories(folder, error);
  if (error) throw FileError(fmt::format("{}: cannot make this folder: {}", folder.string(), error.message()));
}

std::filesystem::path with_suffix(std::filesystem::path path, const std::string& suffix) {
  if (!suffix.empty()) path.replace_filename(path.stem().string() + "-" + suffix + path.extension().string());
  return path;
}

std::string as_file_name(std::string_view name) {
  std::string safe;
  for (const unsigned char byte : name) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80 || (byte == '.' && !safe.empty());
    if (is_plain) safe += static_cast<char>(byte);
    if (!is_plain && !safe.empty() && !safe.ends_with('-')) safe += '-';
  }
  return safe.substr(0, safe.find_last_not_of('-') + 1);
}

}  // namespace tessera::app
