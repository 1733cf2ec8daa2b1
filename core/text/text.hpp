#pragma once

#include <string>
#include <string_view>

namespace tessera {

/// Changes A to Z only, whatever the locale.
std::string lower_case(std::string text);

/// Text from a file, made safe for a terminal: control characters and invalid UTF-8 become escapes such as \x1b.
std::string printable(std::string_view text);

}  // namespace tessera
