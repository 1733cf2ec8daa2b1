#pragma once

#include <tessera/shading/brdf/anisotropic_energy.hpp>
#include <tessera/shading/brdf/shader.hpp>
#include <tessera/shading/microfacet.hpp>
#include <tessera/shading/texture/float_lookup.hpp>

namespace tessera::inline TESSERA_ISA {

/// A microfacet specular lobe over a diffuse base (Cook and Torrance 1982), with glTF's metallic-roughness parameters.
struct CookTorrance {
  template <Lanes F, Probe P>
  static Reflection<F> evaluate(const ShadingPoint<F>& point, const Incidence<F>& light, const ShadingContext& context,
                                P probe) {
    const BrdfOptions& terms = context.terms;
    // Karis widens k for punctual lights, to tame their grazing highlights.
    const F schlick_k = square(point.roughness + 1.0F) * 0.125F;
    const F lobe = context.material.anisotropy > 0 ? anisotropic_lobe(point, light, terms, schlick_k, probe)
                                                   : isotropic_lobe(point, light, terms, schlick_k, probe);
    const Vec3<F> reflectance = fresnel(point, light, terms);
    probe.note("fresnel", reflectance);
    if (!terms.multiscatter) return {(1.0F - reflectance) * (point.diffuse_weight * kInversePi), reflectance * lobe};

    // What the single bounce loses on the way in comes back as a broad lobe; what neither reflects is diffuse.
    const Vec2<F>& table = light.table;
    const F entering = 1.0F - dielectric_albedo(point, table.x, table.y);
    const Vec3<F> scattered = terms.anisotropic_multiscatter
                                  ? anisotropic_multiscatter(*context.anisotropic_table, point, light)
                                  : point.energy.scattered * lost(table.x, table.y);
    probe.note("multiscatter", scattered);
    return {splat<F>(point.energy.diffuse * entering), reflectance * lobe + scattered};
  }

  template <Lanes F, Probe P>
  static Albedo<F> albedo(ShadingPoint<F>& point, const Vec4<F>& table, const ShadingContext& context, P probe) {
    const Vec3<F> specular = point.f0 * table.x + splat<F>(point.f90 * table.y);
    probe.note("split-sum", Vec2<F>{table.x, table.y});
    if (!context.terms.multiscatter) {
      return {each(specular, [&](F x) { return max(1.0F - x, 0.0F) * point.diffuse_weight; }), specular,
              splat<F>(0.0F)};
    }

    const F mean_albedo = table.z + table.w;
    const Vec3<F> scattered =
        each(point.f0, [&](F f0) { return multiscatter_fresnel(f0, point.f90, mean_albedo); }) * lost(table.x, table.y);
    point.energy.dielectric_scattered = multiscatter_fresnel(point.dielectric_f0, point.dielectric_f90, mean_albedo);
    const F diffuse = point.diffuse_weight * (1.0F - dielectric_albedo(point, table.x, table.y));

    // Each broad lobe is g(V) g(L) / (pi * mean of g), which is reciprocal and integrates to exactly g(V).
    point.energy.scattered = scattered * (kInversePi / max(1.0F - mean_albedo, 1e-4F));
    point.energy.diffuse = diffuse * kInversePi / max(1.0F - dielectric_albedo(point, table.z, table.w), 1e-4F);
    return {splat<F>(diffuse), specular, scattered};
  }

  /// D * G / (4 NoL NoV).
  template <Lanes F, Probe P>
  static F isotropic_lobe(const ShadingPoint<F>& point, const Incidence<F>& light, const BrdfOptions& terms,
                          F schlick_k, P probe) {
    const Vec2<F> extents = {smith_extent(light.NoL, point.alpha), smith_extent(point.NoV, point.alpha)};
    return combine(distribution(point, light.H, terms), light.NoL, point.NoV, extents, terms, schlick_k, probe);
  }

  template <Lanes F>
  static Vec3<F> fresnel(const ShadingPoint<F>& point, const Incidence<F>& light, const BrdfOptions& terms) {
    const F cosine = terms.fresnel_angle == FresnelAngle::half_vector ? light.VoH : point.NoV;
    if (terms.fresnel == Fresnel::schlick) return lerp(point.f0, splat<F>(point.f90), schlick_rise(cosine));
    if (terms.fresnel == Fresnel::off) return point.f0;
    const F per_f90 = 1.0F / max(point.f90, kTiny);
    return each(point.f0, [&](F f0) { return exact_fresnel(f0 * per_f90, cosine) * point.f90; });
  }

 private:
  template <Lanes F>
  static F distribution(const ShadingPoint<F>& point, const Vec3<F>& H, const BrdfOptions& terms) {
    if (terms.distribution == Distribution::ggx) return ggx_distribution(point.N, H, point.alpha);
    if (terms.distribution == Distribution::beckmann) return beckmann_distribution(point.N, H, point.alpha);
    if (terms.distribution == Distribution::blinn) return blinn_distribution(dot(point.N, H), point.alpha);
    return kInversePi;
  }

  template <Lanes F, Probe P>
  static F anisotropic_lobe(const ShadingPoint<F>& point, const Incidence<F>& light, const BrdfOptions& terms,
                            F schlick_k, P probe) {
    const Vec2<F> alpha = anisotropic_alpha(point);
    const Vec3<F> across = cross(point.N, point.grain);
    const auto local = [&](const Vec3<F>& v, F cosine) { return Vec3<F>{dot(v, point.grain), dot(v, across), cosine}; };
    const F D = terms.distribution == Distribution::off
                    ? F(kInversePi)
                    : anisotropic_ggx_distribution(local(light.H, dot(point.N, light.H)), alpha);
    const Vec2<F> extents = {max(anisotropic_smith_extent(local(light.L, light.NoL), alpha), alpha.y),
                             max(anisotropic_smith_extent(local(point.V, point.NoV), alpha), alpha.y)};
    return combine(D, light.NoL, point.NoV, extents, terms, schlick_k, probe);
  }

  template <Lanes F>
  static F visibility(F NoL, F NoV, const Vec2<F>& extents, Masking masking, F schlick_k) {
    if (masking == Masking::correlated) return correlated_visibility(NoL, NoV, extents.x, extents.y);
    if (masking == Masking::separable) return separable_visibility(NoL, NoV, extents.x, extents.y);
    if (masking == Masking::schlick_ggx) return schlick_visibility(NoL, NoV, schlick_k);
    return 0.25F / (max(NoL, 1e-6F) * NoV);
  }

  template <Lanes F, Probe P>
  static F combine(F D, F NoL, F NoV, const Vec2<F>& extents, const BrdfOptions& terms, F schlick_k, P probe) {
    const F Vis = visibility(NoL, NoV, extents, terms.masking, schlick_k);
    const auto G = [&] { return Vis * (4.0F * NoL * NoV); };
    probe.note("distribution", D);
    probe.note("masking", G());
    probe.note("visibility", Vis);
    return D * (terms.denominator ? Vis : G());
  }

  /// The share that a perfect mirror's microfacets fail to send out after one bounce.
  template <Lanes F>
  static F lost(F scale, F bias) {
    return max(1.0F - (scale + bias), 0.0F);
  }

  template <Lanes F>
  static F dielectric_albedo(const ShadingPoint<F>& point, F scale, F bias) {
    return min(point.dielectric_f0 * scale + point.dielectric_f90 * bias +
                   point.energy.dielectric_scattered * lost(scale, bias),
               1.0F);
  }
};

}  // namespace tessera::inline TESSERA_ISA
