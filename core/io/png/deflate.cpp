#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include <tessera/core/io/png/deflate.hpp>
#include <tessera/core/io/png/prefix_codes.hpp>
#include <tessera/core/platform/buffer.hpp>

namespace tessera::internal {
namespace {

// Symbols below 256 are bytes, and those above it give the length of a repeat. Its distance has symbols of its own.
constexpr int kEndOfBlock = 256;
constexpr int kDeflateSymbols = 286;
constexpr int kDistanceSymbols = 30;
/// Four codes then fit in a word, beside the bits of an unfinished byte.
constexpr int kLongestCode = 14;

/// Bytes as they are, four at a time, and then a repeat of earlier ones.
struct Stretch {
  std::uint32_t plain;
  std::uint16_t length;
  std::uint16_t distance;
};

/// Remembers where each run of 8 bytes was last seen, and takes the first repeat that it meets.
std::vector<Stretch> find_repeats(std::span<const std::uint8_t> bytes) {
  constexpr int kHashBits = 12;
  constexpr std::size_t kFarthest = 32768;
  constexpr std::size_t kLongest = 256;
  const auto word_at = [&](std::size_t at) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    return word;
  };
  std::array<std::uint32_t, 1 << kHashBits> last_seen{};
  std::vector<Stretch> stretches;
  for (std::size_t at = 4, start = 0; at + 8 <= bytes.size();) {
    const std::uint64_t word = word_at(at);
    std::uint32_t& seen = last_seen[word * 0x9e3779b97f4a7c15 >> (64 - kHashBits)];
    const std::size_t earlier = std::exchange(seen, static_cast<std::uint32_t>(at));
    if (word_at(earlier) != word || at - earlier > kFarthest) {
      at += 4;
      continue;
    }
    std::size_t length = 8;
    while (length < kLongest && at + length + 8 <= bytes.size()) {
      const std::uint64_t difference = word_at(at + length) ^ word_at(earlier + length);
      length += std::countr_zero(difference) / 8;
      if (difference != 0) break;
    }
    stretches.push_back({static_cast<std::uint32_t>(at - start), static_cast<std::uint16_t>(length),
                         static_cast<std::uint16_t>(at - earlier)});
    start = at += length;
  }
  return stretches;
}

/// A number is sent as a symbol for its highest bits, and then the rest as they are.
struct SplitNumber {
  std::uint32_t symbol;
  Code rest;

  SplitNumber(std::uint32_t number, int high_bits) {
    const std::uint32_t low_bits = std::max(static_cast<int>(std::bit_width(number)) - high_bits, 0);
    symbol = (low_bits << (high_bits - 1)) + (number >> low_bits);
    rest = {number & ((1U << low_bits) - 1), low_bits};
  }
};

SplitNumber length_of(Stretch stretch) { return {stretch.length - 3U, 3}; }
SplitNumber distance_of(Stretch stretch) { return {stretch.distance - 1U, 2}; }

struct BlockCodes {
  std::vector<Code> symbols;
  std::vector<Code> distances;
};

BlockCodes choose_codes(std::span<const std::uint8_t> bytes, const std::vector<Stretch>& stretches) {
  // With one table, each count of a common byte would wait for the one before.
  std::array<std::array<std::uint32_t, 256>, 4> tables{};
  const std::uint8_t* next = bytes.data();
  const auto count_bytes = [&](const std::uint8_t* end) {
    for (; end - next >= 4; next += 4) {
      ++tables[0][next[0]];
      ++tables[1][next[1]];
      ++tables[2][next[2]];
      ++tables[3][next[3]];
    }
    for (; next < end; ++next) ++tables[0][*next];
  };
  std::vector<std::uint32_t> symbols(kDeflateSymbols);
  std::vector<std::uint32_t> distances(kDistanceSymbols);
  symbols[kEndOfBlock] = distances[0] = distances[1] = 1;  // A code needs two symbols.
  for (const Stretch stretch : stretches) {
    count_bytes(next + stretch.plain);
    next += stretch.length;
    ++symbols[kEndOfBlock + 1 + length_of(stretch).symbol];
    ++distances[distance_of(stretch).symbol];
  }
  count_bytes(bytes.data() + bytes.size());
  for (int i = 0; i < 256; ++i) symbols[i] = tables[0][i] + tables[1][i] + tables[2][i] + tables[3][i];
  return {huffman_codes(symbols, kLongestCode), huffman_codes(distances, kLongestCode)};
}

/// It writes whole words, so it needs 8 bytes of room to spare.
struct BitWriter {
  char* next;
  std::uint64_t bits = 0;
  std::uint32_t count = 0;

  void add(Code code) {
    bits |= std::uint64_t{code.bits} << count;
    count += code.length;
  }
  void flush() {
    std::memcpy(next, &bits, sizeof bits);
    next += count / 8;
    bits >>= count & ~7U;
    count %= 8;
  }
  void put(Code code) {
    add(code);
    flush();
  }
};

BitWriter start_block(const BlockCodes& codes, BitWriter out) {
  out.put({0b100, 3});  // Not the last block, and with codes of its own.
  out.put({kDeflateSymbols - 257, 5});
  out.put({kDistanceSymbols - 1, 5});
  out.put({19 - 4, 4});  // Each length of a code is sent as 4 bits, and the three abbreviations go unused.
  for (int i = 0; i < 19; ++i) out.put({i < 3 ? 0U : 4U, 3});
  for (const Code code : codes.symbols) out.put(reversed_code(code.length, 4));
  for (const Code code : codes.distances) out.put(reversed_code(code.length, 4));
  return out;
}

}  // namespace

void deflate_piece(std::span<const std::uint8_t> bytes, std::string& out) {
  const std::vector<Stretch> stretches = find_repeats(bytes);
  const BlockCodes codes = choose_codes(bytes, stretches);
  constexpr std::size_t kBytesAroundData = 256;
  Buffer<char> block(bytes.size() * kLongestCode / 8 + kBytesAroundData);
  BitWriter writer = start_block(codes, {block.data()});

  const Code* symbols = codes.symbols.data();
  const std::uint8_t* next = bytes.data();
  const auto put_fours = [&](const std::uint8_t* end) {
    for (; end - next >= 4; next += 4) {
      writer.add(symbols[next[0]]);
      writer.add(symbols[next[1]]);
      writer.add(symbols[next[2]]);
      writer.put(symbols[next[3]]);
    }
  };
  for (const Stretch stretch : stretches) {
    put_fours(next + stretch.plain);
    next += stretch.length;
    writer.add(symbols[kEndOfBlock + 1 + length_of(stretch).symbol]);
    writer.add(length_of(stretch).rest);
    writer.add(codes.distances[distance_of(stretch).symbol]);
    writer.put(distance_of(stretch).rest);
  }
  const std::uint8_t* end = bytes.data() + bytes.size();
  put_fours(end);
  for (; next < end; ++next) writer.add(symbols[*next]);
  writer.put(symbols[kEndOfBlock]);

  // An empty stored block moves on to a whole byte.
  writer.put({0, 3});
  writer.put({0, (8 - writer.count) % 8});
  writer.put({0xffff0000, 32});
  out.append(block.data(), writer.next);
}

}  // namespace tessera::internal
