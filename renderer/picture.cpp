#include <array>

#include <fmt/format.h>
#include <xxhash.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/picture.hpp>
#include <tessera/renderer/pictures/picture_notes.hpp>

namespace tessera {
namespace {

/// The seed keeps apart pictures of different shapes that hold the same run of pixels.
template <class Pixel>
XXH128_hash_t image_hash(const Image<Pixel>& image) {
  return XXH3_128bits_withSeed(image.pixels.data(), image.pixels.size() * sizeof(Pixel), image.width);
}

}  // namespace

std::string picture_hash(const Picture& picture) {
  const std::array<XXH128_hash_t, 2> parts = {image_hash(picture.bytes), image_hash(picture.linear)};
  const XXH128_hash_t hash = XXH3_128bits(parts.data(), sizeof(parts));
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

void save_picture(const Picture& picture, const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  const ImageNotes notes = detail::image_notes_of(picture);
  if (is_byte_image_name(path)) return write_file(path, encode_image(picture.bytes, path, notes));
  if (extension != ".exr" && extension != ".pfm") {
    throw FileError(
        fmt::format("{}: a picture's name must end in .png, .jpg, .webp, .exr or .pfm", printable(path.string())));
  }
  if (picture.linear.pixels.empty()) {
    throw FileError(fmt::format("{}: the picture was rendered without its linear light", printable(path.string())));
  }
  write_float_image(path, picture.linear, notes);
}

}  // namespace tessera
