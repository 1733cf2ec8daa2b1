#pragma once

// Turns a point `u` of the unit square into a direction, so that more directions go where a lobe sends more light. A
// density says how crowded they are around one direction, for each unit of solid angle.

#include <tessera/shading/microfacet.hpp>
#include <tessera/shading/surface/tangent_space.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
TangentBasis<F> basis_along(const Vec3<F>& T, const Vec3<F>& N) {
  return {T, cross(N, T), N};
}

/// The point of the unit sphere at height z, `turns` of the way round.
template <Lanes F>
Vec3<F> on_sphere(F z, F turns) {
  const F radius = sqrt(saturate(1.0F - square(z)));
  return {radius * cos(turns * (2 * kPi)), radius * sin(turns * (2 * kPi)), z};
}

/// Points that are even on a disc, lifted to the hemisphere about z (Malley 1988). The density is z / pi.
template <Lanes F>
Vec3<F> cosine_direction(const Vec2<F>& u) {
  return on_sphere(sqrt(1.0F - u.y), u.x);
}

/// The normal of a GGX microfacet that V sees, with N along z. Stretched by 1 / alpha, the facets form a hemisphere,
/// and that mirrors V evenly into a cap of the sphere (Dupuy and Benyoub 2023).
template <Lanes F>
Vec3<F> visible_normal(const Vec3<F>& V, const Vec2<F>& alpha, const Vec2<F>& u) {
  const auto stretch = [&](const Vec3<F>& v) { return normalize(Vec3<F>{v.x * alpha.x, v.y * alpha.y, v.z}); };
  const Vec3<F> view = stretch(V);
  return stretch(view + on_sphere(1.0F - u.y * (1.0F + view.z), u.x));
}

/// The density of L, if it is V mirrored in a `visible_normal` (Heitz 2018).
template <Lanes F>
F mirrored_density(const Vec3<F>& V, const Vec3<F>& L, const Vec2<F>& alpha) {
  const Vec3<F> H = normalize(L + V);
  const F density =
      anisotropic_ggx_distribution(H, alpha) * 0.5F / max(V.z + anisotropic_smith_extent(V, alpha), 1e-6F);
  return select(H.z > 0.0F, density, F(0.0F));
}

template <Lanes F>
struct Refraction {
  Vec3<F> direction;
  F reflectance;  ///< 1 where no light can get through.
};

/// Snell's law and Fresnel's equations at a facet H. `eta` is the index on V's side over the index on the other.
template <Lanes F>
Refraction<F> refract(const Vec3<F>& V, const Vec3<F>& H, F eta) {
  const F near = clamp(dot(V, H), 1e-6F, 1.0F);
  const F far = sqrt(saturate(1.0F - square(eta) * (1.0F - square(near))));
  const F across = (eta * near - far) / (eta * near + far);
  const F along = (near - eta * far) / (near + eta * far);
  return {H * (eta * near - far) - V * eta, 0.5F * (square(across) + square(along))};
}

}  // namespace tessera::inline TESSERA_ISA
