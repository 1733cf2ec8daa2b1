#include <tessera/core/io/jpeg/huffman.hpp>

namespace tessera::internal::jpeg {

// Codes count upwards, from the shortest to the longest.
bool HuffmanTable::define(std::span<const std::uint8_t> counts, std::span<const std::uint8_t> meanings) {
  if (meanings.size() > symbols_.size()) return false;
  std::uint32_t code = 0;
  int total = 0;
  for (int length = 1; length <= 16; ++length) {
    const std::uint32_t span = 1U << (16 - length);
    for (int i = 0; i < counts[length - 1]; ++i, ++total, code += span) {
      if (code + span > 1U << 16) return false;
      const int size = meanings[total] & 15;
      symbols_[total] = {static_cast<std::uint8_t>(length + size), static_cast<std::uint8_t>(meanings[total] >> 4),
                         static_cast<std::uint16_t>((1 << size) - 1)};
      std::fill_n(&short_codes_[code >> (16 - kShortBits)], span >> (16 - kShortBits), symbols_[total]);
    }
    ends_[length] = code;
    totals_[length] = total;
  }
  for (int bits = 0; bits < 1 << kShortBits; ++bits) {
    const Symbol symbol = short_codes_[bits];
    if (symbol.mask == 0 || symbol.bits > kShortBits) continue;
    const int value = signed_number(bits >> (kShortBits - symbol.bits) & symbol.mask, symbol.mask);
    short_tokens_[bits] = {symbol.bits, symbol.run, static_cast<std::int16_t>(value)};
  }
  return true;
}

Symbol HuffmanTable::find_long(std::uint32_t bits) const {
  for (int length = kShortBits + 1; length <= 16; ++length) {
    if (bits < ends_[length]) return symbols_[totals_[length - 1] + ((bits - ends_[length - 1]) >> (16 - length))];
  }
  return {};
}

}  // namespace tessera::internal::jpeg
