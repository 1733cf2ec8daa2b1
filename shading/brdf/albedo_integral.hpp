#pragma once

#include <tessera/shading/brdf/shader.hpp>
#include <tessera/shading/microfacet.hpp>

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

/// The slope of the half vector, along this heading, that mirrors V into the horizon.
template <Lanes F>
F steepest_slope(const ShadingPoint<F>& point, const Float2& heading) {
  const F lean = point.V.x * heading.x;
  return (lean + sqrt(square(lean) + square(point.NoV))) / point.NoV;
}

template <Lanes F>
Incidence<F> mirrored_in(const Vec3<F>& H, const Vec3<F>& V) {
  const Vec3<F> L = mirror_direction(V, H);
  return {L, H, saturate(L.z), saturate(dot(V, H)), {}, saturate(H.z)};
}

inline constexpr int kAzimuths = 16;

/// Lobes are symmetric about the plane of N and V, so half a turn is enough.
inline Float2 heading_of(int azimuth) {
  const float angle = (to_float(azimuth) + 0.5F) * (kPi / kAzimuths);
  return {cos(angle), sin(angle)};
}

/// The midpoint rule over half vectors, spaced as a GGX lobe of width `spread` would draw them. Each azimuth ends
/// exactly where L meets the horizon, so the integrand has no step and few points are enough.
template <Lanes F, class Integrand>
Vec2<F> integrate_lobe(const ShadingPoint<F>& point, F spread, Integrand lobe) {
  constexpr int kSlopes = 24;
  Vec2<F> sum = {0.0F, 0.0F};
  for (int a = 0; a < kAzimuths; ++a) {
    const Float2 heading = heading_of(a);
    const F steepest = steepest_slope(point, heading);
    const F share_above = square(steepest) / (square(steepest) + square(spread));
    const F share_below = square(spread) / (square(steepest) + square(spread));
    for (int s = 0; s < kSlopes; ++s) {
      const float x = (to_float(s) + 0.5F) / kSlopes;  // Squared below, which crowds the points into the tail.
      const F slope = spread * sqrt(share_above * (1 - x * x) / (share_below + share_above * (x * x)));
      const Vec3<F> H = normalize(Vec3<F>{slope * heading.x, slope * heading.y, 1.0F});
      const Incidence<F> light = mirrored_in(H, point.V);
      const F solid_angle = share_above * (2 * x / (kSlopes * kAzimuths)) * 4.0F * light.VoH /
                            (ggx_distribution(point.N, H, spread) * H.z);
      sum = sum + lobe(light) * (light.NoL * solid_angle);
    }
  }
  return sum;
}

/// The same for a lobe of unknown width. The half vectors lie on rings whose radii grow geometrically, from well inside
/// the narrowest lobe that the roughness suggests out to the horizon.
template <Lanes F, class Integrand>
Vec2<F> integrate_any_lobe(const ShadingPoint<F>& point, Integrand lobe) {
  constexpr int kRings = 48;
  const F core = point.alpha * 0.5F;
  Vec2<F> sum = {0.0F, 0.0F};
  for (int a = 0; a < kAzimuths; ++a) {
    const Float2 heading = heading_of(a);
    const F steepest = steepest_slope(point, heading);
    // A radius is the tangent of half the angle from N to H, which stays below 1.
    const F octaves = log2(1.0F + steepest / ((1.0F + sqrt(1.0F + square(steepest))) * core));
    for (int ring = 0; ring < kRings; ++ring) {
      const float x = (to_float(ring) + 0.5F) / kRings;
      const F grown = core * exp2(octaves * x);
      const F radius = grown - core;
      const F scale = 2.0F / (1.0F + square(radius));
      const Incidence<F> light =
          mirrored_in<F>({scale * radius * heading.x, scale * radius * heading.y, scale - 1.0F}, point.V);
      const F ring_width = grown * octaves * (1 / (kLog2OfE * kRings));
      const F solid_angle = square(scale) * radius * ring_width * (2 * kPi / kAzimuths) * 4.0F * light.VoH;
      sum = sum + lobe(light) * (light.NoL * solid_angle);
    }
  }
  return sum;
}

}  // namespace tessera::inline TESSERA_ISA
