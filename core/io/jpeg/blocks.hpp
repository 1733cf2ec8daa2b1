#pragma once

// How each kind of scan codes one 8x8 block (T.81, annexes F and G). Each function is false for a code that has no
// meaning. In a damaged file, a run that leaves the block ends on its last coefficient.

#include <algorithm>
#include <bit>
#include <cstdint>

#include <tessera/core/io/image_kernels.hpp>
#include <tessera/core/io/jpeg/segments.hpp>

namespace tessera::internal::jpeg {

/// One block of a batch.
struct Block {
  std::int16_t* first;

  std::int16_t& operator[](std::size_t k) const { return first[k * BlockBatch::kBlocks]; }
};

/// The block's mean, DC, comes as its difference from the previous block's.
[[gnu::always_inline]] inline bool read_dc(BitReader& in, const HuffmanTable& table, std::uint32_t& dc) {
  const Token token = in.token(table);
  dc += token.value;
  return token.symbol.bits != 0 && token.symbol.run == 0;
}

/// The other coefficients, AC, come as runs of zeros with a number after each.
[[gnu::noinline]] inline bool read_ac(BitReader& reader, const HuffmanTable& table, Block block) {
  BitReader in = reader;  // A copy stays in registers.
  std::size_t k = 0;
  const auto read_short = [&] {
    const ShortToken& token = table.find_short(in.peek());
    if (token.bits == 0) return false;
    in.drop(token.bits);
    k += token.run + 1;
    block[std::min<std::size_t>(k, 63)] = token.value;
    return k < 63;
  };
  bool is_sound = true;
  while (k < 63) {
    in.refill();
    // NOLINTNEXTLINE(misc-redundant-expression): one refill lasts for three.
    if (read_short() && read_short() && read_short()) continue;
    if (k >= 63) break;
    const auto [symbol, value] = in.token(table);
    k += symbol.run + 1;
    if (symbol.mask != 0) {
      block[std::min<std::size_t>(k, 63)] = static_cast<std::int16_t>(value);
    } else if (symbol.run != 15) {
      is_sound = symbol.bits != 0;
      break;
    }
  }
  reader = in;
  return is_sound;
}

/// The AC coefficients of a progressive scan. `nonzero` has a bit for each coefficient of the block that is not 0.
class BandReader {
 public:
  explicit BandReader(const Scan& scan)
      : table_(scan.parts[0].ac.get()), first_(scan.first), last_(scan.last), bit_(1 << scan.low_bit) {}

  [[gnu::always_inline]] bool read(BitReader& in, Block block, std::uint64_t& nonzero) {
    if (empty_blocks_ > 0) {
      --empty_blocks_;
      return true;
    }
    for (int k = first_; k <= last_; ++k) {
      const auto [symbol, value] = in.token(*table_);
      k += symbol.run;
      if (symbol.mask != 0) {
        const int at = std::min(k, 63);
        block[at] = static_cast<std::int16_t>(value * bit_);
        nonzero = (nonzero & ~(std::uint64_t{1} << at)) | std::uint64_t{block[at] != 0} << at;
      } else if (symbol.run != 15) {
        read_empty_blocks(in, symbol);
        return symbol.bits != 0;
      }
    }
    return true;
  }

  /// Runs count only the coefficients that are still 0. Each other one that they pass gets a further bit.
  [[gnu::always_inline]] bool refine(BitReader& in, Block block, std::uint64_t& nonzero) {
    std::uint64_t ahead = (~std::uint64_t{0} << first_) & (~std::uint64_t{0} >> (63 - last_));
    if (empty_blocks_ > 0) {
      --empty_blocks_;
      add_bits(in, block, nonzero & ahead);
      return true;
    }
    while (ahead != 0) {
      const auto [symbol, sign] = in.token(*table_);
      if (symbol.bits == 0 || symbol.mask > 1) return false;
      std::uint64_t zeros = ahead & ~nonzero;
      if (symbol.mask == 0 && symbol.run != 15) {
        read_empty_blocks(in, symbol);
        zeros = 0;
      }
      for (int i = 0; i < symbol.run; ++i) zeros &= zeros - 1;
      const std::uint64_t passed = zeros ^ (zeros - 1);  // Up to the lowest that is left, or else all.
      add_bits(in, block, nonzero & ahead & passed);
      ahead &= ~passed;
      if (zeros == 0 || sign == 0) continue;
      block[std::countr_zero(zeros)] = static_cast<std::int16_t>(sign * bit_);
      nonzero |= zeros & passed;
    }
    return true;
  }

 private:
  [[gnu::always_inline]] void read_empty_blocks(BitReader& in, Symbol symbol) {
    empty_blocks_ = (1 << symbol.run) - 1 + in.take(symbol.run);
  }

  [[gnu::always_inline]] void add_bits(BitReader& in, Block block, std::uint64_t which) const {
    for (; which != 0; which &= which - 1) {
      std::int16_t& value = block[std::countr_zero(which)];
      const int more = -in.take(1) & bit_ & ~value;
      const int negative = value >> 15;
      value = static_cast<std::int16_t>(value + ((more ^ negative) - negative));
    }
  }

  const HuffmanTable* table_;
  int first_;
  int last_;
  int bit_;
  int empty_blocks_ = 0;  ///< How many further blocks have no new coefficient in this scan.
};

}  // namespace tessera::internal::jpeg
