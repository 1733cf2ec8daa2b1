#include <memory>
#include <new>

#include <webp/decode.h>
#include <webp/encode.h>

#include <tessera/core/error.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/text.hpp>

namespace tessera::internal {
namespace {

void check_webp(VP8StatusCode status, std::string_view name) {
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) refuse_image(name, "the image is cut short");
  if (status != VP8_STATUS_OK) refuse_image(name, "the image is damaged");
}

WebPBitstreamFeatures webp_features(std::span<const std::uint8_t> bytes, std::string_view name) {
  WebPBitstreamFeatures features{};
  check_webp(WebPGetFeatures(bytes.data(), bytes.size(), &features), name);
  if (features.has_animation != 0) refuse_image(name, "the WebP is an animation; save one of its frames");
  check_image_size(features.width, features.height, name);
  return features;
}

}  // namespace

ImageHeader read_webp_header(std::span<const std::uint8_t> bytes, std::string_view name) {
  const WebPBitstreamFeatures features = webp_features(bytes, name);
  return {features.width, features.height};
}

// The format fixes every step in integers, so all of libwebp's code paths give the same bytes.
TextureImage decode_webp(std::span<const std::uint8_t> bytes, std::string_view name) {
  const WebPBitstreamFeatures features = webp_features(bytes, name);
  TextureImage image{features.width, features.height, features.has_alpha != 0 ? 4 : 3};
  WebPDecoderConfig config;
  WebPInitDecoderConfig(&config);
  config.output.colorspace = image.channels == 4 ? MODE_RGBA : MODE_RGB;
  // libwebp's own memory stays untouched where a damaged file has no data for it, and a vector's would not.
  check_webp(WebPDecode(bytes.data(), bytes.size(), &config), name);
  const std::unique_ptr<WebPDecBuffer, decltype(&WebPFreeDecBuffer)> owner(&config.output, WebPFreeDecBuffer);
  const std::uint8_t* samples = config.output.u.RGBA.rgba;
  image.samples8.assign(samples, samples + static_cast<std::size_t>(image.width) * image.height * image.channels);
  return image;
}

std::string encode_webp(const ByteImage& image, std::string_view name, std::optional<int> quality) {
  if (image.width > WEBP_MAX_DIMENSION || image.height > WEBP_MAX_DIMENSION) {
    throw LimitError(fmt::format("{}: the image is {}x{}; a WebP holds {} a side", printable(name), image.width,
                                 image.height, WEBP_MAX_DIMENSION));
  }
  WebPConfig config;
  WebPConfigInit(&config);
  if (quality) {
    config.quality = static_cast<float>(*quality);
  } else {
    WebPConfigLosslessPreset(&config, 1);
    config.exact = 1;  // Keeps the colour of clear pixels too.
  }

  WebPMemoryWriter file;
  WebPMemoryWriterInit(&file);
  const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> file_owner(&file, WebPMemoryWriterClear);
  WebPPicture picture;
  WebPPictureInit(&picture);
  const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> picture_owner(&picture, WebPPictureFree);
  picture.use_argb = 1;
  picture.width = image.width;
  picture.height = image.height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &file;
  const auto* samples = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
  if (WebPPictureImportRGBA(&picture, samples, 4 * image.width) == 0) throw std::bad_alloc();
  if (WebPEncode(&config, &picture) == 0) {
    if (picture.error_code != VP8_ENC_ERROR_PARTITION0_OVERFLOW &&
        picture.error_code != VP8_ENC_ERROR_PARTITION_OVERFLOW) {
      throw std::bad_alloc();
    }
    throw LimitError(fmt::format("{}: the image has too much detail for a lossy WebP", printable(name)));
  }
  return {reinterpret_cast<const char*>(file.mem), file.size};
}

}  // namespace tessera::internal
