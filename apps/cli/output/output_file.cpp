#include "cli/output/output_file.hpp"

#include <algorithm>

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
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (!std::filesystem::is_directory(folder, ignored)) throw refusal("there is no folder " + folder.string());
  if (const std::error_code error = write_access_error(folder)) throw refusal(error.message());
  if (std::filesystem::exists(path, ignored) && write_access_error(path)) throw refusal("it is read-only");
}

void write_output_file(const std::filesystem::path& path, std::string_view contents) {
  without_interruption([&] { write_file(path, contents); });
}

void make_output_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw FileError(fmt::format("{}: cannot make this folder: {}", folder.string(), error.message()));
}

}  // namespace tessera::app
