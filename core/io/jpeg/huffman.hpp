#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

/// A reader of JPEG files, as ITU-T T.81 defines them.
namespace tessera::internal::jpeg {

/// What a Huffman code stands for: a run of zeros, and then a number whose bits follow the code.
struct Symbol {
  std::uint8_t bits = 0;  ///< Of the code and the number together. 0 means that there is no such code.
  std::uint8_t run = 0;
  std::uint16_t mask = 0;  ///< A one for each bit of the number.
};

/// The lower half of the numbers stands for the negative ones.
inline int signed_number(int number, int mask) { return number - (mask & -int{2 * number <= mask}); }

/// A code and a number other than 0, which together are so short that one lookup gives both. Most are.
struct ShortToken {
  std::uint8_t bits = 0;  ///< 0 if there is none.
  std::uint8_t run = 0;
  std::int16_t value = 0;
};

class HuffmanTable {
 public:
  static constexpr int kShortBits = 11;

  /// Takes how many codes there are of each length from 1 to 16, and their meanings. False if they cannot all fit.
  bool define(std::span<const std::uint8_t> counts, std::span<const std::uint8_t> meanings);

  /// The code that `bits` starts with, from its highest bit.
  Symbol find(std::uint64_t bits) const {
    const Symbol symbol = short_codes_[bits >> (64 - kShortBits)];
    if (symbol.bits != 0) [[likely]]
      return symbol;
    return find_long(static_cast<std::uint32_t>(bits >> 48));
  }

  const ShortToken& find_short(std::uint64_t bits) const { return short_tokens_[bits >> (64 - kShortBits)]; }

 private:
  Symbol find_long(std::uint32_t bits) const;

  std::array<Symbol, 1 << kShortBits> short_codes_{};
  std::array<ShortToken, 1 << kShortBits> short_tokens_{};
  std::array<Symbol, 256> symbols_{};
  // By length: where its codes end once they are padded to 16 bits, and how many codes are no longer.
  std::array<std::uint32_t, 17> ends_{};
  std::array<int, 17> totals_{};
};

/// A symbol with its number.
struct Token {
  Symbol symbol;
  int value;
};

/// Hands out bits from the highest of each byte, and zeros once they run out.
class BitReader {
 public:
  /// The zeros that must follow the data.
  static constexpr std::size_t kPadding = 8;

  explicit BitReader(std::span<const std::uint8_t> padded) : data_(padded.data()), size_(padded.size() - kPadding) {
    refill();
  }

  [[gnu::always_inline]] Token token(const HuffmanTable& table) {
    // 16 bits are always at hand, so the lookup need not wait for the refill.
    const Symbol symbol = table.find(bits_);
    refill();
    const int number = static_cast<int>(bits_ >> (-symbol.bits & 63)) & symbol.mask;
    drop(symbol.bits);
    return {symbol, signed_number(number, symbol.mask)};
  }

  /// Up to 16 bits.
  [[gnu::always_inline]] int take(int count) {
    if (count_ < count + 16) refill();
    const auto number = static_cast<int>(bits_ >> 1 >> (63 - count));
    drop(count);
    return number;
  }

  /// Negative once more were taken than there are.
  std::int64_t bits_left() const {
    return 8 * (static_cast<std::int64_t>(size_) - static_cast<std::int64_t>(next_)) + count_;
  }

  /// The next bits, from the highest. A caller that drops them itself must refill in time.
  std::uint64_t peek() const { return bits_; }
  /// Leaves at least 56 bits, without a branch.
  [[gnu::always_inline]] void refill() {
    std::uint64_t word = 0;
    std::memcpy(&word, data_ + std::min(next_, size_), sizeof word);
    bits_ |= __builtin_bswap64(word) >> count_;
    next_ += static_cast<unsigned>(count_ ^ 63) / 8;
    count_ |= 56;
  }
  [[gnu::always_inline]] void drop(int count) {
    bits_ <<= count;
    count_ -= count;
  }

 private:
  const std::uint8_t* data_;
  std::size_t size_;
  std::size_t next_ = 0;
  std::uint64_t bits_ = 0;
  int count_ = 0;
};

}  // namespace tessera::internal::jpeg
