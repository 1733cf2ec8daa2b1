#pragma once

#include <tessera/core/probe.hpp>
#include <tessera/shading/inputs/batch.hpp>
#include <tessera/shading/texture/float_lookup.hpp>

namespace tessera::inline TESSERA_ISA {

/// A surface point as the eye sees it.
template <Lanes F>
struct ShadingPoint : Surface<F> {
  Vec3<F> V;
  EnergyTerms<F> energy;
  /// Internal, for a user's BRDF that takes tangents. As in PointColumns.
  Vec4<F> tangent;
  F side;
};

/// The light's side of a BRDF's arguments.
template <Lanes F>
struct Incidence {
  Vec3<F> L;
  Vec3<F> H;  ///< Halfway between L and V: the normal of the microfacets that mirror one into the other.
  F NoL;      ///< Within [0, 1].
  F VoH;
  Vec2<F> table;  ///< With multiple scattering: x and y of the albedo table, at NoL.
  F NoH;          ///< Within [0, 1].
};

template <Lanes F>
Incidence<F> incidence(const Vec3<F>& N, const Vec3<F>& V, const Vec3<F>& L) {
  const Vec3<F> H = normalize(L + V);
  return {L, H, saturate(dot(N, L)), saturate(dot(V, H)), {}, saturate(dot(N, H))};
}

/// Internal. As in KHR_materials_anisotropy: a lobe widens along the grain, and keeps its width across it.
template <Lanes F>
Vec2<F> anisotropic_alpha(const Surface<F>& point) {
  return {lerp<F>(point.alpha, 1.0F, square(point.anisotropy)), point.alpha};
}

template <Lanes F>
ShadingPoint<F> load_point(const Batch& batch, int i) {
  const EnergyTerms<Column>& energy = batch.energy;
  return {load<F>(batch.surface, i),
          load<F>(batch.point.view, i),
          {load<F>(energy.scattered, i), load<F>(energy.diffuse, i), load<F>(energy.dielectric_scattered, i)},
          load<F>(batch.point.tangent, i),
          load<F>(batch.point.side, i)};
}

// A BRDF is a struct with two static templates over the lane type and the probe:
//   Reflection<F> evaluate(const ShadingPoint<F>&, const Incidence<F>&, const ShadingContext&, P probe)
//   Albedo<F> albedo(ShadingPoint<F>&, const Vec4<F>& table, const ShadingContext&, P probe)
// `table` is the albedo table's entry at NoV, if the BRDF has one. `albedo` may also fill the point's `energy`.

template <Lanes F>
TESSERA_STAGE void look_up_albedos(const AlbedoTable& table, const Column& cosines, const Column& roughness, int count,
                                   Vec4<Column>& entries) {
  GridPlaces places;
  for (int i = 0; i < count; i += kLanes<F>) {
    places.set(i, place_in_albedo_table(saturate(load<F>(cosines, i)), load<F>(roughness, i)));
  }
  for (int i = 0; i < count; i += kLanes<F>) store(entries, i, places.read<F>(table.entries, i));
}

template <class Model, Lanes F, Probe P>
TESSERA_STAGE void prepare_batch(Batch& batch, const ShadingContext& __restrict context, Recorder* recorder) {
  const P probe(recorder);
  if (context.albedo_table != nullptr) {
    look_up_albedos<F>(*context.albedo_table, batch.surface.NoV, batch.surface.roughness, batch.count, batch.table);
  }
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    ShadingPoint<F> point = load_point<F>(batch, i);
    const Albedo<F> albedo = Model::albedo(point, load<F>(batch.table, i), context, probe);
    probe.note("diffuse-albedo", albedo.diffuse * point.base_color);
    probe.note("specular-albedo", albedo.specular);
    probe.note("multiscatter-albedo", albedo.scattered);
    store(batch.albedo.diffuse, i, albedo.diffuse);
    store(batch.albedo.specular, i, albedo.specular);
    store(batch.albedo.scattered, i, albedo.scattered);
    if (!context.terms.multiscatter) continue;
    store(batch.energy.scattered, i, point.energy.scattered);
    store(batch.energy.diffuse, i, point.energy.diffuse);
    store(batch.energy.dielectric_scattered, i, point.energy.dielectric_scattered);
  }
}

/// The angles at which the current light meets a batch.
struct LightAngles {
  Column cosine;  ///< N.L, unclamped.
  Vec3<Column> H;
  /// The first point of each register that the light reaches. The others would add exactly zero.
  int lit[kBatchSize];
  int lit_count;
};

template <Lanes F>
TESSERA_STAGE void find_light_angles(Batch& batch, const ShadingContext& __restrict context, bool may_skip,
                                     LightAngles& angles) {
  int lit_count = 0;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const F cosine = dot(load<F>(batch.surface.N, i), load<F>(batch.to_light, i));
    store(angles.cosine, i, cosine);
    angles.lit[lit_count] = i;
    lit_count += int{any(min(cosine, max_component(load<F>(batch.irradiance, i))) > 0.0F)} | int{!may_skip};
  }
  angles.lit_count = lit_count;
  for (int n = 0; n < lit_count; ++n) {
    const int i = angles.lit[n];
    store(angles.H, i, normalize(load<F>(batch.to_light, i) + load<F>(batch.point.view, i)));
  }
  if (context.terms.multiscatter && lit_count > 0) {
    look_up_albedos<F>(*context.albedo_table, angles.cosine, batch.surface.roughness, batch.count, batch.table);
  }
}

/// One term of the rendering equation's sum: BRDF times irradiance times N.L.
template <class Model, Lanes F, Probe P>
void add_reflection(Batch& batch, const LightAngles& angles, const ShadingContext& context, P probe) {
  const BrdfOptions& terms = context.terms;
  const float specular_units = terms.lost_pi == LostPi::specular ? 1 / 3.14159265F : 1;

  for (int n = 0; n < angles.lit_count; ++n) {
    const int i = angles.lit[n];
    const ShadingPoint<F> point = load_point<F>(batch, i);
    const F cosine = load<F>(angles.cosine, i);
    const Vec3<F> H = load<F>(angles.H, i);
    const Incidence<F> light = {
        load<F>(batch.to_light, i), H, saturate(cosine), saturate(dot(point.V, H)), xy(load<F>(batch.table, i)),
        saturate(dot(point.N, H))};
    probe.note("half-vector", light.H);
    probe.note("n-dot-l", cosine);
    probe.note("n-dot-h", dot(point.N, light.H));
    probe.note("v-dot-h", light.VoH);
    const Reflection<F> brdf = Model::evaluate(point, light, context, probe);

    const Vec3<F> irradiance = load<F>(batch.irradiance, i);
    const Vec3<F> diffuse = brdf.diffuse * (irradiance * (terms.clamp_cosine ? light.NoL : cosine));
    const Vec3<F> specular =
        brdf.specular * (irradiance * ((terms.clamp_backlight ? light.NoL : F(1.0F)) * specular_units));
    probe.note("diffuse", diffuse * point.base_color);
    probe.note("specular", specular);
    accumulate(batch.reflected.diffuse, i, diffuse);
    accumulate(batch.reflected.specular, i, specular);
  }
}

template <class Model, Lanes F, Probe P>
TESSERA_STAGE void reflect_batch(Batch& batch, const ShadingContext& __restrict context, Recorder* recorder) {
  const P probe(recorder);
  LightAngles angles;
  find_light_angles<F>(batch, context, context.terms.clamp_cosine && context.terms.clamp_backlight && !P::kRecords,
                       angles);
  if (kLanes<F> == 1 || !context.has_usual_terms) return add_reflection<Model, F>(batch, angles, context, probe);

  // The same loop again, but with options that the compiler can see, so that the variants take no registers.
  ShadingContext usual = context;
  usual.material.anisotropy = 0;
  usual.terms = {.multiscatter = context.terms.multiscatter};
  add_reflection<Model, F>(batch, angles, usual, probe);
}

template <class Model, Lanes F, Probe P>
constexpr Shader make_shader() {
  return {prepare_batch<Model, F, P>, reflect_batch<Model, F, P>, nullptr};
}

}  // namespace tessera::inline TESSERA_ISA
