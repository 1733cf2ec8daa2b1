#include <algorithm>
#include <array>
#include <cstdint>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/texture/block_compression.hpp>
#include <tessera/shading/texture/mobile_compression.hpp>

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
void round_trip_bc4(std::array<int, kBlockTexels>& texels) {
  const int low = std::ranges::min(texels);
  const int range = std::ranges::max(texels) - low;
  if (range == 0) return;
  for (int& texel : texels) texel = between(low, low + range, ((texel - low) * 7 + range / 2) / range, 7);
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

/// Red and green each pass through `round_trip`, and blue is rebuilt.
template <std::size_t kCount>
void round_trip_channels(std::array<Rgb, kCount>& block, void (*round_trip)(std::array<int, kCount>&)) {
  for (int c = 0; c < 2; ++c) {
    std::array<int, kCount> channel{};
    for (std::size_t i = 0; i < kCount; ++i) channel[i] = block[i][c];
    round_trip(channel);
    for (std::size_t i = 0; i < kCount; ++i) block[i][c] = channel[i];
  }
  for (Rgb& texel : block) texel[2] = rebuilt_blue(texel[0], texel[1]);
}

/// A block that overhangs the image repeats its last row and column.
template <int kSide, class RoundTrip>
TextureImage by_blocks(const TextureImage& image, RoundTrip round_trip) {
  TextureImage decoded{.width = image.width, .height = image.height, .channels = 3};
  decoded.samples8.resize(static_cast<std::size_t>(image.width) * image.height * 3);
  parallel_for((image.height + kSide - 1) / kSide, [&](int block_row) {
    for (int left = 0, top = block_row * kSide; left < image.width; left += kSide) {
      std::array<Rgb, kSide * kSide> block{};
      for (int i = 0; i < kSide * kSide; ++i) {
        const int x = std::min(left + i % kSide, image.width - 1);
        const int y = std::min(top + i / kSide, image.height - 1);
        for (int c = 0; c < 3; ++c) block[i][c] = to_byte(image.value(x, y, c));
      }
      round_trip(block);
      for (int i = 0; i < kSide * kSide; ++i) {
        const int x = left + i % kSide;
        const int y = top + i / kSide;
        if (x >= image.width || y >= image.height) continue;
        const std::size_t first = (static_cast<std::size_t>(y) * image.width + x) * 3;
        for (int c = 0; c < 3; ++c) decoded.samples8[first + c] = static_cast<std::uint8_t>(block[i][c]);
      }
    }
  });
  return decoded;
}

}  // namespace

TextureImage compression_round_trip(const TextureImage& image, Compression compression) {
  switch (compression) {
    case Compression::bc1: return by_blocks<kBlockSide>(image, round_trip_bc1);
    case Compression::bc5:
      return by_blocks<kBlockSide>(image, [](auto& block) { round_trip_channels(block, round_trip_bc4); });
    case Compression::eac:
      return by_blocks<kBlockSide>(image, [](auto& block) { round_trip_channels(block, round_trip_eac); });
    case Compression::astc:
      return by_blocks<6>(image, [](auto& block) { round_trip_channels(block, round_trip_astc); });
    default: return image;
  }
}

}  // namespace tessera
