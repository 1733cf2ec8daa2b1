#include "cli/output/geometry_files.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spng.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>

namespace tessera::app {
namespace {

constexpr double kLargestPngSample = 65535;

/// The values are rounded, and must fit.
std::string grey_png(const Image<float>& image) {
  std::vector<std::uint16_t> samples(image.pixels.size());
  std::ranges::transform(image.pixels, samples.begin(),
                         [](float value) { return static_cast<std::uint16_t>(std::lround(value)); });
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header = {static_cast<std::uint32_t>(image.width), static_cast<std::uint32_t>(image.height), 16,
                      SPNG_COLOR_TYPE_GRAYSCALE};
  spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(png.get(), &header);
  int status = spng_encode_image(png.get(), samples.data(), 2 * samples.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  if (status != 0) throw FileError(fmt::format("cannot encode a PNG: {}", spng_strerror(status)));
  std::size_t size = 0;
  const std::unique_ptr<void, decltype(&std::free)> bytes(spng_get_png_buffer(png.get(), &size, &status), std::free);
  return {static_cast<const char*>(bytes.get()), size};
}

/// Its rows run from the bottom, and the sign of the last number gives the order of the bytes.
std::string grey_pfm(const Image<float>& image) {
  std::string file =
      fmt::format("Pf\n{} {}\n{}.0\n", image.width, image.height, std::endian::native == std::endian::little ? -1 : 1);
  for (int y = image.height - 1; y >= 0; --y) {
    file.append(reinterpret_cast<const char*>(&image.at(0, y)), sizeof(float) * image.width);
  }
  return file;
}

}  // namespace

std::string encode_depth(const GeometryBuffers& geometry, const std::filesystem::path& file, double png_scale) {
  if (extension_of(file) == ".pfm") return grey_pfm(geometry.depth);
  const double farthest = std::ranges::max(geometry.depth.pixels);
  if (farthest * png_scale > kLargestPngSample) {
    throw LimitError(fmt::format(
        "{}: a depth of {:.5g} times {:g} is past a PNG's 65535; give --depth-scale={:g}, or a .pfm file",
        file.string(), farthest, png_scale, std::pow(10, std::floor(std::log10(kLargestPngSample / farthest)))));
  }
  Image<float> scaled = geometry.depth;
  for (float& depth : scaled.pixels)
    depth = depth > 0 ? static_cast<float>(std::max(std::round(depth * png_scale), 1.0)) : 0;
  return grey_png(scaled);
}

std::string encode_objects(const GeometryBuffers& geometry, const std::filesystem::path& file) {
  Image<float> values(geometry.objects.width, geometry.objects.height);
  std::ranges::transform(geometry.objects.pixels, values.pixels.begin(),
                         [](int object) { return static_cast<float>(object + 1); });
  if (extension_of(file) == ".pfm") return grey_pfm(values);
  if (std::ranges::max(values.pixels) > kLargestPngSample) {
    throw LimitError(fmt::format("{}: a PNG cannot number {} objects; name a .pfm file", file.string(),
                                 geometry.object_names.size()));
  }
  return grey_png(values);
}

std::string object_names_json(const GeometryBuffers& geometry) {
  using nlohmann::ordered_json;
  ordered_json objects = ordered_json::array();
  for (const ObjectNames& names : geometry.object_names) {
    objects.push_back(
        {{"value", objects.size() + 1}, {"node", names.node}, {"mesh", names.mesh}, {"material", names.material}});
  }
  const ordered_json all = {{"version", 1}, {"objects", objects}};
  return all.dump(2, ' ', true, ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace tessera::app
