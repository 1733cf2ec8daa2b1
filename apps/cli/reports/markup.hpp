#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace tessera::app {

/// Text for an HTML or XML element, or an attribute in double quotes. It must already be printable.
inline std::string markup_text(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    const bool is_markup = character == '<' || character == '>' || character == '&' || character == '"';
    safe += is_markup ? fmt::format("&#{};", static_cast<int>(character)) : std::string(1, character);
  }
  return safe;
}

}  // namespace tessera::app
