#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <tessera/core/io/jpeg/huffman.hpp>

namespace tessera::internal::jpeg {

inline int divide_up(int a, int b) { return (a + b - 1) / b; }

/// What each coefficient was divided by, in zigzag order.
using Steps = std::array<std::uint16_t, 64>;

/// One channel. An MCU is the least part of the picture that holds whole 8x8 blocks of every channel.
struct Component {
  int id = 0;
  int across = 1;  ///< Blocks in an MCU.
  int down = 1;
  int steps = 0;  ///< Which table.
  int width = 0;  ///< In samples.
  int height = 0;
};

struct ScanPart {
  int component = 0;
  std::shared_ptr<const HuffmanTable> dc;
  std::shared_ptr<const HuffmanTable> ac;
  Steps steps{};
};

/// One pass over the picture. In a progressive file it holds only some bits of some coefficients.
struct Scan {
  std::vector<ScanPart> parts;
  int first = 0;  ///< Coefficient.
  int last = 63;
  bool refines = false;  ///< Whether it adds one bit to what earlier scans gave.
  int low_bit = 0;
  int restart_interval = 0;  ///< MCUs between restart markers, or 0.
  std::span<const std::uint8_t> data;
};

enum class Colors : std::uint8_t { grey, rgb, ycbcr, cmyk, ycck };

/// What is wrong with a file that can still be read.
struct Flaws {
  bool stray_bytes = false;
  bool ends_early = false;
};

struct File {
  std::string_view name;
  int width = 0;
  int height = 0;
  bool is_progressive = false;
  Colors colors = Colors::grey;
  int most_across = 1;  ///< Among the components.
  int most_down = 1;
  std::vector<Component> components;
  std::vector<Scan> scans;
  std::array<Steps, 4> steps{};  ///< As last defined.
  Flaws flaws;

  int mcus_across() const { return divide_up(width, 8 * most_across); }
  int mcus_down() const { return divide_up(height, 8 * most_down); }
};

/// Reads the segments, without decoding the scans. The result refers to both arguments.
File read_segments(std::span<const std::uint8_t> bytes, std::string_view name, bool only_size = false);

/// A marker is one or more bytes of 0xff, and then a code other than 0.
struct Marker {
  std::size_t start;
  std::size_t end;
  int code;  ///< 0 if the bytes hold no marker. It then starts and ends where they end.

  bool is_restart() const { return code >= 0xd0 && code <= 0xd7; }
};

Marker find_marker(std::span<const std::uint8_t> bytes);

}  // namespace tessera::internal::jpeg
