#pragma once

#include <charconv>
#include <concepts>
#include <string_view>

#include <fast_float/fast_float.h>

namespace tessera {

/// Whether all of `text` is a number that the type can hold. The locale plays no part.
bool parse_number(std::string_view text, std::integral auto& number) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end;
}

/// Whether all of `text` is a number. It is rounded to the nearest that the type has, which may be zero or infinity:
/// only some versions of fast_float call that out of range.
bool parse_number(std::string_view text, std::floating_point auto& number) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, number);
  return error != std::errc::invalid_argument && stop == end;
}

}  // namespace tessera
