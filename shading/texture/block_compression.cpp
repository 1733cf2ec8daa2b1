#include <algorithm>
#include <array>
#include <cstdint>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/texture/block_compression.hpp>

namespace tessera {
namespace {

constexpr int kBlockSide = 4;
constexpr int kBlockTexels = kBlockSide * kBlockSide;

using Rgb = std::array<int, 3>;
using Block = std::array<Rgb, kBlockTexels>;

int to_byte(std::uint16_t value) { return (value + 128) / 257; }

int distance_squared(const Rgb& a, const Rgb& b) {
  int sum = 0;
  for (int c = 0; c < 3; ++c) sum += (a[c] - b[c]) * (a[c] - b[c]);
  return sum;
}

/// The value `step` of `steps` along the way from one endpoint to the other, rounded.
int between(int first, int last, int step, int steps) {
  return (first * (steps - step) + last * step + steps / 2) / steps;
}

/// Rounds a byte to `bits` bits, and widens it as a decoder does: by repeating the top bits.
int keep_bits(int byte, int bits) {
  const int stored = (byte * ((1 << bits) - 1) + 127) / 255;
  return (stored << (8 - bits)) | (stored >> (2 * bits - 8));
}

Rgb to_565(const Rgb& color) { return {keep_bits(color[0], 5), keep_bits(color[1], 6), keep_bits(color[2], 5)}; }

std::array<Rgb, 2> farthest_pair(const Block& block) {
  std::array<Rgb, 2> pair = {block[0], block[0]};
  int widest = 0;
  for (int i = 0; i < kBlockTexels; ++i) {
    for (int j = 0; j < i; ++j) {
      const int distance = distance_squared(block[i], block[j]);
      if (distance > widest) pair = {block[i], block[j]};
      widest = std::max(widest, distance);
    }
  }
  return pair;
}

/// Two 5:6:5 endpoints, and the colours at thirds between them.
void round_trip_bc1(Block& block) {
  const std::array<Rgb, 2> ends = farthest_pair(block);
  const Rgb first = to_565(ends[0]);
  const Rgb last = to_565(ends[1]);
  std::array<Rgb, 4> palette{};
  for (int step = 0; step <= 3; ++step) {
    for (int c = 0; c < 3; ++c) palette[step][c] = between(first[c], last[c], step, 3);
  }
  for (Rgb& texel : block) {
    texel = *std::ranges::min_element(palette, {}, [&](const Rgb& entry) { return distance_squared(entry, texel); });
  }
}

/// One channel: two 8-bit endpoints, and the values at sevenths between them.
void round_trip_bc4(Block& block, int channel) {
  int low = 255;
  int high = 0;
  for (const Rgb& texel : block) {
    low = std::min(low, texel[channel]);
    high = std::max(high, texel[channel]);
  }
  const int range = high - low;
  if (range == 0) return;
  for (Rgb& texel : block) {
    const int step = ((texel[channel] - low) * 7 + range / 2) / range;
    texel[channel] = between(low, high, step, 7);
  }
}

/// The byte nearest to z = sqrt(max(0, 1 - x^2 - y^2)), where a byte b stands for (2b - 255) / 255.
int rebuilt_blue(int red, int green) {
  const int x = 2 * red - 255;
  const int y = 2 * green - 255;
  const int z_squared = 255 * 255 - x * x - y * y;
  int z = 0;
  for (int bit = 128; bit > 0; bit /= 2) {
    if ((z + bit) * (z + bit) <= z_squared) z += bit;
  }
  return 128 + z / 2;
}

void round_trip_bc5(Block& block) {
  round_trip_bc4(block, 0);
  round_trip_bc4(block, 1);
  for (Rgb& texel : block) texel[2] = rebuilt_blue(texel[0], texel[1]);
}

/// A block that overhangs the image repeats its last row and column.
Block read_block(const TextureImage& image, int left, int top) {
  Block block{};
  for (int i = 0; i < kBlockTexels; ++i) {
    const int x = std::min(left + i % kBlockSide, image.width - 1);
    const int y = std::min(top + i / kBlockSide, image.height - 1);
    for (int c = 0; c < 3; ++c) block[i][c] = to_byte(image.value(x, y, c));
  }
  return block;
}

void write_block(const Block& block, int left, int top, TextureImage& image) {
  for (int i = 0; i < kBlockTexels; ++i) {
    const int x = left + i % kBlockSide;
    const int y = top + i / kBlockSide;
    if (x >= image.width || y >= image.height) continue;
    const std::size_t first = (static_cast<std::size_t>(y) * image.width + x) * 3;
    for (int c = 0; c < 3; ++c) image.samples8[first + c] = static_cast<std::uint8_t>(block[i][c]);
  }
}

}  // namespace

TextureImage compression_round_trip(const TextureImage& image, Compression compression) {
  if (compression == Compression::none) return image;
  TextureImage decoded{.width = image.width, .height = image.height, .channels = 3};
  decoded.samples8.resize(static_cast<std::size_t>(image.width) * image.height * 3);
  const auto round_trip = compression == Compression::bc1 ? round_trip_bc1 : round_trip_bc5;
  parallel_for((image.height + kBlockSide - 1) / kBlockSide, [&](int block_row) {
    for (int left = 0; left < image.width; left += kBlockSide) {
      Block block = read_block(image, left, block_row * kBlockSide);
      round_trip(block);
      write_block(block, left, block_row * kBlockSide, decoded);
    }
  });
  return decoded;
}

}  // namespace tessera
