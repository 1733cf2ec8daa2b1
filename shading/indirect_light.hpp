#pragma once

#include <tessera/shading/environment_lookup.hpp>
#include <tessera/shading/shader.hpp>

namespace tessera::inline TESSERA_ISA {

/// A sky and a ground of one colour each, as a matte surface sees them.
template <Lanes F>
Vec3<F> hemisphere_radiance(const Lighting& lighting, const Vec3<F>& direction) {
  return lerp(broadcast<F>(lighting.ground), broadcast<F>(lighting.sky), saturate(0.5F + 0.5F * direction.y));
}

/// Where most of a lobe's light comes from. A wide lobe leans from the mirror direction towards the normal.
template <Lanes F>
Vec3<F> lobe_direction(const Vec3<F>& N, const Vec3<F>& V, F roughness) {
  return lerp(reflect(V, N), N, square(roughness));
}

/// A stretched lobe mirrors the world as a cylinder along its grooves would (McAuley 2015).
template <Lanes F>
Vec3<F> bent_normal(const ShadingPoint<F>& point) {
  const Vec3<F> grooves = cross(point.N, point.grain);
  const Vec3<F> cylinder_normal = cross(cross(grooves, point.V), grooves);
  const F unbent = square(square(1.0F - point.anisotropy * (1.0F - point.roughness)));
  return normalize(lerp(cylinder_normal, point.N, unbent));
}

/// The split sum (Karis 2013): the light that a lobe sees, times the lobe's albedo.
/// `seen_by_matte(N)` and `seen_by_lobe(direction, roughness)` describe the surroundings.
template <Lanes F, Probe P, class Matte, class Lobe>
TESSERA_STAGE void add_surroundings(Batch& batch, const ShadingContext& context, Matte seen_by_matte, Lobe seen_by_lobe,
                                    P probe) {
  const float units = context.terms.lost_pi == LostPi::environment ? kPi : 1;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec3<F> matte = seen_by_matte(load<F>(batch.surface.N, i));
    const Vec3<F> arriving = matte * (load<F>(batch.surface.occlusion, i) * units);
    const Vec3<F> diffuse = arriving * load<F>(batch.albedo.diffuse, i);
    const Vec3<F> scattered = arriving * load<F>(batch.albedo.scattered, i);
    probe.note("environment-irradiance", matte * kPi);
    probe.note("environment-diffuse", diffuse * load<F>(batch.surface.base_color, i));
    probe.note("environment-multiscatter", scattered);
    accumulate(batch.reflected.diffuse, i, diffuse);
    accumulate(batch.reflected.specular, i, scattered);
  }
  if (context.brdf == Brdf::lambert || context.brdf == Brdf::oren_nayar) return;

  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const ShadingPoint<F> point = load_point<F>(batch, i);
    const Vec3<F> N = context.material.anisotropy > 0 ? bent_normal(point) : point.N;
    const Vec3<F> direction = lobe_direction(N, point.V, point.roughness);
    const Vec3<F> prefiltered = seen_by_lobe(direction, point.roughness);
    const Vec3<F> specular = prefiltered * load<F>(batch.albedo.specular, i) * (point.occlusion * units);
    probe.note("reflection", normalize(direction));
    probe.note("environment-prefiltered", prefiltered);
    probe.note("environment-specular", specular);
    accumulate(batch.reflected.specular, i, specular);
  }
}

template <Lanes F, Probe P>
void add_environment(Batch& batch, const ShadingContext& context, P probe) {
  const EnvironmentMaps maps = *context.lighting->environment;
  add_surroundings<F>(
      batch, context, [&](const Vec3<F>& N) { return diffuse_radiance(maps, N); },
      [&](const Vec3<F>& direction, F roughness) { return prefiltered_radiance(maps, direction, roughness); }, probe);
}

template <Lanes F, Probe P>
void add_hemisphere(Batch& batch, const ShadingContext& context, P probe) {
  const Lighting& lighting = *context.lighting;
  add_surroundings<F>(
      batch, context, [&](const Vec3<F>& N) { return hemisphere_radiance(lighting, N); },
      [&](const Vec3<F>& direction, F /*roughness*/) { return hemisphere_radiance(lighting, direction); }, probe);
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
