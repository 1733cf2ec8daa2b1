#pragma once

// KHR_materials_diffuse_transmission: part of the diffuse light leaves on the far side, as from a leaf or a lampshade.

#include <tessera/shading/light/punctual_lights.hpp>
#include <tessera/shading/light/transmission.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
F translucency_at(const Batch& batch, const MaterialConstants& material, int i) {
  return saturate(mapped<F>(batch, material, Map::diffuse_transmission, i, material.diffuse_transmission));
}

template <Lanes F>
Vec3<F> translucent_color(const Batch& batch, const MaterialConstants& material, int i) {
  const Vec3<F> color =
      mapped<F>(batch, material, Map::diffuse_transmission_color, i, material.diffuse_transmission_color);
  return material.thickness > 0 ? color * surviving_share(material, thickness_at<F>(batch, material, i)) : color;
}

/// What a white matte surface on the far side would send out.
template <Lanes F>
void gather_back_light(Batch& batch, const ShadingContext& context, Vec3<Column>& light) {
  const Lighting& lighting = *context.lighting;
  const auto turn_round = [&] {
    for (int i = 0; i < batch.count; i += kLanes<F>) store(batch.point.side, i, -load<F>(batch.point.side, i));
  };
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    store(light, i,
          surroundings(lighting, -load<F>(batch.surface.N, i), F(1.0F)) * load<F>(batch.surface.occlusion, i));
  }
  // The shadow lookup must start from that side too.
  turn_round();
  for_each_light_in_reach<F>(batch, lighting, [&](int index) {
    if (!find_incoming_light<F>(batch, lighting.lights[index], context.terms, NoProbe())) return;
    for (int i = 0; i < batch.count; i += kLanes<F>) {
      const F cosine = saturate(-dot(load<F>(batch.surface.N, i), load<F>(batch.to_light, i)));
      accumulate(light, i, load<F>(batch.irradiance, i) * (cosine * kInversePi));
    }
  });
  turn_round();
}

/// The light from behind has its own colour and not the base colour, so it joins the specular light.
template <Lanes F, Probe P>
[[gnu::noinline]] void apply_translucency(Batch& batch, const ShadingContext& context, P probe) {
  const MaterialConstants& material = context.material;
  Vec3<Column> back_light;
  gather_back_light<F>(batch, context, back_light);
  probe.stage("diffuse-transmission");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const F share = translucency_at<F>(batch, material, i);
    const Vec3<F> light = load<F>(back_light, i) * translucent_color<F>(batch, material, i) *
                          load<F>(batch.albedo.diffuse, i) * (share * (1.0F - transmission_at<F>(batch, material, i)));
    probe.note("diffuse-transmission", share);
    probe.note("translucent-light", light);
    store(batch.reflected.diffuse, i, load<F>(batch.reflected.diffuse, i) * (1.0F - share));
    accumulate(batch.reflected.specular, i, light);
  }
}

}  // namespace tessera::inline TESSERA_ISA
