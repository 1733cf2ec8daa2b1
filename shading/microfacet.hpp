#pragma once

// The terms of a microfacet lobe, D * G * F / (4 N.L N.V). N, L, V and H point away from the surface, and NoL is N.L.

#include <tessera/core/exact_math.hpp>
#include <tessera/core/vector.hpp>

namespace tessera::inline TESSERA_ISA {

/// Internal. Any smoother, and a punctual light's highlight is too small and bright for a pixel to catch.
inline constexpr float kLeastRoughness = 0.045F;
/// Internal. Interpolated and mapped normals can face away from the eye.
inline constexpr float kLeastNoV = 1e-4F;

/// Squaring spreads the visible change evenly over the range of roughness (Burley 2012).
template <Lanes F>
F alpha_of(F roughness) {
  return square(max(roughness, kLeastRoughness));
}

/// Internal. What to add to alpha squared, for a normal that changes so much across a pixel (Kaplanyan et al. 2016).
template <Lanes F>
F curvature_widening(F normal_change_squared) {
  return min(0.5F * normal_change_squared, 0.18F);
}

/// Internal.
template <Lanes F>
F widen(F roughness, F more_alpha_squared) {
  return sqrt(sqrt(min(square(square(roughness)) + more_alpha_squared, 1.0F)));
}

/// The exponent of the Blinn-Phong lobe that matches a Beckmann lobe.
template <Lanes F>
F shininess_of(F alpha) {
  return 2.0F / square(alpha) - 2.0F;
}

/// A unit vector at right angles to N (Duff et al. 2017).
template <Lanes F>
Vec3<F> perpendicular(const Vec3<F>& N) {
  const F sign = times_sign(F(1.0F), N.z);
  const F a = -1.0F / (sign + N.z);
  return {1.0F + sign * square(N.x) * a, sign * N.x * N.y * a, -sign * N.x};
}

/// GGX distribution of microfacet normals (Walter et al. 2007).
/// |N x H|^2 stands in for 1 - NoH^2, which cancels to nothing in float32 on smooth surfaces.
template <Lanes F>
F ggx_distribution(const Vec3<F>& N, const Vec3<F>& H, F alpha) {
  const F spread = length_squared(cross(N, H)) + square(alpha * dot(N, H));
  return square(alpha / max(spread, 1e-12F)) * kInversePi;
}

/// GGX with a different width along each tangent. H is in the frame of those tangents and the normal.
template <Lanes F>
F anisotropic_ggx_distribution(const Vec3<F>& H, const Vec2<F>& alpha) {
  const F spread = square(H.x / alpha.x) + square(H.y / alpha.y) + square(H.z);
  return kInversePi / (alpha.x * alpha.y * square(max(spread, 1e-6F)));
}

/// Gaussian slopes (Beckmann and Spizzichino 1963). It peaks like GGX, but has no tail and so no halo.
template <Lanes F>
F beckmann_distribution(const Vec3<F>& N, const Vec3<F>& H, F alpha) {
  const F cos_squared = max(square(dot(N, H)), 1e-8F);
  const F tan_squared = length_squared(cross(N, H)) / cos_squared;
  return exp2(-kLog2OfE * tan_squared / square(alpha)) * kInversePi / square(alpha * cos_squared);
}

/// Blinn's power of a cosine, scaled to a distribution.
template <Lanes F>
F blinn_distribution(F NoH, F alpha) {
  return pow(min(NoH, 1.0F), shininess_of(alpha)) * kInversePi / square(alpha);
}

/// The fibres of cloth, which stand up from the surface (Estevez and Kulla 2017).
template <Lanes F>
F sheen_distribution(F NoH, F alpha) {
  return (2.0F + 1.0F / alpha) * pow(saturate(1.0F - square(NoH)), 0.5F / alpha) * (0.5F * kInversePi);
}

// A visibility is G / (4 NoL NoV). G cancels that denominator, so the quotient needs no epsilon.

/// cos * (1 + 2 Lambda) for GGX, where Lambda is the area of hidden microfacets per visible one (Smith 1967).
template <Lanes F>
F smith_extent(F cosine, F alpha) {
  return sqrt(lerp<F>(square(alpha), 1.0F, square(cosine)));
}

template <Lanes F>
F anisotropic_smith_extent(const Vec3<F>& direction, const Vec2<F>& alpha) {
  return length(Vec3<F>{direction.x * alpha.x, direction.y * alpha.y, direction.z});
}

/// Height-correlated Smith: a microfacet that is seen is probably high, and so also lit (Heitz 2014).
template <Lanes F>
F correlated_visibility(F NoL, F NoV, F extent_l, F extent_v) {
  return 0.5F / (NoL * extent_v + NoV * extent_l);
}

/// Separable Smith: masking and shadowing as if they were independent.
template <Lanes F>
F separable_visibility(F NoL, F NoV, F extent_l, F extent_v) {
  return 1.0F / ((NoL + extent_l) * (NoV + extent_v));
}

/// Schlick's fit to the separable form, as in Karis 2013.
template <Lanes F>
F schlick_visibility(F NoL, F NoV, F k) {
  return 0.25F / (lerp<F>(k, 1.0F, NoL) * lerp<F>(k, 1.0F, NoV));
}

/// For cloth (Neubelt and Pettineo 2013).
template <Lanes F>
F sheen_visibility(F NoL, F NoV) {
  return 0.25F / (NoL + NoV - NoL * NoV);
}

/// How far Fresnel reflectance has risen from F0 towards F90 (Schlick 1994).
template <Lanes F>
F schlick_rise(F VoH) {
  const F x = 1.0F - VoH;
  return square(square(x)) * x;
}

template <Lanes F>
F f0_of_ior(F ior) {
  return square((ior - 1.0F) / (ior + 1.0F));
}

/// Fresnel's equations for unpolarised light on the dielectric that has this F0.
template <Lanes F>
F exact_fresnel(F f0, F VoH) {
  const F root = sqrt(clamp(f0, 0.0F, 0.99999F));
  const F c = max(VoH, 1e-6F);
  const F g = sqrt(square((1.0F + root) / (1.0F - root)) - 1.0F + square(c));
  return 0.5F * square((g - c) / (g + c)) * (1.0F + square((c * (g + c) - 1.0F) / (c * (g - c) + 1.0F)));
}

/// The tint of the light that bounces more than once between microfacets (Kulla and Conty 2017).
template <Lanes F>
F multiscatter_fresnel(F f0, F f90, F mean_albedo) {
  const F mean_fresnel = min(lerp<F>(f0, f90, 1.0F / 21), 1.0F);
  return square(mean_fresnel) * mean_albedo / (1.0F - mean_fresnel * (1.0F - mean_albedo));
}

}  // namespace tessera::inline TESSERA_ISA
