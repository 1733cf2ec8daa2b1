#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/io/image_kernels.hpp>
#include <tessera/core/isa.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/text.hpp>

namespace tessera {
namespace {

bool is_webp(std::span<const std::uint8_t> bytes) {
  return bytes.size() >= 12 && as_text(bytes).starts_with("RIFF") && as_text(bytes).substr(8, 4) == "WEBP";
}

bool is_jpeg(std::span<const std::uint8_t> bytes) {
  const std::size_t code = as_text(bytes).find_first_not_of('\xff');
  return code > 0 && code < bytes.size() && bytes[code] == 0xd8;
}

internal::ImageHeader read_header(std::span<const std::uint8_t> bytes, std::string_view name) {
  if (is_jpeg(bytes)) return internal::read_jpeg_header(bytes, name);
  if (is_webp(bytes)) return internal::read_webp_header(bytes, name);
  return internal::read_stb_header(bytes, name);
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

internal::ImageKernels internal::image_kernels(Isa isa) {
  switch (resolve_isa(isa)) {
#if defined(__x86_64__)
    case Isa::avx2: return image_kernels_of<Isa::avx2>();
    case Isa::avx512: return image_kernels_of<Isa::avx512>();
#elif defined(__aarch64__)
    case Isa::neon: return image_kernels_of<Isa::neon>();
#elif defined(__wasm__)
    case Isa::wasm: return image_kernels_of<Isa::wasm>();
#endif
    default: return image_kernels_of<Isa::scalar>();
  }
}

std::uint64_t decoded_texture_size(std::span<const std::uint8_t> bytes, std::string_view name) {
  const internal::ImageHeader header = read_header(bytes, name);
  return std::uint64_t{header.is_16_bit ? 8U : 4U} * header.width * header.height;
}

TextureImage decode_texture(std::span<const std::uint8_t> bytes, std::string_view name) {
  if (is_jpeg(bytes)) return internal::decode_jpeg(bytes, name, Isa::automatic);
  if (is_webp(bytes)) return internal::decode_webp(bytes, name);
  if (std::optional<TextureImage> png = internal::decode_common_png(bytes, name, Isa::automatic))
    return std::move(*png);
  return internal::decode_with_stb(bytes, name);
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
  if (as_text(bytes).starts_with(internal::kPngSignature)) return internal::decode_png_notes(bytes, path.string());
  if (as_text(bytes).starts_with(internal::kExrSignature)) return internal::decode_exr_notes(bytes, path.string());
  return {};
}

void write_png(const std::filesystem::path& path, const ByteImage& image, const ImageNotes& notes) {
  write_file(path, encode_png(image, path.string(), notes));
}

bool is_byte_image_name(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".png" || extension == ".jpg" || extension == ".jpeg" || extension == ".webp";
}

std::string encode_image(const ByteImage& image, const std::filesystem::path& path, const ImageNotes& notes,
                         std::optional<int> quality) {
  const std::string name = path.string();
  if (!is_byte_image_name(path)) {
    throw FileError(fmt::format("cannot write {}: its name must end in .png, .jpg or .webp", printable(name)));
  }
  if (quality && (*quality < 1 || *quality > 100)) {
    throw SettingError(fmt::format("quality: {} is not between 1 and 100", *quality));
  }
  internal::check_filled(image, name);
  if (extension_of(path) == ".png") return encode_png(image, name, notes);
  if (extension_of(path) == ".webp") return internal::encode_webp(image, name, quality);
  return internal::encode_jpeg(image, name, quality.value_or(95));
}

}  // namespace tessera
