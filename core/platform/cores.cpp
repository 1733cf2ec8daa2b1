#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

#ifdef __linux__
#include <sched.h>
#include <unistd.h>
#endif

#include <tessera/core/platform/cores.hpp>

namespace tessera {
namespace {

constexpr double kNoQuota = std::numeric_limits<int>::max();

/// A group may run for `quota` microseconds in each `period`. Without a limit, the quota reads "max" or -1.
double quota_of_group(const std::filesystem::path& folder) {
  double quota = 0;
  double period = 0;
  std::ifstream(folder / "cpu.max") >> quota >> period;  // Version 2
  std::ifstream(folder / "cpu.cfs_quota_us") >> quota;   // Version 1
  std::ifstream(folder / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : kNoQuota;
}

/// A parent's quota binds its children. A container may see nothing but its own group, mounted as the topmost.
double quota_along_path(std::filesystem::path folder, const std::filesystem::path& group) {
  double quota = quota_of_group(folder);
  for (const std::filesystem::path& name : group.relative_path()) {
    folder /= name;
    quota = std::min(quota, quota_of_group(folder));
  }
  return quota;
}

int cores_in_affinity_mask() {
#ifdef __linux__
  cpu_set_t mask;
  if (sched_getaffinity(getpid(), sizeof mask, &mask) == 0) return CPU_COUNT(&mask);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace

std::optional<int> quota_in_cores(const std::filesystem::path& root) {
  double quota = kNoQuota;
  // Each line is number:controllers:group. Version 2 names no controllers.
  std::ifstream lines(root / "proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string group;
  while (std::getline(lines, number, ':') && std::getline(lines, controllers, ':') && std::getline(lines, group)) {
    if (controllers.empty() || (',' + controllers + ',').find(",cpu,") != std::string::npos) {
      quota = std::min(quota, quota_along_path(root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu"), group));
    }
  }
  if (quota == kNoQuota) return std::nullopt;
  return static_cast<int>(std::ceil(quota));
}

int usable_cores() {
  static const int cores = [] {
    const int in_mask = cores_in_affinity_mask();
    return std::min(in_mask, quota_in_cores("/").value_or(in_mask));
  }();
  return cores;
}

}  // namespace tessera
