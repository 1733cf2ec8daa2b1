#pragma once

#include <tessera/shading/microfacet.hpp>
#include <tessera/shading/shader.hpp>

namespace tessera::inline TESSERA_ISA {

/// The dielectric that an AlbedoTable's entries stand for, from `column` on.
template <Lanes F>
ShadingPoint<F> albedo_table_point(int row, int column) {
  ShadingPoint<F> point{};
  point.N = {0.0F, 0.0F, 1.0F};
  point.NoV = clamp(square(to_float(lane_numbers<F>() + column) / float{AlbedoTable::kColumns - 1}), kLeastNoV, 1.0F);
  point.V = {sqrt(1.0F - square(point.NoV)), 0.0F, point.NoV};
  point.roughness = to_float(row) / (AlbedoTable::kRows - 1);
  point.alpha = alpha_of(point.roughness);
  point.f0 = splat<F>(f0_of_ior(1.5F));
  point.f90 = 1.0F;
  return point;
}

/// The midpoint rule over half vectors, spaced as a GGX lobe of width `spread` would draw them. Each azimuth ends
/// exactly where L meets the horizon, so the integrand has no step and few points are enough.
template <Lanes F, class Integrand>
Vec2<F> integrate_lobe(const ShadingPoint<F>& point, F spread, Integrand lobe) {
  constexpr int kAzimuths = 16;
  constexpr int kSlopes = 24;
  Vec2<F> sum = {0.0F, 0.0F};
  for (int a = 0; a < kAzimuths; ++a) {
    const float azimuth = (to_float(a) + 0.5F) * (kPi / kAzimuths);
    const Float2 heading = {cos(azimuth), sin(azimuth)};
    const F lean = point.V.x * heading.x;
    const F steepest = (lean + sqrt(square(lean) + square(point.NoV))) / point.NoV;
    const F share_above = square(steepest) / (square(steepest) + square(spread));
    const F share_below = square(spread) / (square(steepest) + square(spread));
    for (int s = 0; s < kSlopes; ++s) {
      const float x = (to_float(s) + 0.5F) / kSlopes;  // Squared below, which crowds the points into the tail.
      const F slope = spread * sqrt(share_above * (1 - x * x) / (share_below + share_above * (x * x)));
      const Vec3<F> H = normalize(Vec3<F>{slope * heading.x, slope * heading.y, 1.0F});
      const Vec3<F> L = reflect(point.V, H);
      const Incidence<F> light = {L, H, saturate(L.z), saturate(dot(point.V, H))};
      const F solid_angle = share_above * (2 * x / (kSlopes * kAzimuths)) * 4.0F * light.VoH /
                            (ggx_distribution(point.N, H, spread) * H.z);
      sum = sum + lobe(light) * (light.NoL * solid_angle);
    }
  }
  return sum;
}

}  // namespace tessera::inline TESSERA_ISA
