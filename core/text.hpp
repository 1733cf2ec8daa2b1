#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tessera {

/// Changes A to Z only, whatever the locale.
std::string lower_case(std::string text);

/// Text from a file, made safe for a terminal: control characters and invalid UTF-8 become escapes such as \x1b.
std::string printable(std::string_view text);

/// The name that the fewest edits turn `wanted` into, for "did you mean". Letter case, and `_` for `-`, cost nothing.
/// The first wins a tie; empty if there are no names.
std::string nearest_name(std::string_view wanted, std::span<const std::string_view> names);

}  // namespace tessera
