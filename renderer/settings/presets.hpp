#pragma once

#include <string>

#include <tessera/renderer/settings_table.hpp>

namespace tessera::detail {

/// What a setting is where nobody gives it, under the preset of `settings`. It is spelled as `get_setting` spells it.
std::string default_under_preset(const SettingInfo& setting, const Settings& settings);

}  // namespace tessera::detail
