#pragma once

// KHR_materials_iridescence. Light that a thin film reflects from its top meets light that it reflects from its
// bottom. By how much farther that has gone, some wavelengths add up and others cancel.

#include <tessera/core/probe.hpp>
#include <tessera/shading/inputs/batch.hpp>
#include <tessera/shading/inputs/context.hpp>
#include <tessera/shading/microfacet.hpp>

namespace tessera::inline TESSERA_ISA {

/// The colour of white light's interference with itself, after a detour of so many nanometres.
template <Lanes F>
Vec3<F> fringe_color(const FringeTable& table, F detour) {
  const F place = clamp(detour * (1 / FringeTable::kStep), 0.0F, float{FringeTable::kEntries - 2});
  const LaneArray<F> index(to_int(place));
  const auto entry = [&](int offset) { return xyz(from_bits<F>(load_records<F>(table.entries + offset, index.lane))); };
  return lerp(entry(0), entry(1), place - floor(place));
}

inline constexpr int kFilmOrders = 8;

/// Airy's sum over all the bounces inside the film, for one polarisation. `top` and `bottom` are the amplitudes that
/// the two faces reflect. As a series in the number of round trips, each term can be averaged over the spectrum
/// beforehand (Belcour and Barla 2017): `fringes` has those averages.
template <Lanes F>
F airy_reflectance(F top, F bottom, const F (&fringes)[kFilmOrders]) {
  const F round_trip = -top * bottom;
  F series = 0.0F;
  for (int order = kFilmOrders - 1; order >= 0; --order) series = (series + fringes[order]) * round_trip;
  const F passing = (1.0F - square(top)) * (1.0F - square(bottom)) / max(1.0F - square(round_trip), 1e-6F);
  return 1.0F - passing * (1.0F + 2.0F * series);
}

/// The reflectance of a film in air, on a base that would have the reflectance `f0` without it.
template <Lanes F>
Vec3<F> film_reflectance(const FringeTable& table, float film_ior, F thickness, const Vec3<F>& f0, F cosine) {
  const auto cosine_in = [&](F ior) { return sqrt(max(1.0F - (1.0F - square(cosine)) / square(ior), 1e-12F)); };
  const auto amplitude = [](F a, F b) { return (a - b) / (a + b); };
  const F in_film = cosine_in(film_ior);
  F fringes[3][kFilmOrders];
  for (int order = 0; order < kFilmOrders; ++order) {
    const Vec3<F> color = fringe_color(table, thickness * in_film * (2 * film_ior * to_float(order + 1)));
    fringes[0][order] = color.x;
    fringes[1][order] = color.y;
    fringes[2][order] = color.z;
  }
  const auto channel = [&](F base_f0, int c) {
    const F root = sqrt(clamp(base_f0, 0.0F, 0.9999F));
    const F ior = (1.0F + root) / (1.0F - root);
    const F in_base = cosine_in(ior);
    const F across = airy_reflectance(amplitude(cosine, in_film * film_ior),
                                      amplitude(in_film * film_ior, in_base * ior), fringes[c]);
    const F along = airy_reflectance(amplitude(cosine * film_ior, in_film),
                                     amplitude(in_film * ior, in_base * film_ior), fringes[c]);
    return saturate(0.5F * (across + along));
  };
  return {channel(f0.x, 0), channel(f0.y, 1), channel(f0.z, 2)};
}

/// Replaces F0 by the one with which Schlick's curve gives the film's reflectance towards the eye. Every BRDF and every
/// kind of light then sees the film, and the diffuse colour gets what it leaves.
template <Lanes F, Probe P>
TESSERA_STAGE void apply_thin_film(Batch& batch, const ShadingContext& __restrict context, P probe) {
  const MaterialConstants& material = context.material;
  probe.stage("iridescence");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Surface<F> point = load<F>(batch.surface, i);
    const F thickness = lerp<F>(material.film_thickness.x, material.film_thickness.y,
                                mapped<F>(batch, material, Map::iridescence_thickness, i, 1.0F));
    const Vec3<F> film = film_reflectance(*context.fringe_table, material.film_ior, thickness, point.f0, point.NoV);
    const F rise = min(schlick_rise(point.NoV), 0.999F);
    const Vec3<F> matching = each(film, [&](F x) { return saturate((x - point.f90 * rise) / (1.0F - rise)); });
    const F share = saturate(mapped<F>(batch, material, Map::iridescence, i, material.iridescence));
    probe.note("film-thickness", thickness);
    probe.note("film-reflectance", film);
    store(batch.surface.f0, i, lerp(point.f0, matching, share));
    store(batch.surface.dielectric_f0, i,
          lerp(point.dielectric_f0, max_component(matching), share * point.diffuse_weight));
  }
}

}  // namespace tessera::inline TESSERA_ISA
