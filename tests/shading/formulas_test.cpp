// Expected values are the published formulas, evaluated in float64.

#include <cmath>

#include <gtest/gtest.h>

#include <tessera/shading/display.hpp>
#include <tessera/shading/light/environment_lookup.hpp>
#include <tessera/shading/microfacet.hpp>

#include "random.hpp"

namespace tessera {
namespace {

constexpr Float3 kUp = {0, 0, 1};

Float3 tilted(double degrees, double azimuth = 0) {
  const double angle = degrees * M_PI / 180;
  return to_float3({std::sin(angle) * std::cos(azimuth * M_PI / 180), std::sin(angle) * std::sin(azimuth * M_PI / 180),
                    std::cos(angle)});
}

Float3 at_cosine(double cosine) { return tilted(std::acos(cosine) * 180 / M_PI); }

#define EXPECT_CLOSE(got, wanted) EXPECT_NEAR((got) / (wanted), 1, 2e-5)

TEST(Distribution, HasItsReferenceValues) {
  EXPECT_CLOSE(ggx_distribution(kUp, kUp, 0.01F), 3183.1);
  EXPECT_CLOSE(ggx_distribution(kUp, at_cosine(0.99), 0.09F), 3.32685);
  EXPECT_CLOSE(ggx_distribution(kUp, at_cosine(0.9), 0.25F), 0.343596);
  EXPECT_CLOSE(beckmann_distribution(kUp, tilted(7.5), 0.09F), 4.78616);
  EXPECT_CLOSE(beckmann_distribution(kUp, tilted(15), 0.09F), 0.00638397);
  EXPECT_CLOSE(shininess_of(0.09F), 244.914);
  EXPECT_CLOSE(anisotropic_ggx_distribution<float>(kUp, {0.1F, 0.4F}), 7.95775);
  EXPECT_CLOSE(anisotropic_ggx_distribution<float>(tilted(20, 0), {0.1F, 0.4F}), 0.0502775);
  EXPECT_CLOSE(anisotropic_ggx_distribution<float>(tilted(20, 45), {0.1F, 0.4F}), 0.157973);
  EXPECT_CLOSE(anisotropic_ggx_distribution<float>(tilted(20, 90), {0.1F, 0.4F}), 3.0543);
}

TEST(Distribution, GgxKeepsItsPrecisionOnTheSmoothestSurface) {
  const double alpha = alpha_of(0.0F);
  for (double angle = 0; angle < 3 * alpha; angle += alpha / 50) {
    const double wanted = alpha * alpha / M_PI / std::pow(std::pow(std::cos(angle), 2) * (alpha * alpha - 1) + 1, 2);
    ASSERT_NEAR(ggx_distribution(tilted(40), tilted(40 + angle * 180 / M_PI), alpha_of(0.0F)) / wanted, 1, 3e-4);
  }
}

TEST(Distribution, ProjectsToUnitArea) {
  const auto projected_area = [](int azimuths, auto distribution) {
    constexpr int kSteps = 1000;
    double sum = 0;
    for (int i = 0; i < kSteps; ++i) {
      const double x = (i + 0.5) / kSteps;
      const double angle = x * x * M_PI / 2;
      for (int a = 0; a < azimuths; ++a) {
        sum += distribution(tilted(x * x * 90, (a + 0.5) * 90 / azimuths)) * std::cos(angle) * std::sin(angle) * x;
      }
    }
    return sum * M_PI / kSteps * 2 * M_PI / azimuths;
  };
  test::Random random(5);
  for (int trial = 0; trial < 8; ++trial) {
    const float alpha = alpha_of(0.15F + 0.85F * random.unit());
    const Float2 alphas = {alpha, std::min(alpha * 3, 1.0F)};
    EXPECT_NEAR(projected_area(1, [&](Float3 H) { return ggx_distribution(kUp, H, alpha); }), 1, 1e-3);
    EXPECT_NEAR(projected_area(1, [&](Float3 H) { return beckmann_distribution(kUp, H, alpha); }), 1, 1e-3);
    EXPECT_NEAR(projected_area(1, [&](Float3 H) { return blinn_distribution(H.z, alpha); }), 1, 1e-3);
    EXPECT_NEAR(projected_area(1, [&](Float3 H) { return sheen_distribution(H.z, alpha); }), 1, 1e-3);
    EXPECT_NEAR(projected_area(16, [&](Float3 H) { return anisotropic_ggx_distribution(H, alphas); }), 1, 1e-3);
  }
}

TEST(Masking, HasItsReferenceValues) {
  struct Row {
    float roughness, cosine;
    double correlated, separable, punctual, environment;
  };
  for (const Row& row :
       {Row{0.5F, 0.5F, 0.917663, 0.915971, 0.609161, 0.790123},
        Row{0.5F, 0.1F, 0.373002, 0.295216, 0.0801942, 0.221453}, Row{1, 0.5F, 0.5, 0.444444, 0.444444, 0.444444}}) {
    const float c = row.cosine;
    const float extent = smith_extent(c, alpha_of(row.roughness));
    EXPECT_CLOSE(correlated_visibility(c, c, extent, extent) * 4 * c * c, row.correlated);
    EXPECT_CLOSE(separable_visibility(c, c, extent, extent) * 4 * c * c, row.separable);
    EXPECT_CLOSE(schlick_visibility(c, c, square(row.roughness + 1) / 8) * 4 * c * c, row.punctual);
    EXPECT_CLOSE(schlick_visibility(c, c, alpha_of(row.roughness) / 2) * 4 * c * c, row.environment);
  }
}

TEST(Fresnel, HasItsReferenceValues) {
  EXPECT_CLOSE(f0_of_ior(1.33F), 0.0200593);
  EXPECT_CLOSE(f0_of_ior(2.42F), 0.172395);
  EXPECT_CLOSE(lerp(0.04F, 1.0F, schlick_rise(tilted(45).z)), 0.0420693);
  EXPECT_CLOSE(lerp(0.04F, 1.0F, schlick_rise(tilted(80).z)), 0.40991);
  EXPECT_CLOSE(exact_fresnel(0.04F, tilted(45).z), 0.0502399);
  EXPECT_CLOSE(exact_fresnel(0.04F, tilted(60).z), 0.0891867);
  EXPECT_CLOSE(exact_fresnel(0.04F, 0.05F), 0.75213);
}

TEST(Srgb, IsWithinAHundredthOfALevel) {
  for (double level = 0; level <= 255; level += 0.01) {
    const double encoded = level / 255;
    const double linear = encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
    ASSERT_NEAR(encode_srgb(static_cast<float>(linear)) * 255, level, 0.005);
    ASSERT_NEAR(srgb_curve(static_cast<float>(linear)) * 255, level, 0.001);
  }
}

TEST(ToneMap, HasItsReferenceValues) {
  struct Row {
    float grey;
    double reinhard, aces, neutral;
  };
  for (const Row& row :
       {Row{0.04F, 0.0384615, 0.0311425, 0.01}, Row{0.18F, 0.152542, 0.266899, 0.14}, Row{1, 0.5, 0.803797, 0.869091},
        Row{4, 0.8, 0.973417, 0.983256}, Row{40, 0.97561, 1, 0.99854}}) {
    EXPECT_CLOSE(tone_map(splat<float>(row.grey), ToneMap::reinhard).x, row.reinhard);
    EXPECT_CLOSE(tone_map(splat<float>(row.grey), ToneMap::aces).y, row.aces);
    EXPECT_CLOSE(tone_map(splat<float>(row.grey), ToneMap::neutral).z, row.neutral);
    EXPECT_EQ(tone_map(splat<float>(row.grey), ToneMap::none).x, std::min(row.grey, 1.0F));
  }
  const Float3 bright = tone_map(Float3{4, 2, 1}, ToneMap::neutral);
  EXPECT_CLOSE(bright.y, 0.639951);
  EXPECT_CLOSE(bright.z, 0.468299);
  // Hill's matrices keep grey, so there the fit is its rational curve at 0.18 / 0.6.
  EXPECT_NEAR(tone_map(splat<float>(0.18F), ToneMap::aces_hill).x, 0.213105, 1e-4);
}

TEST(ToneMap, TurnsTheBrightestLightWhite) {
  for (const ToneMap curve : {ToneMap::neutral, ToneMap::none, ToneMap::reinhard, ToneMap::aces, ToneMap::aces_hill}) {
    EXPECT_NEAR(tone_map(splat<float>(3e38F), curve).y, 1, 1e-3);
  }
}

TEST(Dither, KeepsTheMeanAndNeverMovesBlackOrWhite) {
  double sum = 0;
  for (int i = 0; i < 256 * 256; ++i) {
    const int bytes = quantize(Float3{encode_srgb(0.0F) * 255, encode_srgb(1.0F) * 255, 100.3F},
                               dither<float>({i % 256, i / 256}), 0.0F);
    ASSERT_EQ(bytes & 0xFFFF, 0xFF00);
    sum += bytes >> 16;
  }
  EXPECT_NEAR(sum / (256 * 256), 100.3, 0.01);
}

TEST(OctahedralMap, GivesEachDirectionBack) {
  test::Random random(6);
  for (int trial = 0; trial < 1000; ++trial) {
    const Float3 direction = to_float3(random.direction());
    ASSERT_LT(length(octahedral_direction(octahedral_uv(direction)) - direction), 1e-6);
  }
}

}  // namespace
}  // namespace tessera
