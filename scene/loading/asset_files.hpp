#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/core/files.hpp>
#include <tessera/scene/load.hpp>

namespace tessera {

/// Internal. Finds the files that a model names: buffers, textures, material libraries and other models.
class AssetFiles {
 public:
  /// Names are relative to the folder of `model`. An `asset_root` that is not empty must be a folder.
  /// A `memory` that holds files takes the place of the disk, and must outlive this.
  AssetFiles(const std::filesystem::path& model, const std::filesystem::path& asset_root,
             const MemoryFiles* memory = nullptr);

  /// The same, for the names that `file` gives.
  AssetFiles beside(const std::filesystem::path& file) const;

  /// The regular file that `name` means. As on Windows, a backslash separates folders, and where nothing has the exact
  /// name, a lone match in another letter case serves.
  /// Throws FileError if there is no such file, or `name` is a URL: a reader may carry on without it.
  /// Throws DataError if `name` leads outside the asset root, whether or not anything is there.
  std::filesystem::path find(std::string_view name) const;
  /// The contents of a file that `find` returned.
  Bytes read(const std::filesystem::path& path) const;

  /// All that `find` has returned.
  std::set<std::filesystem::path> found() const { return found_->paths; }

 private:
  /// Names by their lower case.
  using Listing = std::map<std::string, std::vector<std::string>>;

  /// Textures are found in parallel.
  struct Found {
    std::mutex mutex;
    std::set<std::filesystem::path> paths;
    std::map<std::filesystem::path, Listing> listings;  ///< Each folder is listed once, however many names miss.
  };

  std::vector<std::string> names_in_any_case(const std::filesystem::path& folder, const std::string& name) const;
  std::filesystem::path match_case(const std::filesystem::path& folder, const std::filesystem::path& part) const;
  std::string find_in_memory(const std::filesystem::path& path) const;
  void confine(const std::filesystem::path& path, std::string_view name) const;

  std::filesystem::path folder_;
  std::filesystem::path root_;
  const MemoryFiles* memory_ = nullptr;
  std::shared_ptr<Found> found_ = std::make_shared<Found>();  ///< Copies share it.
};

}  // namespace tessera
