#pragma once

// Two models whose diffuse light depends on the angles, because the surface's own reflection comes first.

#include <tessera/shading/brdf/classic_brdfs.hpp>

namespace tessera::inline TESSERA_ISA {

/// Disney's diffuse term (Burley 2012). At grazing angles a smooth surface darkens, and a rough one sends light back
/// to where it came from.
struct Burley : Matte<Burley> {
  template <Lanes F>
  static F lobe(const ShadingPoint<F>& point, const Incidence<F>& light) {
    const F grazing = 0.5F + 2.0F * point.roughness * square(light.VoH);
    return lerp<F>(1.0F, grazing, schlick_rise(light.NoL)) * lerp<F>(1.0F, grazing, schlick_rise(point.NoV)) *
           kInversePi;
  }
};

/// A Blinn-Phong lobe with Fresnel and an exponent for each tangent, over a diffuse term that leaves room for it
/// (Ashikhmin and Shirley 2000).
struct AshikhminShirley {
  /// Without Fresnel. `exponent` is the one in the direction of H, between the two `exponents`.
  template <Lanes F>
  static F lobe(const ShadingPoint<F>& point, const Incidence<F>& light, const Vec2<F>& exponents, F exponent) {
    const F peak = sqrt((exponents.x + 1.0F) * (exponents.y + 1.0F)) * (0.125F * kInversePi);
    return peak * pow(light.NoH, exponent) / (max(light.VoH, 1e-6F) * max(light.NoL, point.NoV));
  }

  template <Lanes F>
  static F isotropic_lobe(const ShadingPoint<F>& point, const Incidence<F>& light) {
    const F exponent = shininess_of(point.alpha);
    return lobe(point, light, {exponent, exponent}, exponent);
  }

  template <Lanes F, Probe P>
  static Reflection<F> evaluate(const ShadingPoint<F>& point, const Incidence<F>& light, const ShadingContext& context,
                                P probe) {
    const F shape = context.material.anisotropy > 0 ? anisotropic_lobe(point, light) : isotropic_lobe(point, light);
    const Vec3<F> reflectance = lerp(point.f0, splat<F>(point.f90), schlick_rise(light.VoH));
    probe.note("lobe", shape);
    probe.note("fresnel", reflectance);
    // The mean of `entering` over the hemisphere is 23/28.
    return {splat<F>(diffuse_albedo(point) * entering(light.NoL) * (28.0F / 23 * kInversePi)), reflectance * shape};
  }

  template <Lanes F, Probe P>
  static Albedo<F> albedo(ShadingPoint<F>& point, const Vec4<F>& table, const ShadingContext& /*context*/,
                          P /*probe*/) {
    return {splat<F>(diffuse_albedo(point)), point.f0 * table.x + splat<F>(point.f90 * table.y), splat<F>(0.0F)};
  }

 private:
  template <Lanes F>
  static F anisotropic_lobe(const ShadingPoint<F>& point, const Incidence<F>& light) {
    const Vec2<F> alpha = anisotropic_alpha(point);
    const Vec2<F> exponents = {shininess_of(alpha.x), shininess_of(alpha.y)};
    const F along = square(dot(light.H, point.grain));
    const F across = square(dot(light.H, cross(point.N, point.grain)));
    return lobe(point, light, exponents, (exponents.x * along + exponents.y * across) / max(along + across, kTiny));
  }

  template <Lanes F>
  static F entering(F cosine) {
    return 1.0F - schlick_rise(0.5F * cosine);
  }

  template <Lanes F>
  static F diffuse_albedo(const ShadingPoint<F>& point) {
    return point.diffuse_weight * (1.0F - point.dielectric_f0) * entering(point.NoV);
  }
};

}  // namespace tessera::inline TESSERA_ISA
