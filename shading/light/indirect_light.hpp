#pragma once

#include <tessera/shading/brdf/shader.hpp>
#include <tessera/shading/light/environment_lookup.hpp>

namespace tessera::inline TESSERA_ISA {

/// A sky and a ground of one colour each, as a matte surface sees them.
template <Lanes F>
Vec3<F> hemisphere_radiance(const Lighting& lighting, const Vec3<F>& direction) {
  return lerp(broadcast<F>(lighting.ground), broadcast<F>(lighting.sky), saturate(0.5F + 0.5F * direction.y));
}

/// Where most of a lobe's light comes from. A wide lobe leans from the mirror direction towards the normal.
template <Lanes F>
Vec3<F> lobe_direction(const Vec3<F>& N, const Vec3<F>& V, F roughness) {
  return lerp(mirror_direction(V, N), N, square(roughness));
}

/// A stretched lobe mirrors the world as a cylinder along its grooves would (McAuley 2015).
template <Lanes F>
Vec3<F> bent_normal(const ShadingPoint<F>& point) {
  const Vec3<F> grooves = cross(point.N, point.grain);
  const Vec3<F> cylinder_normal = cross(cross(grooves, point.V), grooves);
  const F unbent = square(square(1.0F - point.anisotropy * (1.0F - point.roughness)));
  return normalize(lerp(cylinder_normal, point.N, unbent));
}

/// What each point of a batch sees around it: `matte` about its normal, and `glossy` about `lobe_axis`.
struct Surroundings {
  Vec3<Column> lobe_axis;
  Vec3<Column> matte, glossy;
};

inline bool has_specular_lobe(const ShadingContext& context) {
  return context.brdf != Brdf::lambert && context.brdf != Brdf::oren_nayar && context.brdf != Brdf::burley;
}

template <Lanes F>
TESSERA_STAGE void aim_lobes(const Batch& batch, bool anisotropic, Vec3<Column>& axes) {
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const ShadingPoint<F> point = load_point<F>(batch, i);
    store(axes, i, lobe_direction(anisotropic ? bent_normal(point) : point.N, point.V, point.roughness));
  }
}

/// Irradiance / pi is the last level: at roughness 1, GGX is constant and the prefilter's weight is just N.L.
template <Lanes F>
TESSERA_STAGE void look_up_irradiance(const Batch& batch, const EnvironmentMaps maps, Vec3<Column>& radiance) {
  const FloatChain& chain = maps.prefiltered;
  GridPlaces places;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec2<F> uv = octahedral_uv(to_environment(maps, load<F>(batch.surface.N, i)));
    places.set(i, place_in_level(broadcast_record<F>(chain.levels + chain.last_level), uv));
  }
  need_prefiltered<F>(maps, places.upper_left(), batch.count);
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    store(radiance, i, xyz(places.read<F>(chain.texels, i)) * maps.intensity);
  }
}

/// `prefiltered_radiance`, for a whole batch.
template <Lanes F>
TESSERA_STAGE void look_up_prefiltered(const Batch& batch, const EnvironmentMaps maps, Surroundings& around) {
  const FloatChain& chain = maps.prefiltered;
  Vec2<Column> uvs;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    store(uvs, i, octahedral_uv(to_environment(maps, load<F>(around.lobe_axis, i))));
  }
  GridPlaces finer;
  GridPlaces coarser;
  Column coarser_weight;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const F level = prefiltered_level(maps, load<F>(batch.surface.roughness, i));
    const ChainPlace<F> place = place_in_chain(chain, level, load<F>(uvs, i));
    finer.set(i, place.finer);
    coarser.set(i, place.coarser);
    store(coarser_weight, i, place.coarser_weight);
  }
  need_prefiltered<F>(maps, finer.upper_left(), batch.count);
  need_prefiltered<F>(maps, coarser.upper_left(), batch.count);
  for (int i = 0; i < batch.count; i += kLanes<F>) store(around.glossy, i, xyz(finer.read<F>(chain.texels, i)));
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec3<F> blurrier = xyz(coarser.read<F>(chain.texels, i));
    store(around.glossy, i, lerp(load<F>(around.glossy, i), blurrier, load<F>(coarser_weight, i)) * maps.intensity);
  }
}

/// The split sum (Karis 2013): the light that a lobe sees, times the lobe's albedo.
template <Lanes F, Probe P>
TESSERA_STAGE void add_surroundings(Batch& batch, const ShadingContext& __restrict context, const Surroundings& around,
                                    P probe) {
  const float units = context.terms.lost_pi == LostPi::environment ? kPi : 1;
  const bool is_glossy = has_specular_lobe(context);
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const F open = load<F>(batch.surface.occlusion, i) * units;
    const Vec3<F> matte = load<F>(around.matte, i);
    const Vec3<F> diffuse = matte * open * load<F>(batch.albedo.diffuse, i);
    probe.note("environment-irradiance", matte * kPi);
    probe.note("environment-diffuse", diffuse * load<F>(batch.surface.base_color, i));
    accumulate(batch.reflected.diffuse, i, diffuse);
    if (!is_glossy) continue;

    const Vec3<F> scattered = matte * open * load<F>(batch.albedo.scattered, i);
    const Vec3<F> specular = load<F>(around.glossy, i) * open * load<F>(batch.albedo.specular, i);
    probe.note("environment-multiscatter", scattered);
    probe.note("reflection", normalize(load<F>(around.lobe_axis, i)));
    probe.note("environment-prefiltered", load<F>(around.glossy, i));
    probe.note("environment-specular", specular);
    accumulate(batch.reflected.specular, i, scattered + specular);
  }
}

template <Lanes F, Probe P>
void add_environment(Batch& batch, const ShadingContext& context, P probe) {
  Surroundings around;
  look_up_irradiance<F>(batch, *context.lighting->environment, around.matte);
  if (has_specular_lobe(context)) {
    aim_lobes<F>(batch, context.material.anisotropy > 0, around.lobe_axis);
    look_up_prefiltered<F>(batch, *context.lighting->environment, around);
  }
  add_surroundings<F>(batch, context, around, probe);
}

template <Lanes F, Probe P>
TESSERA_STAGE void add_hemisphere(Batch& batch, const ShadingContext& __restrict context, P probe) {
  Surroundings around;
  aim_lobes<F>(batch, context.material.anisotropy > 0, around.lobe_axis);
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    store(around.matte, i, hemisphere_radiance(*context.lighting, load<F>(batch.surface.N, i)));
    store(around.glossy, i, hemisphere_radiance(*context.lighting, load<F>(around.lobe_axis, i)));
  }
  add_surroundings<F>(batch, context, around, probe);
}

/// Baked light arrives like the environment's, but needs no occlusion: the baker saw to that.
template <Lanes F, Probe P>
TESSERA_STAGE void add_lightmap(Batch& batch, P probe) {
  probe.stage("lightmap");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec3<F> baked = map_texel<F>(batch, Map::lightmap, i);
    probe.note("lightmap", baked);
    accumulate(batch.reflected.diffuse, i, baked * load<F>(batch.albedo.diffuse, i));
    accumulate(batch.reflected.specular, i,
               baked * (load<F>(batch.albedo.specular, i) + load<F>(batch.albedo.scattered, i)));
  }
}

}  // namespace tessera::inline TESSERA_ISA
