#include <string>

#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/platform/float_environment.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace tessera::internal {

std::string encode_jpeg(ByteImage image, std::string_view name, int quality) {
  check_image_size(image.width, image.height, name);
  for (Rgba8& pixel : image.pixels) {
    const auto over_white = [&](int level) {
      return static_cast<std::uint8_t>(255 - ((255 - level) * pixel.w + 127) / 255);
    };
    pixel = {over_white(pixel.x), over_white(pixel.y), over_white(pixel.z), 255};
  }
  const auto append = [](void* file, void* bytes, int count) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), count);
  };
  const StandardFloatEnvironment environment;
  std::string file;
  stbi_write_jpg_to_func(append, &file, image.width, image.height, 4, image.pixels.data(), quality);
  return file;
}

}  // namespace tessera::internal
