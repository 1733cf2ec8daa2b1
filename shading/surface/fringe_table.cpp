#include <glm/mat3x3.hpp>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/shading/surface/fringe_table.hpp>

namespace tessera {
namespace {

/// How much a wavelength in nanometres adds to linear sRGB. The CIE 1931 observer is a sum of lopsided bells (Wyman,
/// Sloan and Shirley 2013).
glm::dvec3 sensitivity(double wavelength) {
  const auto bell = [&](double peak, double below, double above) {
    const double x = (wavelength - peak) * (wavelength < peak ? below : above);
    return exact::exp2(-0.5 * 1.4426950408889634 * x * x);
  };
  const glm::dvec3 xyz = {
      0.362 * bell(442.0, 0.0624, 0.0374) + 1.056 * bell(599.8, 0.0264, 0.0323) - 0.065 * bell(501.1, 0.0490, 0.0382),
      0.821 * bell(568.8, 0.0213, 0.0247) + 0.286 * bell(530.9, 0.0613, 0.0322),
      1.217 * bell(437.0, 0.0845, 0.0278) + 0.681 * bell(459.0, 0.0385, 0.0725)};
  return xyz * glm::dmat3({3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570});
}

}  // namespace

void fill_fringe_table(FringeTable& table) {
  constexpr int kShortest = 380;
  constexpr int kBand = 5;
  constexpr int kBands = 81;
  glm::dvec3 weights[kBands];
  glm::dvec3 white(0);
  for (int band = 0; band < kBands; ++band) white += weights[band] = sensitivity(kShortest + kBand * band);
  for (int entry = 0; entry < FringeTable::kEntries; ++entry) {
    const double detour = entry * double{FringeTable::kStep};
    glm::dvec3 sum(0);
    for (int band = 0; band < kBands; ++band)
      sum += weights[band] * exact::cos(2 * exact::kPi * detour / (kShortest + kBand * band));
    table.entries[entry] = to_float4(sum / white, 0);
  }
}

}  // namespace tessera
