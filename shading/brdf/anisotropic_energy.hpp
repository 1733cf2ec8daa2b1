#pragma once

// A stretched lobe is wider than the round one of its roughness, and so loses more light between its microfacets.

#include <tessera/shading/brdf/shader.hpp>
#include <tessera/shading/scatter/directions.hpp>

namespace tessera::inline TESSERA_ISA {

/// The four azimuths of an entry of the AnisotropicTable.
template <Lanes F>
Vec4<F> anisotropic_albedos(const AnisotropicTable& table, const ShadingPoint<F>& point, F column) {
  constexpr int kPitch = AnisotropicTable::kPitch;
  const F slice = saturate(point.anisotropy) * (AnisotropicTable::kSteps - 0.001F);
  const Vec2<F> at = {column, saturate(point.roughness) * (AnisotropicTable::kSteps - 0.001F)};
  const auto in_slice = [&](Int<F> number) {
    return interpolate_grid(table.entries,
                            place_in_grid<F>(number * (kPitch * (AnisotropicTable::kSteps + 1)), kPitch, at));
  };
  return lerp(in_slice(to_int(slice)), in_slice(to_int(slice) + 1), slice - floor(slice));
}

/// The share of the light from one direction that a white metal reflects in one bounce.
template <Lanes F>
F anisotropic_albedo(const AnisotropicTable& table, const ShadingPoint<F>& point, const Vec3<F>& direction, F cosine) {
  const Vec4<F> albedos = anisotropic_albedos(table, point, sqrt(cosine) * float{AnisotropicTable::kColumns - 1});
  const F along = abs(dot(direction, point.grain));
  const F step = 3.0F * saturate(along / sqrt(max(1.0F - square(cosine), 1e-8F)));
  return albedos.x + (albedos.y - albedos.x) * saturate(step) + (albedos.z - albedos.y) * saturate(step - 1.0F) +
         (albedos.w - albedos.z) * saturate(step - 2.0F);
}

/// The broad lobe that gives back what the first bounce loses, as for a round lobe.
template <Lanes F>
Vec3<F> anisotropic_multiscatter(const AnisotropicTable& table, const ShadingPoint<F>& point,
                                 const Incidence<F>& light) {
  const F mean = anisotropic_albedos(table, point, F(float{AnisotropicTable::kColumns})).x;
  const F lost = saturate(1.0F - anisotropic_albedo(table, point, point.V, point.NoV)) *
                 saturate(1.0F - anisotropic_albedo(table, point, light.L, light.NoL));
  return each(point.f0, [&](F f0) { return multiscatter_fresnel(f0, point.f90, mean); }) *
         (lost * kInversePi / max(1.0F - mean, 1e-4F));
}

/// Fills a row's albedos. Of the facets that V sees, it counts those whose mirrored light gets out.
template <Lanes F>
TESSERA_STAGE void integrate_anisotropic_albedos(int row, AnisotropicTable& table) {
  constexpr int kPoints = 233;  // A Fibonacci lattice.
  constexpr int kSteps = AnisotropicTable::kSteps;
  const float narrow = alpha_of(to_float(row % (kSteps + 1)) / kSteps);
  const Vec2<F> alpha = {lerp<float>(narrow, 1.0F, square(to_float(row / (kSteps + 1)) / kSteps)), narrow};
  for (int column = 0; column < AnisotropicTable::kColumns; column += kLanes<F>) {
    const F NoV = max(square(to_float(lane_numbers<F>() + column) / float{AnisotropicTable::kColumns - 1}), kLeastNoV);
    const auto albedo = [&](float along) {
      const F sine = sqrt(saturate(1.0F - square(NoV)));
      const Vec3<F> V = {sine * along, sine * sqrt(1 - along * along), NoV};
      const F extent = anisotropic_smith_extent(V, alpha);
      F sum = 0.0F;
      for (int n = 0; n < kPoints; ++n) {
        const Vec2<F> u = {to_float(n * 144 % kPoints) / kPoints, (to_float(n) + 0.5F) / kPoints};
        const Vec3<F> L = mirror_direction(V, visible_normal(V, alpha, u));
        const F NoL = max(L.z, 0.0F);
        sum +=
            correlated_visibility(NoL, NoV, anisotropic_smith_extent(L, alpha), extent) * 2.0F * NoL * (NoV + extent);
      }
      return to_bits(sum * (1.0F / kPoints));
    };
    store_records<F>(table.entries + row * AnisotropicTable::kPitch + column,
                     {albedo(0), albedo(1.0F / 3), albedo(2.0F / 3), albedo(1)});
  }
}

}  // namespace tessera::inline TESSERA_ISA
