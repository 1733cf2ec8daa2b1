// Takes the place of webp_files.cpp in a build without libwebp.

#include <tessera/core/io/image_formats.hpp>

namespace tessera::internal {
namespace {

[[noreturn]] void refuse_webp(std::string_view name) {
  refuse_image(name, "this Tessera was built without libwebp; use a PNG file, or build with TESSERA_WITH_WEBP");
}

}  // namespace

ImageHeader read_webp_header(std::span<const std::uint8_t> /*bytes*/, std::string_view name) { refuse_webp(name); }

TextureImage decode_webp(std::span<const std::uint8_t> /*bytes*/, std::string_view name) { refuse_webp(name); }

std::string encode_webp(const ByteImage& /*image*/, std::string_view name, std::optional<int> /*quality*/) {
  refuse_webp(name);
}

}  // namespace tessera::internal
