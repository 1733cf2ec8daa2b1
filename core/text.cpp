#include <algorithm>
#include <bit>
#include <cstdint>

#include <fmt/format.h>

#include <tessera/core/text.hpp>

namespace tessera {
namespace {

/// The length of the character that `text` starts with, or 0 if that is a control character or not UTF-8.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > std::min<std::size_t>(4, text.size())) return 0;

  std::uint32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  constexpr std::uint32_t kSmallest[] = {0xa0, 0x800, 0x10000};
  const bool valid = code >= kSmallest[length - 2] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  const bool reorders_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return valid && !reorders_text ? length : 0;
}

}  // namespace

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    safe +=
        length > 0 ? std::string(text.substr(0, length)) : fmt::format("\\x{:02x}", static_cast<std::uint8_t>(text[0]));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

}  // namespace tessera
