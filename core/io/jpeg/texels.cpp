// From a JPEG's planes to texels: components that were stored at a lower resolution are enlarged, and then made RGB.

#include <algorithm>
#include <array>

#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/io/jpeg/scans.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/platform/zeroed_vector.hpp>

namespace tessera::internal {
namespace jpeg {
namespace {

using SampleRows = std::array<const std::uint8_t*, 4>;

/// Row `y` of a component at the picture's resolution, in `spare` if it has to be made. Enlarging by two interpolates,
/// and by any other factor repeats.
const std::uint8_t* full_row(const File& file, const Component& component, const Plane& plane, int y,
                             const ImageKernels& kernels, std::uint8_t* spare) {
  const int wider = file.most_across / component.across;
  const int taller = file.most_down / component.down;
  const int count = component.width;
  const std::uint8_t* nearer = plane.row(y / taller);
  const std::uint8_t* farther =
      taller == 2 ? plane.row(std::clamp(y / 2 + (y % 2 == 0 ? -1 : 1), 0, component.height - 1)) : nearer;

  if (wider == 1 && taller != 2) return nearer;
  if (wider == 1) {
    kernels.blend_rows(nearer, farther, count, spare);
  } else if (wider == 2 && taller <= 2) {
    kernels.blend_and_widen_rows(nearer, farther, count, spare);
    // stb_image repeats this sample, and released pictures hold its values.
    if (taller == 1 && count > 1) spare[2 * count - 2] = spare[2 * count - 3];
  } else {
    for (int x = 0; x < file.width; ++x) spare[x] = nearer[x / wider];
  }
  return spare;
}

void convert_row(const File& file, const SampleRows& rows, const ImageKernels& kernels, std::uint8_t* texels) {
  if (file.colors == Colors::grey) {
    std::copy_n(rows[0], file.width, texels);
  } else if (file.colors == Colors::ycbcr || file.colors == Colors::ycck) {
    kernels.ycbcr_to_rgb(rows[0], rows[1], rows[2], file.width, texels);
  } else {
    for (int i = 0; i < 3 * file.width; ++i) texels[i] = rows[i % 3][i / 3];
  }
  if (file.colors != Colors::cmyk && file.colors != Colors::ycck) return;
  // Adobe's files store inks inverted, so the fourth component is the light that black ink lets through.
  for (int i = 0; i < 3 * file.width; ++i) {
    const int light = file.colors == Colors::ycck ? 255 - texels[i] : texels[i];
    texels[i] = (light * rows[3][i / 3] + 127) / 255;
  }
}

}  // namespace
}  // namespace jpeg

ImageHeader read_jpeg_header(std::span<const std::uint8_t> bytes, std::string_view name) {
  const jpeg::File file = jpeg::read_segments(bytes, name, true);
  return {file.width, file.height};
}

TextureImage decode_jpeg(std::span<const std::uint8_t> bytes, std::string_view name, Isa isa) {
  const ImageKernels kernels = image_kernels(isa);
  jpeg::File file = jpeg::read_segments(bytes, name);
  const std::vector<jpeg::Plane> planes = jpeg::decode_scans(file, kernels);

  TextureImage image{file.width, file.height, file.colors == jpeg::Colors::grey ? 1 : 3};
  const std::size_t stride = image.width * image.channels;
  image.samples8 = zeroed_vector<std::uint8_t>(stride * image.height);
  constexpr int kBandRows = 128;
  parallel_for(jpeg::divide_up(image.height, kBandRows), [&](int band) {
    const std::size_t spare_size = image.width + 1;
    Bytes spare(planes.size() * spare_size);
    for (int y = band * kBandRows; y < std::min((band + 1) * kBandRows, image.height); ++y) {
      jpeg::SampleRows rows{};
      for (std::size_t i = 0; i < planes.size(); ++i) {
        rows[i] = jpeg::full_row(file, file.components[i], planes[i], y, kernels, &spare[i * spare_size]);
      }
      jpeg::convert_row(file, rows, kernels, &image.samples8[y * stride]);
    }
  });

  if (file.flaws.stray_bytes)
    image.warnings.push_back(about_image(name, "the JPEG holds stray bytes, which were skipped"));
  if (file.flaws.ends_early) {
    image.warnings.push_back(about_image(name, "the JPEG's data ends early, so part of the image may be wrong"));
  }
  return image;
}

}  // namespace tessera::internal
