#include <algorithm>
#include <cstdlib>
#include <limits>
#include <memory>
#include <numeric>

#include <fmt/format.h>
#include <spng.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/text.hpp>

// A private copy, which a host program's own stb_image and its switches cannot replace. The plain integer code gives
// the same bytes on every CPU, and zeroed memory does so even for a JPEG that leaves blocks out.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ASSERT(condition)
#define STBI_MALLOC(size) std::calloc(size, 1)
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#include <stb_image.h>

namespace tessera {
namespace {

using internal::refuse_image;
using Allocation = std::unique_ptr<void, decltype(&std::free)>;
using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

std::uint32_t big_endian(std::span<const std::uint8_t> bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), 0U,
                         [](std::uint32_t sum, std::uint8_t byte) { return sum << 8 | byte; });
}

/// stb_image 2.27 writes past the end of a Huffman table that claims over 256 symbols.
void check_huffman_tables(std::span<const std::uint8_t> jpeg, std::string_view name) {
  constexpr std::size_t kTableHeader = 17;
  for (std::size_t at = 0; at + 4 <= jpeg.size(); ++at) {
    const std::uint8_t marker = jpeg[at + 1];
    const bool has_length = marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > 0xd9);
    if (jpeg[at] == 0xff && marker == 0xd9) return;
    if (jpeg[at] != 0xff || !has_length) continue;
    const std::size_t end = at + 2 + big_endian(jpeg.subspan(at + 2, 2));
    for (std::size_t table = at + 4; marker == 0xc4 && table < end;) {
      if (table + kTableHeader > jpeg.size()) refuse_image(name, "the image is cut short");
      const auto counts = jpeg.subspan(table + 1, kTableHeader - 1);
      const int symbols = std::accumulate(counts.begin(), counts.end(), 0);
      if (symbols > 256) refuse_image(name, "the JPEG has a damaged Huffman table");
      table += kTableHeader + symbols;
    }
    at = end - 1;
  }
}

bool is_webp(std::span<const std::uint8_t> bytes) {
  return bytes.size() >= 12 && as_text(bytes).starts_with("RIFF") && as_text(bytes).substr(8, 4) == "WEBP";
}

struct Header {
  int width = 0;
  int height = 0;
  bool is_16_bit = false;
};

Header read_header(std::span<const std::uint8_t> bytes, std::string_view name) {
  if (is_webp(bytes)) {
    const TextureImage webp = internal::read_webp_header(bytes, name);
    return {webp.width, webp.height};
  }
  const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
  // stb_image has no separate answer for a PNG that is merely too large.
  if (size >= 24 && as_text(bytes).substr(12, 4) == "IHDR") {
    internal::check_image_size(big_endian(bytes.subspan(16, 4)), big_endian(bytes.subspan(20, 4)), name);
  }
  if (size > 0 && bytes[0] == 0xff) check_huffman_tables(bytes, name);
  int width = 0;
  int height = 0;
  if (size == 0 || stbi_info_from_memory(bytes.data(), size, &width, &height, nullptr) == 0) {
    refuse_image(name, "not a PNG, JPEG, WebP, TGA or BMP image, or its header is damaged");
  }
  // A BMP that starts at its top row has a negative height.
  internal::check_image_size(width, std::abs(std::int64_t{height}), name);
  return {width, std::abs(height), stbi_is_16_bit_from_memory(bytes.data(), size) != 0};
}

/// Feeds stb_image, which would take the missing part of a cut BMP or TGA for black.
struct Source {
  std::span<const std::uint8_t> rest;
  bool ran_out = false;

  static int read(void* self, char* into, int wanted) {
    Source& source = *static_cast<Source*>(self);
    const std::size_t count = as_text(source.rest).copy(into, wanted);
    source.rest = source.rest.subspan(count);
    source.ran_out |= wanted > 0 && count == 0;
    return static_cast<int>(count);
  }
  static void skip(void* self, int count) {
    std::span<const std::uint8_t>& rest = static_cast<Source*>(self)->rest;
    rest = rest.subspan(std::min<std::size_t>(count, rest.size()));
  }
  static int at_end(void* self) { return static_cast<Source*>(self)->rest.empty() ? 1 : 0; }
};

template <class Sample, class Load>
std::vector<Sample> load_samples(Load load, Source source, TextureImage& image, std::string_view name) {
  const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};
  Sample* samples = load(&callbacks, &source, &image.width, &image.height, &image.channels, 0);
  const Allocation owner(samples, std::free);
  if (source.ran_out) refuse_image(name, "the image is cut short");
  if (samples == nullptr) refuse_image(name, "the image is damaged");
  return {samples, samples + static_cast<std::size_t>(image.width) * image.height * image.channels};
}

ImageNotes decode_png_notes(std::span<const std::uint8_t> bytes, std::string_view name) {
  const PngContext png(spng_ctx_new(0), spng_ctx_free);
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  constexpr std::size_t kMostText = std::size_t{64} << 20;
  spng_set_chunk_limits(png.get(), kMostText, kMostText);
  std::uint32_t count = 0;
  const int status = spng_get_text(png.get(), nullptr, &count);
  if (status == SPNG_ECHUNKAVAIL) return {};
  if (status != 0) refuse_image(name, spng_strerror(status));

  std::vector<spng_text> texts(count);
  spng_get_text(png.get(), texts.data(), &count);
  ImageNotes notes;
  for (const spng_text& text : texts) notes[text.keyword] = text.text == nullptr ? "" : text.text;
  return notes;
}

Bytes rgb_bytes(const ByteImage& image) {
  Bytes bytes(image.pixels.size() * 3);
  std::uint8_t* next = bytes.data();
  for (const Rgba8 pixel : image.pixels) {
    *next++ = pixel.x;
    *next++ = pixel.y;
    *next++ = pixel.z;
  }
  return bytes;
}

}  // namespace

std::string internal::about_image(std::string_view name, std::string_view text) {
  return fmt::format("{}: {}", printable(name), printable(text));
}

void internal::refuse_image(std::string_view name, std::string_view reason) {
  throw DataError(about_image(name, reason));
}

void internal::check_image_size(std::int64_t width, std::int64_t height, std::string_view name) {
  if (width < 1 || height < 1) refuse_image(name, "the image has no pixels");
  if (width > kMaxTextureSide || height > kMaxTextureSide) {
    throw LimitError(
        fmt::format("{}: the image is {}x{}; the limit is {} a side", printable(name), width, height, kMaxTextureSide));
  }
}

std::uint64_t decoded_texture_size(std::span<const std::uint8_t> bytes, std::string_view name) {
  const Header header = read_header(bytes, name);
  return std::uint64_t{header.is_16_bit ? 8U : 4U} * header.width * header.height;
}

TextureImage decode_texture(std::span<const std::uint8_t> bytes, std::string_view name) {
  if (is_webp(bytes)) return internal::decode_webp(bytes, name);
  TextureImage image;
  if (read_header(bytes, name).is_16_bit) {
    image.samples16 = load_samples<std::uint16_t>(stbi_load_16_from_callbacks, {bytes}, image, name);
  } else {
    image.samples8 = load_samples<std::uint8_t>(stbi_load_from_callbacks, {bytes}, image, name);
  }
  return image;
}

TextureImage read_texture(const std::filesystem::path& path) { return decode_texture(read_file(path), path.string()); }

ByteImage read_png(const std::filesystem::path& path) {
  const TextureImage texture = read_texture(path);
  ByteImage image(texture.width, texture.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto byte = [&](int channel) {
        return static_cast<std::uint8_t>((texture.value(x, y, channel) + 128) / 257);
      };
      image.at(x, y) = {byte(0), byte(1), byte(2), byte(3)};
    }
  }
  return image;
}

ImageNotes read_image_notes(const std::filesystem::path& path) {
  const Bytes bytes = read_file(path);
  if (as_text(bytes).starts_with(internal::kPngSignature)) return decode_png_notes(bytes, path.string());
  if (as_text(bytes).starts_with(internal::kExrSignature)) return internal::decode_exr_notes(bytes, path.string());
  return {};
}

std::string encode_png(const ByteImage& image, std::string_view name, const ImageNotes& notes) {
  internal::check_filled(image, name);
  const auto check = [&](int status) {
    if (status != 0) refuse_image(name, spng_strerror(status));
  };
  const PngContext png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  check(spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1));
  // Several times faster than the default, for a slightly larger file.
  check(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 1));
  check(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));

  const bool opaque = std::all_of(image.pixels.begin(), image.pixels.end(), [](Rgba8 pixel) { return pixel.w == 255; });
  spng_ihdr header{
      .width = static_cast<std::uint32_t>(image.width),
      .height = static_cast<std::uint32_t>(image.height),
      .bit_depth = 8,
      .color_type = static_cast<std::uint8_t>(opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA)};
  check(spng_set_ihdr(png.get(), &header));

  // libspng wants mutable strings, and cannot store an empty one.
  ImageNotes strings = notes;
  std::erase_if(strings, [](const auto& note) { return note.second.empty(); });
  std::string none;
  std::vector<spng_text> texts;
  for (auto& [key, value] : strings) {
    spng_text& text = texts.emplace_back(spng_text{.type = SPNG_ITXT,
                                                   .length = value.size(),
                                                   .text = value.data(),
                                                   .language_tag = none.data(),
                                                   .translated_keyword = none.data()});
    key.copy(text.keyword, sizeof text.keyword - 1);
  }
  if (!texts.empty()) check(spng_set_text(png.get(), texts.data(), static_cast<std::uint32_t>(texts.size())));

  const Bytes rgb = opaque ? rgb_bytes(image) : Bytes();
  const auto pixels = opaque ? std::as_bytes(std::span(rgb)) : std::as_bytes(std::span(image.pixels));
  check(spng_encode_image(png.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
  std::size_t size = 0;
  int status = 0;
  const Allocation encoded(spng_get_png_buffer(png.get(), &size, &status), std::free);
  check(status);
  return {static_cast<const char*>(encoded.get()), size};
}

void write_png(const std::filesystem::path& path, const ByteImage& image, const ImageNotes& notes) {
  write_file(path, encode_png(image, path.string(), notes));
}

}  // namespace tessera
