#pragma once

#include <tessera/core/probe.hpp>
#include <tessera/shading/batch.hpp>
#include <tessera/shading/context.hpp>

namespace tessera::inline TESSERA_ISA {

/// A surface point as the eye sees it.
template <Lanes F>
struct ShadingPoint : Surface<F> {
  Vec3<F> V;
  EnergyTerms<F> energy;
};

/// The light's side of a BRDF's arguments.
template <Lanes F>
struct Incidence {
  Vec3<F> L;
  Vec3<F> H;  ///< Halfway between L and V: the normal of the microfacets that mirror one into the other.
  F NoL;      ///< Within [0, 1].
  F VoH;
};

template <Lanes F>
Incidence<F> incidence(const Vec3<F>& N, const Vec3<F>& V, const Vec3<F>& L) {
  const Vec3<F> H = normalize(L + V);
  return {L, H, saturate(dot(N, L)), saturate(dot(V, H))};
}

template <Lanes F>
ShadingPoint<F> load_point(const Batch& batch, int i) {
  const EnergyTerms<Column>& energy = batch.energy;
  return {load<F>(batch.surface, i),
          load<F>(batch.point.view, i),
          {load<F>(energy.scattered, i), load<F>(energy.diffuse, i), load<F>(energy.dielectric_scattered, i)}};
}

// A BRDF is a struct with two static templates over the lane type and the probe:
//   Reflection<F> evaluate(const ShadingPoint<F>&, const Incidence<F>&, const ShadingContext&, P probe)
//   Albedo<F> albedo(ShadingPoint<F>&, const ShadingContext&, P probe), which may also fill the point's `energy`.

template <class Model, Lanes F, Probe P>
TESSERA_STAGE void prepare_batch(Batch& batch, const ShadingContext& context, Recorder* recorder) {
  const P probe(recorder);
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    ShadingPoint<F> point = load_point<F>(batch, i);
    const Albedo<F> albedo = Model::albedo(point, context, probe);
    probe.note("diffuse-albedo", albedo.diffuse * point.base_color);
    probe.note("specular-albedo", albedo.specular);
    probe.note("multiscatter-albedo", albedo.scattered);
    store(batch.albedo.diffuse, i, albedo.diffuse);
    store(batch.albedo.specular, i, albedo.specular);
    store(batch.albedo.scattered, i, albedo.scattered);
    store(batch.energy.scattered, i, point.energy.scattered);
    store(batch.energy.diffuse, i, point.energy.diffuse);
    store(batch.energy.dielectric_scattered, i, point.energy.dielectric_scattered);
  }
}

/// One term of the rendering equation's sum: BRDF times irradiance times N.L.
template <class Model, Lanes F, Probe P>
TESSERA_STAGE void reflect_batch(Batch& batch, const ShadingContext& context, Recorder* recorder) {
  const P probe(recorder);
  const BrdfOptions terms = context.terms;
  const bool may_skip = terms.clamp_cosine && terms.clamp_backlight && !P::kRecords;
  const float specular_units = terms.lost_pi == LostPi::specular ? 1 / 3.14159265F : 1;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec3<F> L = load<F>(batch.to_light, i);
    const F cosine = dot(load<F>(batch.surface.N, i), L);
    if (may_skip && !any(cosine > 0.0F && max_component(load<F>(batch.irradiance, i)) > 0.0F)) continue;

    const ShadingPoint<F> point = load_point<F>(batch, i);
    const Incidence<F> light = incidence(point.N, point.V, L);
    probe.note("half-vector", light.H);
    probe.note("n-dot-l", cosine);
    probe.note("n-dot-h", dot(point.N, light.H));
    probe.note("v-dot-h", light.VoH);
    const Reflection<F> brdf = Model::evaluate(point, light, context, probe);

    const Vec3<F> irradiance = load<F>(batch.irradiance, i);
    const Vec3<F> diffuse = brdf.diffuse * irradiance * (terms.clamp_cosine ? light.NoL : cosine);
    const Vec3<F> specular =
        brdf.specular * irradiance * ((terms.clamp_backlight ? light.NoL : F(1.0F)) * specular_units);
    probe.note("diffuse", diffuse * point.base_color);
    probe.note("specular", specular);
    accumulate(batch.reflected.diffuse, i, diffuse);
    accumulate(batch.reflected.specular, i, specular);
  }
}

template <class Model, Lanes F, Probe P>
constexpr Shader make_shader() {
  return {prepare_batch<Model, F, P>, reflect_batch<Model, F, P>};
}

}  // namespace tessera::inline TESSERA_ISA
