#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tessera {

/// Internal. The position in `names` of `wanted`, which is a name or else a number from 0. Throws a SettingError that
/// lists the choices. `kind` is what they are, such as "animation".
int select_by_name_or_number(const std::vector<std::string>& names, const std::string& wanted, std::string_view kind);

}  // namespace tessera
