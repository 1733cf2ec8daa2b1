#include <algorithm>
#include <string>
#include <system_error>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/loading/asset_files.hpp>

namespace tessera {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAmbiguousCase = "several files differ from that name only in letter case";

[[noreturn]] void fail(std::string_view name, std::string_view reason) {
  throw FileError(fmt::format("cannot read {}: {}", printable(name), reason));
}

std::string with_slashes(std::string_view name) {
  std::string slashed(name);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  return slashed;
}

std::string plain_name(std::string_view name) {
  return fs::path(with_slashes(name)).lexically_normal().generic_string();
}

}  // namespace

AssetFiles::AssetFiles(const fs::path& model, const fs::path& asset_root, const MemoryFiles* memory)
    : folder_(model.parent_path()) {
  if (memory != nullptr && !memory->empty()) {
    memory_ = memory;
    folder_ = fs::path(with_slashes(model.string())).parent_path();
    return;
  }
  if (asset_root.empty()) return;
  std::error_code error;
  root_ = fs::canonical(asset_root, error);
  if (!fs::is_directory(root_, error)) {
    throw FileError(fmt::format("the asset root {} is not a folder", printable(asset_root.string())));
  }
}

AssetFiles AssetFiles::beside(const fs::path& file) const {
  AssetFiles files = *this;
  files.folder_ = (memory_ != nullptr ? fs::path(with_slashes(file.string())) : file).parent_path();
  return files;
}

/// The files in memory count as one folder.
std::vector<std::string> AssetFiles::names_in_any_case(const fs::path& folder, const std::string& name) const {
  const std::scoped_lock lock(found_->mutex);
  const auto [known, is_new] = found_->listings.try_emplace(folder);
  Listing& listing = known->second;
  if (is_new && memory_ != nullptr) {
    for (const auto& [key, bytes] : *memory_) listing[lower_case(plain_name(key))].push_back(key);
  } else if (is_new) {
    std::error_code error;
    for (fs::directory_iterator entry(folder / ".", error), end; entry != end; entry.increment(error)) {
      const std::string filename = entry->path().filename().string();
      listing[lower_case(filename)].push_back(filename);
    }
  }
  const auto matches = listing.find(lower_case(name));
  return matches == listing.end() ? std::vector<std::string>() : matches->second;
}

/// The entry of `folder` that is called `part`, in whatever letter case; `folder / part` if there is none.
fs::path AssetFiles::match_case(const fs::path& folder, const fs::path& part) const {
  std::error_code error;
  if (fs::exists(fs::symlink_status(folder / part, error)) || !fs::is_directory(folder / ".", error))
    return folder / part;
  const std::vector<std::string> matches = names_in_any_case(folder, part.string());
  if (matches.size() > 1) fail((folder / part).string(), kAmbiguousCase);
  return folder / (matches.empty() ? part : fs::path(matches.front()));
}

/// The key that means `path`, by the same rules as on the disk.
std::string AssetFiles::find_in_memory(const fs::path& path) const {
  std::string wanted = plain_name(path.string());
  if (memory_->contains(wanted)) return wanted;
  const std::vector<std::string> matches = names_in_any_case({}, wanted);
  for (const std::string& name : matches) {
    if (plain_name(name) == wanted) return name;
  }
  if (matches.empty()) fail(wanted, "it is not among the files in memory");
  if (matches.size() > 1) fail(wanted, kAmbiguousCase);
  return matches.front();
}

void AssetFiles::confine(const fs::path& path, std::string_view name) const {
  if (root_.empty()) return;
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  if (std::mismatch(root_.begin(), root_.end(), real.begin(), real.end()).first != root_.end()) {
    throw DataError(fmt::format("{} lies outside the asset root {}", printable(name), printable(root_.string())));
  }
}

fs::path AssetFiles::find(std::string_view name) const {
  if (name.empty()) throw FileError("a file name is empty");
  if (name.find('\0') != std::string_view::npos) fail(name, "no file can have that name");
  if (name.find("://") != std::string_view::npos) fail(name, "it is a URL, and Tessera reads only local files");

  const std::string slashed = with_slashes(name);
  if (memory_ != nullptr) return find_in_memory(folder_ / slashed);
  confine(folder_ / slashed, name);
  fs::path path = folder_;
  for (const fs::path& part : fs::path(slashed)) path = match_case(path, part);
  // The match may be a link that the name as written was not.
  confine(path, name);

  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail(path.string(), error.message());
  if (!fs::is_regular_file(status)) fail(path.string(), "it is not a regular file");
  const std::scoped_lock lock(found_->mutex);
  found_->paths.insert(path);
  return path;
}

Bytes AssetFiles::read(const fs::path& path) const {
  if (memory_ == nullptr) return read_file(path);
  const std::span<const std::uint8_t> bytes = memory_->at(path.string());
  return {bytes.begin(), bytes.end()};
}

}  // namespace tessera
