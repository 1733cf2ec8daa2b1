#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tessera {

using Bytes = std::vector<std::uint8_t>;

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The whole of a regular file. Throws FileError for anything else, such as a folder, a pipe or a device.
Bytes read_file(const std::filesystem::path& path);

/// Writes a temporary file beside `path` and renames it, so that a failure leaves an existing file as it was.
/// A read-only file is refused.
void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);
void write_file(const std::filesystem::path& path, std::string_view text);

/// The extension with its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

}  // namespace tessera
