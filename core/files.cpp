#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/text.hpp>

namespace tessera {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view reason) {
  throw FileError(fmt::format("cannot {} {}: {}", action, printable(path.string()), reason));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::string_view why_not_regular(fs::file_status status) {
  return fs::is_directory(status) ? "it is a folder" : "it is not a regular file";
}

}  // namespace

Bytes read_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail("read", path, error.message());
  if (!fs::is_regular_file(status)) fail("read", path, why_not_regular(status));
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail("read", path, error.message());
  if (size > kMaxFileBytes) {
    throw LimitError(fmt::format("{} has {} bytes; the limit is {}", printable(path.string()), size, kMaxFileBytes));
  }

  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail("read", path, last_error().message());
  Bytes bytes(size);
  if (size > 0 && std::fread(bytes.data(), size, 1, file.get()) != 1) fail("read", path, "it ended early");
  return bytes;
}

void write_file(const fs::path& path, std::string_view text) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) fail("write", path, why_not_regular(old));
  // Renaming would replace a read-only file too.
  constexpr fs::perms kAnyWriter = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(old) && (old.permissions() & kAnyWriter) == fs::perms::none) fail("write", path, "it is read-only");
  if (fs::exists(old) && !File(std::fopen(path.c_str(), "ab"))) fail("write", path, last_error().message());
  // A link stays a link, and the file behind it is replaced.
  const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;

  fs::path temporary;
  File file;
  for (int attempt = 0; !file; ++attempt) {
    temporary = target.parent_path() / fmt::format(".tessera-{}.tmp", attempt);
    file.reset(std::fopen(temporary.c_str(), "wbx"));
    if (!file && errno != EEXIST) fail("write", path, last_error().message());
  }

  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
  const bool written = text.empty() || std::fwrite(text.data(), text.size(), 1, file.get()) == 1;
  error = written && std::fclose(file.release()) == 0 ? std::error_code() : last_error();
  if (!error) fs::rename(temporary, target, error);
  if (error) {
    const std::string reason = error.message();
    fs::remove(temporary, error);
    fail("write", path, reason);
  }
}

void write_file(const fs::path& path, std::span<const std::uint8_t> bytes) { write_file(path, as_text(bytes)); }

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

}  // namespace tessera
