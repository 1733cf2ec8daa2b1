#include <algorithm>
#include <cmath>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <tessera/core/io/float_colors.hpp>

namespace tessera::internal {
namespace {

glm::dvec3 xyz_of(glm::dvec2 xy) { return {xy.x, xy.y, 1 - xy.x - xy.y}; }

glm::dvec3 white_of(const Primaries& primaries) { return xyz_of(primaries[3]) / primaries[3].y; }

glm::dmat3 diagonal(glm::dvec3 scale) { return {scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z}; }

/// Each primary is as bright as it must be for the three to sum to white.
glm::dmat3 rgb_to_xyz(const Primaries& primaries) {
  const glm::dmat3 hues(xyz_of(primaries[0]), xyz_of(primaries[1]), xyz_of(primaries[2]));
  return hues * diagonal(glm::inverse(hues) * white_of(primaries));
}

/// The Bradford transform: an eye adapts to another white by scaling each of its three responses.
glm::dmat3 adaptation(glm::dvec3 from, glm::dvec3 to) {
  const glm::dmat3 responses(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
  return glm::inverse(responses) * diagonal((responses * to) / (responses * from)) * responses;
}

}  // namespace

void fill_between_samples(FloatImage& image, float Float4::*channel, Vec2<int> step) {
  if (step.x == 1 && step.y == 1) return;
  const auto between = [](int at, int spacing, int size, const auto& sample) {
    const int before = at - at % spacing;
    if (at == before || before + spacing >= size) return sample(before);
    const float share = static_cast<float>(at - before) / static_cast<float>(spacing);
    return sample(before) * (1 - share) + sample(before + spacing) * share;
  };
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y).*channel = between(y, step.y, image.height, [&](int row) {
        return between(x, step.x, image.width, [&](int column) { return image.at(column, row).*channel; });
      });
    }
  }
}

void luminance_chroma_to_rgb(FloatImage& image, const Primaries& primaries) {
  const glm::dvec3 weights = glm::transpose(rgb_to_xyz(primaries))[1];
  for (Float4& pixel : image.pixels) {
    const double luminance = pixel.y;
    const double red = (1.0 + pixel.x) * luminance;
    const double blue = (1.0 + pixel.z) * luminance;
    const double green = (luminance - weights.x * red - weights.z * blue) / weights.y;
    pixel = {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue), pixel.w};
  }
}

bool convert_to_srgb_primaries(FloatImage& image, const Primaries& primaries) {
  // Programs round the standard's numbers in different ways.
  const auto is_close = [](glm::dvec2 a, glm::dvec2 b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y) < 1e-3; };
  if (std::ranges::equal(primaries, kSrgbPrimaries, is_close)) return true;

  const glm::dmat3 conversion = glm::inverse(rgb_to_xyz(kSrgbPrimaries)) *
                                adaptation(white_of(primaries), white_of(kSrgbPrimaries)) * rgb_to_xyz(primaries);
  if (!std::isnormal(glm::determinant(conversion))) return false;
  for (Float4& pixel : image.pixels) {
    // A sun that overflowed would spread NaN to the other channels.
    if (!std::isfinite(pixel.x + pixel.y + pixel.z)) continue;
    const glm::vec3 color(conversion * glm::dvec3(pixel.x, pixel.y, pixel.z));
    pixel = {color.x, color.y, color.z, pixel.w};
  }
  return true;
}

}  // namespace tessera::internal
