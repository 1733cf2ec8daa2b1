#include "common/user_code/save_watch.hpp"

#include <system_error>
#include <utility>

namespace tessera::app {

std::vector<std::filesystem::path> SaveWatch::look(const std::vector<std::filesystem::path>& files) {
  std::vector<std::filesystem::path> saved;
  for (const std::filesystem::path& file : files) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(file, missing);
    Times& times = times_[file];
    const bool has_rested = std::exchange(times.seen, written) == written;
    if (!missing && has_rested && std::exchange(times.reported, written) != written) saved.push_back(file);
  }
  return saved;
}

}  // namespace tessera::app
