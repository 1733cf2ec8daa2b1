#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/image_files.hpp>
#include <tessera/core/isa_kinds.hpp>

/// What the readers and writers behind core/image_files.hpp share.
namespace tessera::internal {

/// Throws DataError, naming the image.
[[noreturn]] void refuse_image(std::string_view name, std::string_view reason);

/// A line for the user, naming the image.
std::string about_image(std::string_view name, std::string_view text);

/// Throws unless both sides lie between 1 and kMaxTextureSide.
void check_image_size(std::int64_t width, std::int64_t height, std::string_view name);

/// Throws unless the image has pixels, and as many as its size says. A program may have filled it by hand.
template <class Pixel>
void check_filled(const Image<Pixel>& image, std::string_view name) {
  if (image.width > 0 && image.height > 0 && std::ssize(image.pixels) == std::int64_t{image.width} * image.height)
    return;
  refuse_image(name,
               fmt::format("the image is {}x{}, but has {} pixels", image.width, image.height, image.pixels.size()));
}

struct ImageHeader {
  int width = 0;
  int height = 0;
  bool is_16_bit = false;
};

ImageHeader read_jpeg_header(std::span<const std::uint8_t> bytes, std::string_view name);
TextureImage decode_jpeg(std::span<const std::uint8_t> bytes, std::string_view name, Isa isa);
std::string encode_jpeg(ByteImage image, std::string_view name, int quality);

/// Nothing unless it is a sound PNG of a common kind. Any other is for stb_image.
std::optional<TextureImage> decode_common_png(std::span<const std::uint8_t> bytes, std::string_view name, Isa isa);
ImageNotes decode_png_notes(std::span<const std::uint8_t> bytes, std::string_view name);

ImageHeader read_stb_header(std::span<const std::uint8_t> bytes, std::string_view name);
TextureImage decode_with_stb(std::span<const std::uint8_t> bytes, std::string_view name);

ImageHeader read_webp_header(std::span<const std::uint8_t> bytes, std::string_view name);
TextureImage decode_webp(std::span<const std::uint8_t> bytes, std::string_view name);
/// Lossless without a quality.
std::string encode_webp(const ByteImage& image, std::string_view name, std::optional<int> quality);

FloatImage decode_radiance(std::span<const std::uint8_t> bytes, std::string_view name);

FloatImage decode_exr(std::span<const std::uint8_t> bytes, std::string_view name, std::vector<std::string>& warnings);
ImageNotes decode_exr_notes(std::span<const std::uint8_t> bytes, std::string_view name);
std::string encode_exr(const FloatImage& image, std::string_view name, const ImageNotes& notes);

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";
inline constexpr std::string_view kExrSignature = "\x76\x2f\x31\x01";

}  // namespace tessera::internal
