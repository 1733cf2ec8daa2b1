// Bands of rows are compressed side by side. The picture alone decides where they part, so the file is the same
// whatever the threads.

#include <algorithm>
#include <cstring>
#include <vector>

#include <fmt/format.h>
#include <libdeflate.h>

#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/io/png/deflate.hpp>
#include <tessera/core/platform/buffer.hpp>
#include <tessera/core/platform/parallel.hpp>

namespace tessera {
namespace {

using namespace std::string_literals;

std::string big_endian_word(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

/// `body` is the chunk's type and its data.
std::string png_chunk(const std::string& body) {
  std::string chunk = big_endian_word(body.size() - 4);
  chunk.reserve(body.size() + 8);
  chunk += body;
  chunk += big_endian_word(libdeflate_crc32(0, body.data(), body.size()));
  return chunk;
}

std::string note_chunk(const std::string& key, const std::string& text, std::string_view name) {
  const std::string keyword = key.substr(0, 79);
  const auto is_latin_1 = [](unsigned char letter) { return letter >= 161 || (letter >= 32 && letter < 127); };
  if (!std::ranges::all_of(keyword, is_latin_1) || (' ' + keyword + ' ').find("  ") != std::string::npos) {
    internal::refuse_image(name, fmt::format("'{}' cannot name a note in a PNG file", key));
  }
  // No compression, no language, and no translated keyword.
  return png_chunk("iTXt" + keyword + "\0\0\0\0\0"s + text);
}

/// Writes the row as its difference from the one above, which is PNG's filter 2. It needs a byte of room to spare.
template <int kChannels>
void filter_row(const Rgba8* row, const Rgba8* above, int width, std::uint8_t* out) {
  *out++ = 2;
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    using Pixel = std::uint8_t __attribute__((vector_size(4)));
    Pixel here;
    Pixel up;
    std::memcpy(&here, &row[x], sizeof here);
    std::memcpy(&up, &above[x], sizeof up);
    here -= up;
    std::memcpy(out + kChannels * x, &here, sizeof here);
  }
}

struct PngBand {
  std::string chunk;
  std::size_t size = 0;  ///< Before compression.
  std::uint32_t adler = 1;
};

PngBand encode_band(const ByteImage& image, int channels, int first, int rows) {
  const std::size_t stride = 1 + image.width * channels;
  const std::vector<Rgba8> black(first == 0 ? image.width : 0);
  Buffer<std::uint8_t> filtered(stride * rows + 1);
  for (int y = first; y < first + rows; ++y) {
    (channels == 3 ? filter_row<3> : filter_row<4>)(&image.at(0, y), y == 0 ? black.data() : &image.at(0, y - 1),
                                                    image.width, &filtered[(y - first) * stride]);
  }
  std::string body = first == 0 ? "IDAT\x78\x01" : "IDAT";  // With zlib's header.
  internal::deflate_piece({filtered.data(), stride * rows}, body);
  return {png_chunk(body), stride * rows, libdeflate_adler32(1, filtered.data(), stride * rows)};
}

/// Adler-32 is a sum of the bytes, and a sum of that sum after each byte.
std::uint32_t joined_adler(const std::vector<PngBand>& bands) {
  constexpr std::uint64_t kModulus = 65521;
  std::uint64_t sum = 1;
  std::uint64_t sum_of_sums = 0;
  for (const PngBand& band : bands) {
    const std::uint64_t before = sum + kModulus - 1;
    sum_of_sums = (sum_of_sums + (band.adler >> 16) + before * band.size) % kModulus;
    sum = (before + (band.adler & 0xffff)) % kModulus;
  }
  return static_cast<std::uint32_t>(sum_of_sums << 16 | sum);
}

}  // namespace

std::string encode_png(const ByteImage& image, std::string_view name, const ImageNotes& notes) {
  internal::check_filled(image, name);
  const bool is_opaque = std::ranges::all_of(image.pixels, [](Rgba8 pixel) { return pixel.w == 255; });
  std::string file(internal::kPngSignature);
  file += png_chunk("IHDR" + big_endian_word(image.width) + big_endian_word(image.height) + '\x08' +
                    (is_opaque ? '\x02' : '\x06') + "\0\0\0"s);
  for (const auto& [key, text] : notes) {
    if (!text.empty()) file += note_chunk(key, text, name);
  }

  constexpr int kBandPixels = 1 << 16;
  const int rows = std::max(kBandPixels / image.width, 1);
  std::vector<PngBand> bands((image.height + rows - 1) / rows);
  parallel_for(static_cast<int>(bands.size()), [&](int i) {
    bands[i] = encode_band(image, is_opaque ? 3 : 4, i * rows, std::min(rows, image.height - i * rows));
  });

  // An empty last block closes the stream.
  const std::string end = png_chunk("IDAT\x03\0"s + big_endian_word(joined_adler(bands))) + png_chunk("IEND");
  std::size_t size = file.size() + end.size();
  for (const PngBand& band : bands) size += band.chunk.size();
  file.reserve(size);
  for (const PngBand& band : bands) file += band.chunk;
  file += end;
  return file;
}

}  // namespace tessera
