#pragma once

#include <cstdint>
#include <vector>

namespace tessera::internal {

/// Bits, from the lowest.
struct Code {
  std::uint32_t bits = 0;
  std::uint32_t length = 0;
};

/// Deflate sends a Huffman code from its highest bit.
Code reversed_code(std::uint32_t number, std::uint32_t length);

/// Deflate's Huffman code for symbols that occur so often. At least two must occur.
std::vector<Code> huffman_codes(std::vector<std::uint32_t> counts, std::uint32_t longest);

}  // namespace tessera::internal
