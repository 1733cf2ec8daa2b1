#pragma once

#include <filesystem>
#include <optional>

namespace tessera {

/// How many cores the process can keep busy: those of its affinity mask, or fewer under a container's quota.
/// The first answer is kept.
int usable_cores();

/// The tightest CPU quota of the process's Linux control groups, version 1 or 2, rounded up to whole cores.
/// `root` is the folder that holds proc/ and sys/.
std::optional<int> quota_in_cores(const std::filesystem::path& root);

}  // namespace tessera
