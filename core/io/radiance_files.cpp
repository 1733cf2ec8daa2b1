#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <sstream>

#include <tessera/core/io/byte_cursor.hpp>
#include <tessera/core/io/image_formats.hpp>

namespace tessera::internal {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;

/// After a mark come the runs of each component in turn.
void read_component_runs(ByteCursor& file, std::span<Rgbe> line) {
  file.take(4);
  for (int component = 0; component < 4; ++component) {
    for (std::size_t x = 0; x < line.size();) {
      const std::size_t code = file.byte();
      const bool repeats = code > 128;
      const std::size_t count = repeats ? code - 128 : code;
      if (count == 0 || x + count > line.size()) refuse_image(file.name, "a run of pixels does not fit its row");
      const auto values = file.take(repeats ? 1 : count);
      for (std::size_t i = 0; i < count; ++i) line[x++][component] = values[repeats ? 0 : i];
    }
  }
}

/// In the oldest files, the pixel 1, 1, 1, N repeats the one before it N times. Several in a row are digits of N.
void read_pixel_runs(ByteCursor& file, std::span<Rgbe> line) {
  std::size_t unit = 1;
  for (std::size_t x = 0; x < line.size();) {
    Rgbe pixel{};
    std::ranges::copy(file.take(4), pixel.begin());
    const bool repeats = x > 0 && pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1;
    const std::size_t count = repeats ? pixel[3] * unit : 1;
    if (x + count > line.size()) refuse_image(file.name, "a run of pixels does not fit its row");
    std::fill_n(&line[x], count, repeats ? line[x - 1] : pixel);
    x += count;
    unit = repeats ? std::min(unit * 256, line.size()) : 1;
  }
}

/// The result grows line by line, so a file that is cut short takes no more memory than it fills.
std::vector<Rgbe> read_scanlines(ByteCursor& file, std::size_t lines, std::size_t length) {
  const bool has_room_for_all = file.rest.size() >= lines * length * sizeof(Rgbe);
  std::vector<Rgbe> pixels;
  while (pixels.size() < lines * length) {
    pixels.resize(pixels.size() + length);
    const std::span<Rgbe> line = std::span(pixels).last(length);
    file.expect(4);
    if (length >= 8 && file.rest[0] == 2 && file.rest[1] == 2 && file.rest[2] < 128) {
      read_component_runs(file, line);
    } else if (has_room_for_all) {
      std::memcpy(line.data(), file.take(line.size_bytes()).data(), line.size_bytes());
    } else {
      read_pixel_runs(file, line);
    }
  }
  return pixels;
}

Float4 decode_rgbe(Rgbe rgbe) {
  const double unit = rgbe[3] == 0 ? 0 : std::bit_cast<double>(static_cast<std::uint64_t>(1023 + rgbe[3] - 136) << 52);
  return {static_cast<float>(rgbe[0] * unit), static_cast<float>(rgbe[1] * unit), static_cast<float>(rgbe[2] * unit),
          1};
}

/// A direction in which the file's pixels run, such as -Y. X points right and Y up.
struct ScanAxis {
  std::string name;
  int count = 0;

  bool is(char letter) const { return name == std::string{'+', letter} || name == std::string{'-', letter}; }
  bool runs_backwards() const { return name == "-X" || name == "+Y"; }
};

}  // namespace

FloatImage decode_radiance(std::span<const std::uint8_t> bytes, std::string_view name) {
  ByteCursor file{bytes, name};
  for (std::string_view line = file.until('\n'); !line.empty() && line != "\r"; line = file.until('\n')) {
    if (line.starts_with("FORMAT=32-bit_rle_xyze")) refuse_image(name, "XYZE colour is not supported");
  }
  ScanAxis lines;
  ScanAxis along;
  std::istringstream words{std::string(file.until('\n'))};
  words.imbue(std::locale::classic());
  words >> lines.name >> lines.count >> along.name >> along.count;
  const bool has_columns = lines.is('X');
  const ScanAxis& across = has_columns ? lines : along;
  const ScanAxis& down = has_columns ? along : lines;
  if (!across.is('X') || !down.is('Y')) refuse_image(name, "expected a size like -Y 512 +X 1024");
  check_image_size(across.count, down.count, name);

  const std::vector<Rgbe> pixels = read_scanlines(file, lines.count, along.count);
  FloatImage image(across.count, down.count);
  const bool from_right = across.runs_backwards();
  const bool from_bottom = down.runs_backwards();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(from_right ? image.width - 1 - x : x, from_bottom ? image.height - 1 - y : y) =
          decode_rgbe(pixels[has_columns ? x * image.height + y : y * image.width + x]);
    }
  }
  return image;
}

}  // namespace tessera::internal
