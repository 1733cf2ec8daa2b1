#pragma once

#include <tessera/shading/light/indirect_light.hpp>
#include <tessera/shading/light/layers.hpp>
#include <tessera/shading/light/punctual_lights.hpp>
#include <tessera/shading/light/reference_light.hpp>
#include <tessera/shading/light/translucency.hpp>
#include <tessera/shading/light/transmission.hpp>
#include <tessera/shading/surface/relief.hpp>

namespace tessera::inline TESSERA_ISA {

/// The classic constant term. It is where the sum starts.
template <Lanes F, Probe P>
TESSERA_STAGE void start_with_ambient(Batch& batch, const Float3 ambient, P probe) {
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec3<F> diffuse = broadcast<F>(ambient) * load<F>(batch.surface.occlusion, i);
    probe.note("ambient", diffuse * load<F>(batch.surface.base_color, i));
    store(batch.reflected.diffuse, i, diffuse);
    store(batch.reflected.specular, i, splat<F>(0.0F));
  }
}

/// Works out what is the same for every light.
template <Lanes F, Probe P>
void start_lighting(Batch& batch, const ShadingContext& context, P probe) {
  if (context.shader.prepare != nullptr) {
    probe.stage("albedo");
    context.shader.prepare(batch, context, probe.recorder());
  }
  if (context.material.clearcoat > 0) start_coat<F>(batch, context);
  if (context.material.has_sheen) start_sheen<F>(batch, context.material);
}

/// Fills `Batch::reflected` from the G-buffer and every source of light.
template <Lanes F, Probe P>
void gather_light(Batch& batch, const ShadingContext& context, P probe) {
  const MaterialConstants& material = context.material;
  const Lighting& lighting = *context.lighting;

  probe.stage("ambient");
  start_with_ambient<F>(batch, lighting.ambient, probe);
  start_lighting<F>(batch, context, probe);

  for_each_light_in_reach<F>(batch, lighting, [&](int index) {
    probe.stage("light", index);
    if (!find_incoming_light<F>(batch, lighting.lights[index], context.terms, probe) && !P::kRecords) return;
    if (material.height_group != nullptr && context.surface.relief == Relief::relief_mapping)
      shadow_relief<F>(batch, context, probe);
    context.shader.reflect(batch, context, probe.recorder());
    if (material.clearcoat > 0) light_coat<F>(batch);
    if (material.has_sheen) light_sheen<F>(batch);
  });

  if (lighting.environment != nullptr) {
    probe.stage("environment");
    if (context.terms.environment_method == EnvironmentMethod::split_sum) {
      add_environment<F>(batch, context, probe);
    } else {
      integrate_environment<F>(batch, context);
    }
  }
  if (lighting.has_hemisphere) {
    probe.stage("hemisphere");
    add_hemisphere<F>(batch, context, probe);
  }
  if (has_map(material, Map::lightmap)) add_lightmap<F>(batch, probe);

  if (material.diffuse_transmission > 0) apply_translucency<F>(batch, context, probe);
  if (material.transmission > 0) apply_transmission<F>(batch, context, probe);
  if (material.has_sheen) apply_sheen<F>(batch, context, probe);
  if (material.clearcoat > 0) apply_coat<F>(batch, context, probe);
}

/// Fills `Batch::radiance`: the base colour tints the diffuse light, and the highlights and the emission add to it.
/// `lit_here` says that `gather_light` has run on this batch, and `is_traced` that paths have too.
template <Lanes F, Probe P>
TESSERA_STAGE void sum_radiance(Batch& batch, const ShadingContext& __restrict context, bool lit_here, bool is_traced,
                                P probe) {
  // Sums over samples, jitters and the taps of a blur must stay finite.
  constexpr float kMostRadiance = 1e34F;
  const MaterialConstants& material = context.material;
  const bool is_lit = context.brdf != Brdf::unlit;
  const Float3 emissive = material.emissive;
  probe.stage("radiance");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    Vec3<F> radiance = load<F>(batch.surface.base_color, i);
    if (is_lit) {
      const Vec3<F> diffuse = radiance * load<F>(batch.reflected.diffuse, i);
      const Vec3<F> specular = load<F>(batch.reflected.specular, i);
      probe.note("total-diffuse", diffuse);
      probe.note("total-specular", specular);
      radiance = diffuse + specular;
      if (is_traced) radiance = radiance + load<F>(batch.traced, i);
    }
    Vec3<F> emission = mapped<F>(batch, material, Map::emissive, i, emissive);
    if (material.clearcoat > 0) emission = emission * coat_transmittance<F>(batch, material, lit_here, i);
    radiance = each(radiance + emission, [](F channel) { return min(F(kMostRadiance), channel); });
    probe.note("emission", emission);
    probe.note("radiance", radiance);
    store(batch.radiance, i, radiance);
  }
}

}  // namespace tessera::inline TESSERA_ISA
