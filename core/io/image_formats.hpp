#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/image_files.hpp>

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

/// The size and the channels, without samples.
TextureImage read_webp_header(std::span<const std::uint8_t> bytes, std::string_view name);
TextureImage decode_webp(std::span<const std::uint8_t> bytes, std::string_view name);
/// Lossless without a quality.
std::string encode_webp(const ByteImage& image, std::string_view name, std::optional<int> quality);

FloatImage decode_exr(std::span<const std::uint8_t> bytes, std::string_view name, std::vector<std::string>& warnings);
ImageNotes decode_exr_notes(std::span<const std::uint8_t> bytes, std::string_view name);
std::string encode_exr(const FloatImage& image, std::string_view name, const ImageNotes& notes);

inline constexpr std::string_view kPngSignature = "\x89PNG";
inline constexpr std::string_view kExrSignature = "\x76\x2f\x31\x01";

}  // namespace tessera::internal
