#pragma once

#include "cli/timing/contest.hpp"
#include "common/arguments.hpp"

namespace tessera::app {

/// The contenders and the reference that --shader, --brdfs and --reference name, as changes to `settings`. It compiles
/// the shaders. Throws UsageError, SettingError or Error.
Contest enter_contenders(const Arguments& arguments, const Settings& settings);

}  // namespace tessera::app
