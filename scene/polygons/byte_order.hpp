#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace tessera::polygons {

/// Internal: the number that a file stores at `bytes`, which need not be aligned.
template <class Number>
Number stored_number(const char* bytes, std::endian order) {
  std::array<char, sizeof(Number)> copy{};
  std::memcpy(copy.data(), bytes, copy.size());
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<Number>(copy);
}

}  // namespace tessera::polygons
