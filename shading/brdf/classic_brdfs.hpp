#pragma once

#include <tessera/shading/brdf/shader.hpp>
#include <tessera/shading/microfacet.hpp>
#include <tessera/shading/texture/float_lookup.hpp>

namespace tessera::inline TESSERA_ISA {

/// Equally bright from every side. The pi is the integral of N.L over the hemisphere.
struct Lambert {
  template <Lanes F, Probe P>
  static Reflection<F> evaluate(const ShadingPoint<F>& /*point*/, const Incidence<F>& /*light*/,
                                const ShadingContext& /*context*/, P /*probe*/) {
    return {splat<F>(kInversePi), splat<F>(0.0F)};
  }

  template <Lanes F, Probe P>
  static Albedo<F> albedo(ShadingPoint<F>& /*point*/, const Vec4<F>& /*table*/, const ShadingContext& /*context*/,
                          P /*probe*/) {
    return {splat<F>(1.0F), splat<F>(0.0F), splat<F>(0.0F)};
  }
};

/// A diffuse BRDF whose shape is `Model::lobe`, and whose albedo comes from a table.
template <class Model>
struct Matte {
  template <Lanes F, Probe P>
  static Reflection<F> evaluate(const ShadingPoint<F>& point, const Incidence<F>& light,
                                const ShadingContext& /*context*/, P /*probe*/) {
    return {splat<F>(Model::lobe(point, light)), splat<F>(0.0F)};
  }

  template <Lanes F, Probe P>
  static Albedo<F> albedo(ShadingPoint<F>& /*point*/, const Vec4<F>& table, const ShadingContext& /*context*/,
                          P /*probe*/) {
    return {splat<F>(table.x), splat<F>(0.0F), splat<F>(0.0F)};
  }
};

/// Lambertian facets whose slopes spread by sigma = alpha radians: flat-looking, like clay (Oren and Nayar 1994).
struct OrenNayar : Matte<OrenNayar> {
  template <Lanes F>
  static F lobe(const ShadingPoint<F>& point, const Incidence<F>& light) {
    const F sigma_squared = square(point.alpha);
    const F A = 1.0F - 0.5F * sigma_squared / (sigma_squared + 0.33F);
    const F B = 0.45F * sigma_squared / (sigma_squared + 0.09F);
    // cos(azimuth between L and V) * sin(larger angle) * tan(smaller angle), without the angles.
    const F backscatter = max(dot(light.L, point.V) - light.NoL * point.NoV, 0.0F) / max(light.NoL, point.NoV);
    return (A + B * backscatter) * kInversePi;
  }
};

/// A power of the cosine between V and the mirrored light (Phong 1975).
struct PhongLobe {
  /// Its angle is twice Blinn's, so a quarter of the exponent gives the same width.
  template <Lanes F>
  static F exponent(F alpha) {
    return shininess_of(alpha) * 0.25F;
  }
  template <Lanes F>
  static F cosine(const ShadingPoint<F>& point, const Incidence<F>& light) {
    return dot(mirror_direction(light.L, point.N), point.V);
  }
  template <Lanes F>
  static F normalization(F exponent) {
    return (exponent + 2.0F) * (0.5F * kInversePi);
  }
};

/// A power of the cosine between N and H (Blinn 1977).
struct BlinnLobe {
  template <Lanes F>
  static F exponent(F alpha) {
    return shininess_of(alpha);
  }
  template <Lanes F>
  static F cosine(const ShadingPoint<F>& point, const Incidence<F>& light) {
    return dot(point.N, light.H);
  }
  template <Lanes F>
  static F normalization(F exponent) {
    return (exponent + 2.0F) * (0.125F * kInversePi);
  }
};

template <Lanes F>
F cosine_power(F cosine, F exponent, const BrdfOptions& terms) {
  return pow(saturate(terms.clamp_lobe ? cosine : abs(cosine)), exponent);
}

/// A highlight of the specular colour over a Lambert base. It knows neither metals nor Fresnel.
template <class Lobe>
struct Glossy {
  template <Lanes F>
  static F normalized_lobe(const ShadingPoint<F>& point, const Incidence<F>& light, const BrdfOptions& terms) {
    const F exponent = Lobe::exponent(point.alpha);
    return cosine_power(Lobe::cosine(point, light), exponent, terms) * Lobe::normalization(exponent);
  }

  template <Lanes F, Probe P>
  static Reflection<F> evaluate(const ShadingPoint<F>& point, const Incidence<F>& light, const ShadingContext& context,
                                P probe) {
    const F lobe = normalized_lobe(point, light, context.terms) * scale(point, context.terms);
    probe.note("shininess", Lobe::exponent(point.alpha));
    probe.note("lobe", lobe);
    return {splat<F>(diffuse_share(point, context) * kInversePi), point.f0 * lobe};
  }

  template <Lanes F, Probe P>
  static Albedo<F> albedo(ShadingPoint<F>& point, const Vec4<F>& table, const ShadingContext& context, P /*probe*/) {
    const F lobe = table.x * scale(point, context.terms);
    return {splat<F>(diffuse_share(point, context)), point.f0 * lobe, splat<F>(0.0F)};
  }

 private:
  /// A bare lobe peaks as bright as white Lambert whatever its width, so narrowing it loses light.
  template <Lanes F>
  static F scale(const ShadingPoint<F>& point, const BrdfOptions& terms) {
    return terms.normalize_lobe ? F(1.0F) : kInversePi / Lobe::normalization(Lobe::exponent(point.alpha));
  }

  /// An MTL's Kd is already what the highlight leaves over.
  template <Lanes F>
  static F diffuse_share(const ShadingPoint<F>& point, const ShadingContext& context) {
    const bool conserve = context.terms.normalize_lobe && context.material.workflow != Workflow::classic;
    return conserve ? 1.0F - point.dielectric_f0 : F(1.0F);
  }
};

using Phong = Glossy<PhongLobe>;
using BlinnPhong = Glossy<BlinnLobe>;

/// A step from Blinn-Phong towards Cook-Torrance: metals and Fresnel, but still a bare lobe.
struct Hybrid {
  template <Lanes F, Probe P>
  static Reflection<F> evaluate(const ShadingPoint<F>& point, const Incidence<F>& light, const ShadingContext& context,
                                P probe) {
    const F lobe = cosine_power(dot(point.N, light.H), exponent(point), context.terms) * kInversePi;
    const Vec3<F> reflectance = lerp(point.f0, splat<F>(point.f90), schlick_rise(light.VoH));
    probe.note("shininess", exponent(point));
    probe.note("lobe", lobe);
    probe.note("fresnel", reflectance);
    return {splat<F>(point.diffuse_weight * kInversePi), reflectance * lobe};
  }

  /// It reads Blinn-Phong's table, at the roughness that has its exponent.
  template <Lanes F, Probe P>
  static Albedo<F> albedo(ShadingPoint<F>& point, const Vec4<F>& /*table*/, const ShadingContext& context,
                          P /*probe*/) {
    const F s = exponent(point);
    const Vec4<F> table = look_up_albedo(*context.albedo_table, point.NoV, sqrt(sqrt(2.0F / (s + 2.0F))));
    const Vec3<F> normalized = point.f0 * (table.x - table.y) + splat<F>(point.f90 * table.y);
    return {splat<F>(point.diffuse_weight), normalized * (kInversePi / BlinnLobe::normalization(s)), splat<F>(0.0F)};
  }

 private:
  template <Lanes F>
  static F exponent(const ShadingPoint<F>& point) {
    return 512.0F - 510.0F * point.roughness;
  }
};

}  // namespace tessera::inline TESSERA_ISA
