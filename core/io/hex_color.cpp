#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/io/hex_color.hpp>

namespace tessera {

std::optional<Float3> parse_hex_color(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return std::nullopt;
  const char* end = text.data() + text.size();
  unsigned bytes = 0;
  if (std::from_chars(text.data() + 1, end, bytes, 16).ptr != end) return std::nullopt;
  const auto channel = [&](int shift) {
    return static_cast<float>(exact::srgb_to_linear(((bytes >> shift) & 255U) / 255.0));
  };
  return Float3{channel(16), channel(8), channel(0)};
}

std::string format_hex_color(const Float3& linear) {
  const auto byte = [](double channel) { return std::lround(exact::linear_to_srgb(channel) * 255); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(linear.x), byte(linear.y), byte(linear.z));
}

}  // namespace tessera
