// KHR_meshopt_compression, appendix A. An element is stored as its difference from the one before. Elements come in
// blocks, a block holds one plane for each byte of an element, and a plane is packed in groups of sixteen bytes.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include <tessera/scene/gltf/compression.hpp>

namespace tessera::gltf {
namespace {

constexpr std::size_t kGroupSize = 16;
constexpr std::size_t kLargestBlock = 256;

using Plane = std::array<std::uint8_t, kLargestBlock>;

/// Past its end it gives zeros, and remembers that.
class ByteReader {
 public:
  explicit ByteReader(ByteSpan bytes) : bytes_(bytes) {}

  std::uint8_t at(std::size_t position) const { return position < bytes_.size() ? bytes_[position] : 0; }
  /// Skips `count` bytes, and returns where they start.
  std::size_t take(std::size_t count) { return std::exchange(next_, next_ + count); }
  std::uint8_t next() { return at(take(1)); }
  /// One of the two-bit numbers that are packed from `start` on.
  int two_bits(std::size_t start, std::size_t number) const { return at(start + number / 4) >> (number % 4 * 2) & 3; }
  bool is_at_end() const { return next_ == bytes_.size(); }

 private:
  ByteSpan bytes_;
  std::size_t next_ = 0;
};

/// A value with all its bits set stands for a whole byte that follows the group.
void unpack_group(ByteReader& reader, std::size_t bits, std::span<std::uint8_t> group) {
  if (bits == 0) return;
  const std::size_t start = reader.take(kGroupSize * bits / 8);
  const int all_set = (1 << bits) - 1;
  for (std::size_t i = 0; i < kGroupSize; ++i) {
    const std::size_t shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
    const int value = reader.at(start + i * bits / 8) >> shift & all_set;
    group[i] = value == all_set && bits < 8 ? reader.next() : static_cast<std::uint8_t>(value);
  }
}

Plane unpack_plane(ByteReader& reader, int control, std::size_t count) {
  constexpr int kAllZero = 2;
  constexpr int kLiteral = 3;
  constexpr std::array<std::size_t, 5> kBits{0, 1, 2, 4, 8};
  Plane plane{};
  if (control == kLiteral) {
    std::generate_n(plane.begin(), count, [&] { return reader.next(); });
  } else if (control != kAllZero) {
    const std::size_t groups = (count + kGroupSize - 1) / kGroupSize;
    const std::size_t header = reader.take((groups + 3) / 4);
    for (std::size_t group = 0; group < groups; ++group) {
      unpack_group(reader, kBits.at(control + reader.two_bits(header, group)),
                   std::span(plane).subspan(group * kGroupSize));
    }
  }
  return plane;
}

/// Adds zigzag-coded differences to each of the `Part`s in a word.
template <class Part>
std::uint32_t add_differences(std::uint32_t previous, std::uint32_t coded) {
  using Parts = std::array<Part, 4 / sizeof(Part)>;
  auto sums = std::bit_cast<Parts>(previous);
  const auto differences = std::bit_cast<Parts>(coded);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sums[i] = static_cast<Part>(sums[i] + ((differences[i] >> 1) ^ -(differences[i] & 1)));
  }
  return std::bit_cast<std::uint32_t>(sums);
}

/// Each four bytes of an element have a mode: differences of bytes, those of 16-bit numbers, or a rotated XOR.
bool is_word_mode(std::uint8_t mode) { return mode < 2 || (mode & 15) == 2; }

std::uint32_t next_word(std::uint32_t previous, std::uint32_t coded, std::uint8_t mode) {
  if (mode == 0) return add_differences<std::uint8_t>(previous, coded);
  if (mode == 1) return add_differences<std::uint16_t>(previous, coded);
  return previous ^ std::rotr(coded, mode >> 4);
}

}  // namespace

bool decode_meshopt_attributes(ByteSpan stream, std::size_t stride, Bytes& elements) {
  const std::size_t words = stride / 4;
  const std::size_t tail = std::max<std::size_t>(stride + words, 24);
  if (stream.size() < 1 + tail) return false;
  const ByteSpan modes = stream.last(words);
  if (!std::ranges::all_of(modes, is_word_mode)) return false;
  std::vector<std::uint32_t> previous(words);
  std::memcpy(previous.data(), stream.last(stride + words).data(), stride);

  ByteReader reader(stream.subspan(1, stream.size() - 1 - tail));
  const std::size_t total = elements.size() / stride;
  const std::size_t block_size = std::min(8192 / stride / kGroupSize * kGroupSize, kLargestBlock);
  for (std::size_t first = 0; first < total; first += block_size) {
    const std::size_t count = std::min(block_size, total - first);
    const std::size_t controls = reader.take(words);
    for (std::size_t word = 0; word < words; ++word) {
      std::array<Plane, 4> planes{};
      for (std::size_t k = 0; k < 4; ++k) planes[k] = unpack_plane(reader, reader.two_bits(controls + word, k), count);
      for (std::size_t i = 0; i < count; ++i) {
        const std::array<std::uint8_t, 4> coded{planes[0][i], planes[1][i], planes[2][i], planes[3][i]};
        previous[word] = next_word(previous[word], std::bit_cast<std::uint32_t>(coded), modes[word]);
        std::memcpy(&elements[(first + i) * stride + 4 * word], &previous[word], 4);
      }
    }
  }
  return reader.is_at_end();
}

}  // namespace tessera::gltf
