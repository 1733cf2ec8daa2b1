#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <sstream>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/io/byte_cursor.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/text.hpp>

namespace tessera {
namespace {

using internal::check_image_size;
using internal::refuse_image;

static_assert(std::endian::native == std::endian::little);

FloatImage decode_pfm(internal::ByteCursor file) {
  std::istringstream header{std::string(as_text(file.rest).substr(0, 256))};
  header.imbue(std::locale::classic());
  std::string kind;
  int width = 0;
  int height = 0;
  double byte_order = 0;
  if (!(header >> kind >> width >> height >> byte_order)) refuse_image(file.name, "the PFM header is damaged");
  check_image_size(width, height, file.name);
  file.take(static_cast<std::size_t>(header.tellg()));
  const bool grey = kind == "Pf";
  const std::size_t size = sizeof(float) * (grey ? 1 : 3) * width * height;
  file.expect(size + 1);
  file.take(file.rest.size() > size + 1 && as_text(file.rest).starts_with("\r\n") ? 2 : 1);

  const auto number = [&] {
    std::array<std::uint8_t, sizeof(float)> bytes{};
    std::memcpy(bytes.data(), file.take(bytes.size()).data(), bytes.size());
    if (byte_order > 0) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<float>(bytes);
  };
  FloatImage image(width, height);
  for (int y = height - 1; y >= 0; --y) {
    for (int x = 0; x < width; ++x) {
      const float first = number();
      image.at(x, y) = grey ? Float4{first, first, first, 1} : Float4{first, number(), number(), 1};
    }
  }
  return image;
}

void write_pfm(const std::filesystem::path& path, const FloatImage& image) {
  std::string file = fmt::format("PF\n{} {}\n-1.0\n", image.width, image.height);
  file.reserve(file.size() + image.pixels.size() * sizeof(Float3));
  for (int y = image.height - 1; y >= 0; --y) {
    for (int x = 0; x < image.width; ++x) file.append(reinterpret_cast<const char*>(&image.at(x, y)), sizeof(Float3));
  }
  write_file(path, file);
}

}  // namespace

FloatImage read_float_image(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  return decode_float_image(read_file(path), path.string(), warnings);
}

FloatImage decode_float_image(std::span<const std::uint8_t> bytes, std::string_view name,
                              std::vector<std::string>* warnings) {
  const std::string_view text = as_text(bytes);
  std::vector<std::string> unheard;
  const StandardFloatEnvironment environment;
  if (text.starts_with(internal::kExrSignature))
    return internal::decode_exr(bytes, name, warnings != nullptr ? *warnings : unheard);
  if (text.starts_with("#?")) return internal::decode_radiance(bytes, name);
  if (text.starts_with("PF") || text.starts_with("Pf")) return decode_pfm({bytes, name});
  refuse_image(name, "not a Radiance HDR, EXR or PFM image");
}

void write_float_image(const std::filesystem::path& path, const FloatImage& image, const ImageNotes& notes) {
  internal::check_filled(image, path.string());
  const std::string extension = extension_of(path);
  if (extension == ".exr") {
    write_file(path, internal::encode_exr(image, path.string(), notes));
  } else if (extension == ".pfm") {
    write_pfm(path, image);
  } else {
    throw FileError(fmt::format("cannot write {}: a float image must end in .exr or .pfm", printable(path.string())));
  }
}

}  // namespace tessera
