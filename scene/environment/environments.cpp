#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/builtin/builtin_environments.hpp>
#include <tessera/scene/environment/cube_map.hpp>
#include <tessera/scene/environment/environments.hpp>

namespace tessera {
namespace {

namespace fs = std::filesystem;

/// Far above the sun's radiance in any unit, yet sums and squares of it stay finite.
constexpr float kMaxRadiance = 1e12F;

FloatImage decode_srgb(const TextureImage& encoded) {
  std::vector<float> linear(65536);
  const std::size_t step = encoded.samples16.empty() ? 257 : 1;
  for (std::size_t value = 0; value < linear.size(); value += step) {
    linear[value] = static_cast<float>(exact::srgb_to_linear(static_cast<double>(value) / 65535));
  }
  FloatImage image(encoded.width, encoded.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) = {linear[encoded.value(x, y, 0)], linear[encoded.value(x, y, 1)], linear[encoded.value(x, y, 2)],
                        1};
    }
  }
  return image;
}

/// Infinity is most often a sun that overflowed a half float, so it becomes the brightest finite value in the image.
void repair(FloatImage& image) {
  float brightest = 0;
  for (const Float4& texel : image.pixels) {
    for (const float value : {texel.x, texel.y, texel.z}) {
      if (std::isfinite(value)) brightest = std::max(brightest, std::min(value, kMaxRadiance));
    }
  }
  const auto repaired = [&](float value) { return value > 0 ? std::min(value, brightest) : 0.0F; };
  for (Float4& texel : image.pixels) texel = {repaired(texel.x), repaired(texel.y), repaired(texel.z), 1};
}

FloatImage read_radiance(const fs::path& path, std::vector<std::string>* warnings) {
  const std::string extension = extension_of(path);
  if (extension != ".hdr" && extension != ".exr" && extension != ".pfm") {
    const TextureImage encoded = read_texture(path);
    if (warnings != nullptr) warnings->insert(warnings->end(), encoded.warnings.begin(), encoded.warnings.end());
    return decode_srgb(encoded);
  }
  FloatImage image = read_float_image(path, warnings);
  repair(image);
  return image;
}

FloatImage read_cube_map(const fs::path& folder, std::vector<std::string>* warnings) {
  const std::array<fs::path, 6> files = find_cube_faces(folder);
  std::array<FloatImage, 6> faces;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const FloatImage& face = faces.at(i) = read_radiance(files.at(i), warnings);
    if (face.width != face.height || face.width != faces[0].width) {
      throw DataError(fmt::format("{}: cube faces must be square and of one size, but this is {}x{}",
                                  printable(files.at(i).string()), face.width, face.height));
    }
  }
  return cube_to_equirectangular(faces);
}

}  // namespace

FloatImage load_environment(const std::string& source, std::vector<std::string>* warnings) {
  const StandardFloatEnvironment environment;
  if (source == "studio") return builtin::make_studio();
  if (source == "sky") return builtin::make_sky();
  if (source == "white") return {64, 32, {1, 1, 1, 1}};

  const fs::path path = source;
  std::error_code unreadable;
  if (fs::is_directory(path, unreadable)) return read_cube_map(path, warnings);
  if (!path.has_extension() && !path.has_parent_path()) {
    throw FileError(fmt::format("'{}' is no built-in environment, image file or folder; did you mean '{}'?",
                                printable(source), nearest_name(source, kBuiltinEnvironments)));
  }
  return read_radiance(path, warnings);
}

FloatImage environment_from(FloatImage image) {
  internal::check_filled(image, "environment_image");
  internal::check_image_size(image.width, image.height, "environment_image");
  repair(image);
  return image;
}

}  // namespace tessera
