#pragma once

#include <tessera/core/exact_math.hpp>
#include <tessera/shading/texture/float_lookup.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
F luminance(const Vec3<F>& color) {
  return dot(color, Vec3<F>{0.2126F, 0.7152F, 0.0722F});
}

/// Folds the corners of the square over its inner diamond, and back.
template <Lanes F>
Vec2<F> octahedral_fold(const Vec2<F>& p) {
  return {times_sign(1.0F - abs(p.y), p.x), times_sign(1.0F - abs(p.x), p.y)};
}

/// The sphere as an octahedron cut open into a square, with +Y at its centre. The direction may have any length.
template <Lanes F>
Vec2<F> octahedral_uv(const Vec3<F>& d) {
  const Vec2<F> upper = Vec2<F>{d.x, d.z} * (1.0F / max(abs(d.x) + abs(d.y) + abs(d.z), kTiny));
  const Vec2<F> p = select(d.y < 0.0F, octahedral_fold(upper), upper);
  return {saturate(p.x * 0.5F + 0.5F), saturate(p.y * 0.5F + 0.5F)};
}

template <Lanes F>
Vec3<F> octahedral_direction(const Vec2<F>& uv) {
  const Vec2<F> p = {uv.x * 2.0F - 1.0F, uv.y * 2.0F - 1.0F};
  const F y = 1.0F - abs(p.x) - abs(p.y);
  const Vec2<F> xz = select(y < 0.0F, octahedral_fold(p), p);
  return normalize(Vec3<F>{xz.x, y, xz.y});
}

template <Lanes F>
Vec2<F> equirectangular_uv(const Vec3<F>& d) {
  return {saturate(0.5F + atan2(d.z, d.x) * (0.5F * kInversePi)),
          saturate(atan2(sqrt(square(d.x) + square(d.z)), d.y) * kInversePi)};
}

/// Turns a direction about +Y, counter-clockwise as seen from above.
template <Lanes F>
Vec3<F> turn_about_y(const Vec3<F>& d, float cosine, float sine) {
  return {d.x * cosine + d.z * sine, d.y, d.z * cosine - d.x * sine};
}

template <Lanes F>
Vec3<F> to_environment(const EnvironmentMaps& maps, const Vec3<F>& world) {
  return maps.rotation.x == 1 ? world : turn_about_y(world, maps.rotation.x, -maps.rotation.y);
}

template <Lanes F>
Vec3<F> environment_radiance(const EnvironmentMaps& maps, const Vec3<F>& direction) {
  return xyz(sample_one_level(maps.equirectangular, 0, equirectangular_uv(to_environment(maps, direction)))) *
         maps.intensity;
}

/// Between the mirror and the first blur, the blend follows the lobe's width, which is the square of the roughness.
template <Lanes F>
F prefiltered_level(const EnvironmentMaps& maps, F roughness) {
  const F level = roughness * to_float(maps.prefiltered.last_level);
  return min(level, square(level));
}

/// Call before reading the prefiltered maps at `count` places, or the rest of their last register.
template <Lanes F>
void need_prefiltered(const EnvironmentMaps& maps, const std::int32_t* upper_left, int count) {
  if (maps.unfinished != nullptr)
    maps.unfinished->make(*maps.unfinished, upper_left, (count + kLanes<F> - 1) & -kLanes<F>);
}

/// The first factor of the split sum: the environment as a GGX lobe about `direction` sees it.
template <Lanes F>
Vec3<F> prefiltered_radiance(const EnvironmentMaps& maps, const Vec3<F>& direction, F roughness) {
  const Vec2<F> uv = octahedral_uv(to_environment(maps, direction));
  const ChainPlace<F> place = place_in_chain(maps.prefiltered, prefiltered_level(maps, roughness), uv);
  need_prefiltered<F>(maps, LaneArray<F>(place.finer.upper).lane, kLanes<F>);
  need_prefiltered<F>(maps, LaneArray<F>(place.coarser.upper).lane, kLanes<F>);
  return xyz(interpolate_chain(maps.prefiltered, place)) * maps.intensity;
}

}  // namespace tessera::inline TESSERA_ISA
