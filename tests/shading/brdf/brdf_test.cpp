// The laws of a BRDF, held against the shaders that draw the pictures.

#include <cmath>
#include <memory>
#include <sstream>

#include <gtest/gtest.h>

#include <tessera/renderer/prepare/contexts.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "flags.hpp"
#include "random.hpp"

namespace tessera {
namespace {

/// A point that faces +Z, under one light at a time.
class Bench {
 public:
  explicit Bench(const std::string& flags) : settings_(test::with_flags("specular-aa=off " + flags)) {
    light_.directional = true;
    light_.intensity = {1, 1, 1};
    lighting_.lights = &light_;
    lighting_.light_count = 1;
  }

  void wear(const Material& material) {
    context_ = make_context(material, textures_, settings_, lighting_, kernels<FrameKernels>(Isa::scalar), tables_,
                            supported_isas().back());
  }

  /// The BRDF times N.L, in red.
  double reflected(const glm::dvec3& L, const glm::dvec3& V) {
    Batch& batch = *batch_;
    batch.count = 1;
    store(batch.point.view, 0, to_float3(V));
    store(batch.point.normal, 0, Float3{0, 0, 1});
    store(batch.point.tangent, 0, Float4{1, 0, 0, 1});
    store(batch.point.side, 0, 1.0F);
    light_.to_light = to_float3(L);
    kernels<FrameKernels>(Isa::scalar).light_points(batch, context_, nullptr);
    return batch.reflected.diffuse.x.at[0] * batch.surface.base_color.x.at[0] + batch.reflected.specular.x.at[0];
  }

  /// The midpoint rule over lights, in rings about the mirror direction that crowd towards it.
  double albedo(double NoV) {
    constexpr int kRings = 160;
    constexpr int kSpokes = 64;
    const glm::dvec3 V(std::sqrt(1 - NoV * NoV), 0, NoV);
    const glm::dvec3 mirror(-V.x, 0, V.z);
    const glm::dvec3 across(V.z, 0, V.x);
    double sum = 0;
    for (int ring = 0; ring < kRings; ++ring) {
      const double x = (ring + 0.5) / kRings;
      const double angle = M_PI * x * x;
      for (int spoke = 0; spoke < kSpokes; ++spoke) {
        const double turn = (spoke + 0.5) * M_PI / kSpokes;
        const glm::dvec3 L =
            mirror * std::cos(angle) + (across * std::cos(turn) + glm::dvec3(0, std::sin(turn), 0)) * std::sin(angle);
        if (L.z > 0) sum += reflected(L, V) * std::sin(angle) * 2 * M_PI * x;
      }
    }
    return sum / kRings * 2 * M_PI / kSpokes;
  }

 private:
  Settings settings_;
  MaterialTextures textures_;
  AlbedoTables tables_;
  PunctualLight light_{};
  Lighting lighting_{};
  ShadingContext context_{};
  std::unique_ptr<Batch> batch_ = std::make_unique<Batch>();
};

Material random_material(test::Random& random, float least_roughness) {
  Material material;
  material.base_color = splat<float>(random.whole(0, 1) == 0 ? 1 : random.unit());
  material.metallic = std::clamp(3 * random.unit() - 1, 0.0F, 1.0F);
  material.roughness = lerp(least_roughness, 1.0F, random.unit());
  material.ior = 1.2F + random.unit();
  return material;
}

TEST(Brdf, TheWholeLobeHasItsReferenceValue) {
  Bench bench("multiscatter=off");
  bench.wear({.base_color = {0, 0, 0}, .roughness = 0.5F});
  EXPECT_NEAR(bench.reflected({-M_SQRT1_2, 0, M_SQRT1_2}, {std::sqrt(0.75), 0, 0.5}) / M_SQRT1_2, 0.105146, 1e-5);
}

TEST(Brdf, IsNeverNegativeAndIsReciprocal) {
  test::Random random(7);
  for (const char* flags : {"", "multiscatter=off", "distribution=beckmann masking=separable fresnel=exact",
                            "distribution=blinn masking=schlick-ggx fresnel=off", "brdf=lambert", "brdf=oren-nayar",
                            "brdf=phong", "brdf=blinn-phong", "brdf=hybrid"}) {
    Bench bench(flags);
    for (int trial = 0; trial < 300; ++trial) {
      Material material = random_material(random, 0.1F);
      if (trial % 3 == 0) material.anisotropy = random.unit();
      bench.wear(material);
      const glm::dvec3 a = random.direction(0.02);
      const glm::dvec3 b = random.direction(0.02);
      const double there = bench.reflected(a, b) / a.z;
      ASSERT_GE(there, 0) << flags << ", trial " << trial;
      ASSERT_NEAR(there, bench.reflected(b, a) / b.z, 1e-3 * there + 1e-6) << flags << ", trial " << trial;
    }
  }
}

TEST(Brdf, NeverReflectsMoreThanArrives) {
  test::Random random(8);
  for (const char* flags : {"", "masking=separable", "masking=schlick-ggx", "distribution=beckmann",
                            "distribution=blinn", "brdf=lambert", "brdf=phong", "brdf=blinn-phong"}) {
    Bench bench(flags);
    for (int trial = 0; trial < 10; ++trial) {
      Material material = random_material(random, 0.25F);
      if (trial % 3 == 0 && flags[0] == 0) material.anisotropy = random.unit();
      bench.wear(material);
      EXPECT_LE(bench.albedo(random.between(0.1, 1)), 1.01) << flags << ", trial " << trial;
    }
  }
}

TEST(Brdf, WhiteReflectsEverything) {
  Bench bench("");
  for (const float metallic : {0.0F, 1.0F}) {
    for (const float roughness : {0.15F, 0.3F, 0.5F, 0.7F, 1.0F}) {
      bench.wear({.metallic = metallic, .roughness = roughness});
      for (const double NoV : {0.2, 0.5, 1.0}) {
        EXPECT_NEAR(bench.albedo(NoV), 1, 0.01) << metallic << ", " << roughness << ", " << NoV;
      }
    }
  }
}

TEST(Brdf, HasTheTabulatedAlbedos) {
  struct Row {
    const char* flags;
    Material material;
    double NoV, albedo;
  };
  const Float3 grey = {0.5F, 0.5F, 0.5F};
  const Material shiny = {.workflow = Workflow::classic, .base_color = {0, 0, 0}, .shininess = 32};
  for (const Row& row : {Row{"", {.base_color = grey, .metallic = 1, .roughness = 0.5F}, 0.5, 0.476630},
                         Row{"", {.base_color = grey, .metallic = 1, .roughness = 1}, 0.5, 0.316144},
                         Row{"multiscatter=off", {.roughness = 0.5F}, 0.25, 1.05876},
                         Row{"multiscatter=off masking=schlick-ggx", {.metallic = 1, .roughness = 0.1F}, 0.5, 0.754006},
                         Row{"", shiny, 1, 0.888889}, Row{"normalize-lobe=off", shiny, 1, 0.20915}}) {
    Bench bench(row.flags);
    bench.wear(row.material);
    EXPECT_NEAR(bench.albedo(row.NoV), row.albedo, 0.003) << row.flags;
  }
}

TEST(Brdf, IsFiniteAtEveryExtreme) {
  const std::vector<glm::dvec3> directions = {{0, 0, 1}, {0, 0, -1},   {1, 0, 0},     {-1, 0, 0},
                                              {0, 1, 0}, {1, 0, 1e-7}, {0.6, 0, -0.8}};
  for (const char* flags : {"", "multiscatter=off", "distribution=beckmann fresnel=exact masking=separable",
                            "distribution=blinn masking=off clamp-backlight=off", "masking=schlick-ggx denominator=off",
                            "brdf=oren-nayar", "brdf=phong clamp-lobe=off", "brdf=blinn-phong", "brdf=hybrid"}) {
    Bench bench(flags);
    for (int corner = 0; corner < 128; ++corner) {
      const auto bit = [&](int n) { return static_cast<float>((corner >> n) & 1); };
      bench.wear({.base_color = splat<float>(bit(0)),
                  .metallic = bit(1),
                  .roughness = bit(2),
                  .ior = bit(3),
                  .specular = bit(4),
                  .anisotropy = bit(5),
                  .clearcoat = bit(6),
                  .sheen_color = splat<float>(bit(6))});
      for (const glm::dvec3& L : directions) {
        for (const glm::dvec3& V : directions)
          ASSERT_TRUE(std::isfinite(bench.reflected(L, V))) << flags << ", " << corner;
      }
    }
  }
}

}  // namespace
}  // namespace tessera
