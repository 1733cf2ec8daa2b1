// A quick reader for the PNG files that nearly all textures are.

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <new>

#include <libdeflate.h>

#include <tessera/core/io/byte_cursor.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/io/image_kernels.hpp>
#include <tessera/core/platform/zeroed_vector.hpp>

namespace tessera::internal {
namespace {

/// The size and channels of an image with 8 bits to a sample, no palette and no interlacing.
std::optional<TextureImage> common_png_header(ByteCursor header) {
  constexpr std::array<int, 7> kChannelsOfType = {1, 0, 3, 0, 2, 0, 4};
  if (header.rest.size() != 13) return {};
  const std::uint32_t width = header.big_endian(4);
  const std::uint32_t height = header.big_endian(4);
  check_image_size(width, height, header.name);
  const int depth = header.byte();
  const std::size_t type = header.byte();
  if (depth != 8 || type >= kChannelsOfType.size() || kChannelsOfType[type] == 0 || header.big_endian(3) != 0)
    return {};
  return TextureImage{static_cast<int>(width), static_cast<int>(height), kChannelsOfType[type]};
}

/// Each row comes after the number of its filter. It moves up over those numbers, so the image needs no second copy.
bool inflate_png_rows(const Bytes& compressed, Isa isa, TextureImage& image) {
  constexpr std::size_t kBestDeflateRatio = 1032;
  const std::size_t stride = image.width * image.channels;
  const std::size_t size = (stride + 1) * image.height;
  if (size > compressed.size() * kBestDeflateRatio) return false;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  Bytes& samples = image.samples8 = zeroed_vector<std::uint8_t>(size);
  if (libdeflate_zlib_decompress(inflater.get(), compressed.data(), compressed.size(), samples.data(), size, nullptr) !=
      LIBDEFLATE_SUCCESS) {
    return false;
  }

  const ImageKernels kernels = image_kernels(isa);
  const Bytes black(stride);
  for (int y = 0; y < image.height; ++y) {
    std::uint8_t* row = &samples[y * stride];
    const int filter = row[y];
    if (filter > 4) return false;
    std::memmove(row, row + y + 1, stride);
    kernels.unfilter_row(filter, y == 0 ? black.data() : row - stride, image.channels, static_cast<int>(stride), row);
  }
  samples.resize(stride * image.height);
  return true;
}

}  // namespace

std::optional<TextureImage> decode_common_png(std::span<const std::uint8_t> bytes, std::string_view name, Isa isa) {
  if (!as_text(bytes).starts_with(kPngSignature)) return {};
  ByteCursor file{bytes.subspan(kPngSignature.size()), name};
  std::optional<TextureImage> image;
  Bytes compressed;
  compressed.reserve(bytes.size());
  for (;;) {
    const std::uint32_t size = file.big_endian(4);
    const std::string_view type = as_text(file.take(4));
    if (type == "IEND") break;
    const std::span<const std::uint8_t> data = file.take(size);
    file.take(4);  // The checksum. The compressed data has its own.

    const bool is_optional = (type[0] & 0x20) != 0 && type != "tRNS";
    if (!image && type == "IHDR") {
      image = common_png_header({data, name});
    } else if (type == "IDAT") {
      compressed.insert(compressed.end(), data.begin(), data.end());
    } else if (!is_optional) {
      return {};
    }
    if (!image) return {};
  }
  file.expect(4);
  if (!image || !inflate_png_rows(compressed, isa, *image)) return {};
  return image;
}

}  // namespace tessera::internal
