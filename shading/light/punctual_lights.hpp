#pragma once

#include <tessera/core/probe.hpp>
#include <tessera/shading/inputs/batch.hpp>
#include <tessera/shading/light/shadow.hpp>

namespace tessera::inline TESSERA_ISA {

/// The inverse-square law, windowed to reach exactly zero at the light's range, as in KHR_lights_punctual.
template <Lanes F>
F distance_attenuation(F distance_squared, float inverse_range_squared) {
  return saturate(1.0F - square(distance_squared * inverse_range_squared)) / max(distance_squared, 1e-20F);
}

template <Lanes F>
F cone_attenuation(F cosine_to_axis, const PunctualLight& light) {
  return square(saturate(cosine_to_axis * light.cone_scale + light.cone_offset));
}

/// Fills `Batch::to_light` and `Batch::irradiance`. Returns whether any of the light arrives.
template <Lanes F, Probe P>
TESSERA_STAGE bool find_incoming_light(Batch& batch, const PunctualLight light, const BrdfOptions& terms, P probe) {
  Column shares;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    Vec3<F> L = broadcast<F>(light.to_light);
    if (!light.directional) {
      const Vec3<F> offset = broadcast<F>(light.position) - load<F>(batch.point.position, i);
      L = normalize(offset);
      store(shares, i,
            distance_attenuation(length_squared(offset), light.inverse_range_squared) *
                cone_attenuation(dot(L, broadcast<F>(light.to_light)), light));
      probe.note("light-distance", length(offset));
      probe.note("attenuation", load<F>(shares, i));
    }
    store(batch.to_light, i, L);
  }

  Column visibility;
  if (light.shadow_map_count > 0) light_visibility<F>(batch, light, visibility);

  F brightest = 0.0F;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const F shadow = light.shadow_map_count > 0 ? load<F>(visibility, i) : F(1.0F);
    F share = light.directional ? shadow : load<F>(shares, i) * shadow;
    probe.note("shadow", shadow);
    if (terms.occlude_direct) share *= load<F>(batch.surface.occlusion, i);

    const Vec3<F> irradiance = broadcast<F>(light.intensity) * share;
    probe.note("to-light", load<F>(batch.to_light, i));
    probe.note("irradiance", irradiance);
    store(batch.irradiance, i, irradiance);
    brightest = max(brightest, share);
  }
  return any(brightest > 0.0F);
}

/// The box around a batch's positions, as its low and high corner.
template <Lanes F>
TESSERA_STAGE Vec2<Float3> position_bounds(const Batch& batch) {
  const auto range = [&](const Column& column) {
    F low = load<F>(column, 0);
    F high = low;
    for (int i = kLanes<F>; i < batch.count; i += kLanes<F>) {
      low = min(low, load<F>(column, i));
      high = max(high, load<F>(column, i));
    }
    const LaneArray<F> lows(to_bits(low));
    const LaneArray<F> highs(to_bits(high));
    Float2 result = {from_bits(lows.lane[0]), from_bits(highs.lane[0])};
    for (int lane = 1; lane < kLanes<F>; ++lane) {
      result = {min(result.x, from_bits(lows.lane[lane])), max(result.y, from_bits(highs.lane[lane]))};
    }
    return result;
  };
  const Vec3<Float2> r = {range(batch.point.position.x), range(batch.point.position.y), range(batch.point.position.z)};
  return {{r.x.x, r.y.x, r.z.x}, {r.x.y, r.y.y, r.z.y}};
}

/// Calls `visit(index)` in order for the lights that may reach the batch. The others would add exactly zero.
template <Lanes F, class Visit>
void for_each_light_in_reach(const Batch& batch, const Lighting& lighting, Visit visit) {
  if (!lighting.any_range) {
    for (int index = 0; index < lighting.light_count; ++index) visit(index);
    return;
  }
  const Vec2<Float3> box = position_bounds<F>(batch);
  for (int first = 0; first < lighting.light_count; first += kLanes<F>) {
    const Vec4<F> sphere = from_bits<F>(load_records<F>(lighting.reaches + first));
    const auto gap = [](F centre, float low, float high) { return centre - clamp(centre, low, high); };
    const Vec3<F> gaps = {gap(sphere.x, box.x.x, box.y.x), gap(sphere.y, box.x.y, box.y.y),
                          gap(sphere.z, box.x.z, box.y.z)};
    for (std::uint32_t in_range = lane_bits(length_squared(gaps) <= sphere.w); in_range != 0;)
      visit(first + pop_lane(in_range));
  }
}

}  // namespace tessera::inline TESSERA_ISA
