#include <array>
#include <charconv>

#include <tessera/core/text.hpp>
#include <tessera/scene/gltf/uri.hpp>

namespace tessera::gltf {
namespace {

constexpr std::uint8_t kSkipped = 64;
constexpr std::uint8_t kInvalid = 65;

constexpr std::array<std::uint8_t, 256> kBase64Digits = [] {
  std::array<std::uint8_t, 256> digits{};
  digits.fill(kInvalid);
  std::uint8_t value = 0;
  for (const char letter : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")) {
    digits[letter] = value++;
  }
  for (const char letter : std::string_view("= \r\n")) digits[letter] = kSkipped;
  return digits;
}();

}  // namespace

std::string decode_percents(std::string_view uri) {
  std::string text;
  text.reserve(uri.size());
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const char* digits = uri.data() + i + 1;
    std::uint8_t byte = 0;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return text;
}

bool is_data_uri(std::string_view uri) { return lower_case(std::string(uri.substr(0, 5))) == "data:"; }

Bytes decode_data_uri(const Json& uri) {
  const std::string_view text = uri.text();
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) uri.fail("the data URI has no comma");
  const std::string payload = decode_percents(text.substr(comma + 1));
  if (!lower_case(std::string(text.substr(0, comma))).ends_with(";base64")) return {payload.begin(), payload.end()};

  Bytes bytes;
  bytes.reserve(payload.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char letter : payload) {
    const std::uint8_t digit = kBase64Digits[static_cast<std::uint8_t>(letter)];
    if (digit == kInvalid) uri.fail("the data URI is not valid base64");
    if (digit == kSkipped) continue;
    bits = bits << 6 | digit;
    bit_count += 6;
    if (bit_count >= 8) {
      bit_count -= 8;
      bytes.push_back(static_cast<std::uint8_t>(bits >> bit_count));
    }
  }
  return bytes;
}

}  // namespace tessera::gltf
