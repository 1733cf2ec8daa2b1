#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tessera {

/// The name that the fewest edits turn `wanted` into, for "did you mean". Letter case, and `_` for `-`, cost nothing.
/// The first wins a tie; empty if there are no names.
std::string nearest_name(std::string_view wanted, std::span<const std::string_view> names);

}  // namespace tessera
