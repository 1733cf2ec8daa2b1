#pragma once

#include <filesystem>
#include <map>
#include <vector>

namespace tessera::app {

/// Notices when files are saved, whether an editor writes them in place or swaps in new ones.
class SaveWatch {
 public:
  static constexpr double kSecondsBetweenLooks = 0.15;

  /// Those of `files` that are new or have changed, and have since rested from one look to the next. So a file is not
  /// read half written, and each is reported once at the start.
  std::vector<std::filesystem::path> look(const std::vector<std::filesystem::path>& files);

 private:
  struct Times {
    std::filesystem::file_time_type seen = std::filesystem::file_time_type::min();
    std::filesystem::file_time_type reported = std::filesystem::file_time_type::min();
  };

  std::map<std::filesystem::path, Times> times_;
};

}  // namespace tessera::app
