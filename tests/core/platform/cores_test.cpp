#include <map>
#include <optional>
#include <string>

#include <gtest/gtest.h>

#include <tessera/core/platform/cores.hpp>

#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

/// The quota on a machine whose /proc/self/cgroup holds `groups`, and which has these files under /sys/fs/cgroup.
std::optional<int> quota_with(const std::string& groups, const std::map<std::string, std::string>& files) {
  const ScratchFolder root;
  root.write("proc/self/cgroup", groups + '\n');
  for (const auto& [name, text] : files) root.write("sys/fs/cgroup/" + name, text + '\n');
  return quota_in_cores(root.path());
}

TEST(CpuQuota, IsRoundedUpToWholeCores) {
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "200000 100000"}}), 2);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "125000 50000"}}), 3);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "1000 100000"}}), 1);
}

TEST(CpuQuota, IsTheTightestOfAGroupAndItsParents) {
  EXPECT_EQ(quota_with("0::/a/b:c/d", {{"a/cpu.max", "800000 100000"},
                                       {"a/b:c/cpu.max", "300000 100000"},
                                       {"a/b:c/d/cpu.max", "max 100000"},
                                       {"other/cpu.max", "100000 100000"}}),
            3);
}

TEST(CpuQuota, IsFoundUnderVersionOne) {
  const std::string groups = "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f\n0::/";
  for (const std::string folder : {"cpu/", "cpu/docker/1f/"}) {
    EXPECT_EQ(quota_with(groups, {{folder + "cpu.cfs_quota_us", "400000"},
                                  {folder + "cpu.cfs_period_us", "100000"},
                                  {"cpu/other/cpu.cfs_quota_us", "100000"},
                                  {"cpu/other/cpu.cfs_period_us", "100000"}}),
              4);
  }
}

TEST(CpuQuota, MayBeAbsent) {
  EXPECT_FALSE(quota_with("", {}));
  EXPECT_FALSE(quota_with("0::/", {{"cpu.max", "max 100000"}}));
  EXPECT_FALSE(quota_with("1:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}));
}

}  // namespace
}  // namespace tessera::test
