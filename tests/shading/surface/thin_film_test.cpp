// The film against Airy's sum in float64, wavelength by wavelength.

#include <cmath>
#include <complex>
#include <memory>
#include <numbers>

#include <gtest/gtest.h>

#include <tessera/core/math/host_algebra.hpp>
#include <tessera/shading/surface/fringe_table.hpp>
#include <tessera/shading/surface/thin_film.hpp>

namespace tessera {
namespace {

/// The CIE 1931 observer, as tabulated from 380 to 700 nm in steps of 20.
constexpr double kObserver[][3] = {{0.0014, 0.0000, 0.0065}, {0.0143, 0.0004, 0.0679}, {0.1344, 0.0040, 0.6456},
                                   {0.3483, 0.0230, 1.7471}, {0.2908, 0.0600, 1.6692}, {0.0956, 0.1390, 0.8130},
                                   {0.0049, 0.3230, 0.2720}, {0.0633, 0.7100, 0.0782}, {0.2904, 0.9540, 0.0203},
                                   {0.5945, 0.9950, 0.0039}, {0.9163, 0.8700, 0.0017}, {1.0622, 0.6310, 0.0008},
                                   {0.8544, 0.3810, 0.0002}, {0.4479, 0.1750, 0},      {0.1649, 0.0610, 0},
                                   {0.0468, 0.0170, 0},      {0.0114, 0.0041, 0}};

double airy_sum(double wavelength, double thickness, const glm::dvec3& indices, double sine) {
  const glm::dvec3 cosines = glm::sqrt(1.0 - sine * sine / (indices * indices));
  const std::complex<double> delay =
      std::polar(1.0, 4 * std::numbers::pi * indices.y * thickness * cosines.y / wavelength);
  double mean = 0;
  for (const glm::dvec3& admittance : {indices * cosines, indices / cosines}) {
    const double top = (admittance.x - admittance.y) / (admittance.x + admittance.y);
    const double bottom = (admittance.y - admittance.z) / (admittance.y + admittance.z);
    mean += std::norm((top + bottom * delay) / (1.0 + top * bottom * delay)) / 2;
  }
  return mean;
}

glm::dvec3 spectral_color(double thickness, const glm::dvec3& indices, double sine) {
  glm::dvec3 sum(0);
  glm::dvec3 white(0);
  for (int band = 0; band < std::ssize(kObserver); ++band) {
    const auto [x, y, z] = kObserver[band];
    const glm::dvec3 rgb = {3.2406 * x - 1.5372 * y - 0.4986 * z, -0.9689 * x + 1.8758 * y + 0.0415 * z,
                            0.0557 * x - 0.2040 * y + 1.0570 * z};
    sum += rgb * airy_sum(380 + 20 * band, thickness, indices, sine);
    white += rgb;
  }
  return glm::clamp(sum / white, 0.0, 1.0);
}

TEST(ThinFilm, MatchesASpectralAirySum) {
  const auto table = std::make_unique<FringeTable>();
  fill_fringe_table(*table);
  double worst = 0;
  for (const float film : {1.0F, 1.33F, 1.8F}) {
    for (const float base : {1.0F, 1.5F, 2.4F, 10.0F}) {
      for (const float cosine : {1.0F, 0.7F, 0.3F}) {
        for (int thickness = 0; thickness <= 800; thickness += 37) {
          const Float3 color =
              film_reflectance(*table, film, to_float(thickness), splat<float>(f0_of_ior(base)), cosine);
          const glm::dvec3 error =
              glm::abs(to_double(color) - spectral_color(thickness, {1, film, base}, std::sqrt(1 - cosine * cosine)));
          worst = std::max({worst, error.x, error.y, error.z});
        }
      }
    }
  }
  // The engine has a fit to the observer, and this has a coarse table of it.
  EXPECT_LT(worst, 0.025);
}

}  // namespace
}  // namespace tessera
