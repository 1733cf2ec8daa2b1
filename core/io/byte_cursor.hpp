#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <tessera/core/files.hpp>
#include <tessera/core/io/image_formats.hpp>

namespace tessera::internal {

/// Hands out the bytes of an image file in order, and refuses the image if they run out.
struct ByteCursor {
  std::span<const std::uint8_t> rest;
  std::string_view name;
  std::string_view if_short = "the image is cut short";

  void expect(std::size_t count) const {
    if (count > rest.size()) refuse_image(name, if_short);
  }
  std::span<const std::uint8_t> take(std::size_t count) {
    expect(count);
    const auto taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
  }
  std::uint8_t byte() { return take(1)[0]; }
  std::uint32_t big_endian(int bytes) {
    std::uint32_t number = 0;
    for (const std::uint8_t next : take(bytes)) number = number << 8 | next;
    return number;
  }
  /// The text before `end`, which is taken too.
  std::string_view until(char end) {
    const std::string_view text = as_text(take(as_text(rest).find(end)));
    take(1);
    return text;
  }
};

}  // namespace tessera::internal
