#pragma once

// KHR_materials_clearcoat and KHR_materials_sheen. Each gathers its own light, then dims what lies beneath it.

#include <tessera/shading/light/indirect_light.hpp>
#include <tessera/shading/microfacet.hpp>
#include <tessera/shading/surface/tangent_space.hpp>

namespace tessera::inline TESSERA_ISA {

inline constexpr float kCoatF0 = 0.04F;

/// The light from all around, as a lobe about `direction` sees it.
template <Lanes F>
Vec3<F> surroundings(const Lighting& lighting, const Vec3<F>& direction, F roughness) {
  Vec3<F> radiance = broadcast<F>(lighting.ambient);
  if (lighting.has_hemisphere) radiance = radiance + hemisphere_radiance(lighting, direction);
  if (lighting.environment != nullptr) {
    radiance = radiance + prefiltered_radiance(*lighting.environment, direction, roughness);
  }
  return radiance;
}

template <Lanes F>
TESSERA_STAGE void start_coat(Batch& batch, const ShadingContext& __restrict context) {
  const MaterialConstants& material = context.material;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    Vec3<F> N = load<F>(batch.point.normal, i);
    if (has_map(material, Map::clearcoat_normal)) {
      const Vec3<F> texel = map_texel<F>(batch, Map::clearcoat_normal, i);
      N = tangent_basis<F>(batch.point, i, context.surface)
              .to_world(decode_normal(texel, material.clearcoat_normal_scale, context.surface));
    }
    F roughness = saturate(mapped<F>(batch, material, Map::clearcoat_roughness, i, material.clearcoat_roughness));
    if (context.surface.specular_aa)
      roughness = widen(roughness, curvature_widening(load<F>(batch.point.normal_change, i)));
    store(batch.layers.coat_normal, i, normalize(N) * load<F>(batch.point.side, i));
    store(batch.layers.coat, i, saturate(mapped<F>(batch, material, Map::clearcoat, i, material.clearcoat)));
    store(batch.layers.coat_roughness, i, roughness);
    store(batch.layers.coat_light, i, splat<F>(0.0F));
  }
}

template <Lanes F>
TESSERA_STAGE void light_coat(Batch& batch) {
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec3<F> N = load<F>(batch.layers.coat_normal, i);
    const Vec3<F> V = load<F>(batch.point.view, i);
    const Incidence<F> light = incidence(N, V, load<F>(batch.to_light, i));
    const F NoV = clamp(dot(N, V), kLeastNoV, 1.0F);
    const F alpha = alpha_of(load<F>(batch.layers.coat_roughness, i));
    const F brdf = ggx_distribution(N, light.H, alpha) * lerp<F>(kCoatF0, 1.0F, schlick_rise(light.VoH)) *
                   correlated_visibility(light.NoL, NoV, smith_extent(light.NoL, alpha), smith_extent(NoV, alpha));
    accumulate(batch.layers.coat_light, i, load<F>(batch.irradiance, i) * (brdf * light.NoL));
  }
}

/// The share of the light from all around that a full coat sends to the eye.
template <Lanes F>
F coat_albedo(const Batch& batch, const ShadingContext& context, int i) {
  const F NoV = clamp(dot(load<F>(batch.layers.coat_normal, i), load<F>(batch.point.view, i)), kLeastNoV, 1.0F);
  const Vec4<F> table = look_up_albedo(*context.coat_table, NoV, load<F>(batch.layers.coat_roughness, i));
  return kCoatF0 * table.x + table.y;
}

template <Lanes F, Probe P>
TESSERA_STAGE void apply_coat(Batch& batch, const ShadingContext& __restrict context, P probe) {
  probe.stage("clearcoat");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const Vec3<F> N = load<F>(batch.layers.coat_normal, i);
    const Vec3<F> V = load<F>(batch.point.view, i);
    const F roughness = load<F>(batch.layers.coat_roughness, i);
    const F coat = load<F>(batch.layers.coat, i);
    const F albedo = coat_albedo<F>(batch, context, i);
    const Vec3<F> around = surroundings(*context.lighting, lobe_direction(N, V, roughness), roughness);
    const Vec3<F> light =
        (load<F>(batch.layers.coat_light, i) + around * (albedo * load<F>(batch.surface.occlusion, i))) * coat;
    const F passing = 1.0F - coat * albedo;
    probe.note("clearcoat-normal", N);
    probe.note("clearcoat-albedo", coat * albedo);
    probe.note("clearcoat-light", light);
    store(batch.reflected.diffuse, i, load<F>(batch.reflected.diffuse, i) * passing);
    store(batch.reflected.specular, i, load<F>(batch.reflected.specular, i) * passing + light);
  }
}

/// The share of the emission that gets out through the coat. Light at vertices knows no angle here, and takes it head
/// on.
template <Lanes F>
F coat_transmittance(const Batch& batch, const MaterialConstants& material, bool has_angle, int i) {
  const F coat = saturate(mapped<F>(batch, material, Map::clearcoat, i, material.clearcoat));
  if (!has_angle) return 1.0F - coat * kCoatF0;
  const F NoV = saturate(abs(dot(load<F>(batch.layers.coat_normal, i), load<F>(batch.point.view, i))));
  return 1.0F - coat * lerp<F>(kCoatF0, 1.0F, schlick_rise(NoV));
}

template <Lanes F>
F sheen_lobe(F NoH, F NoL, F NoV, F roughness) {
  // Below this the fibres' rim is thinner than the albedo table can resolve.
  constexpr float kLeastSheenRoughness = 0.15F;
  return sheen_distribution(NoH, square(max(roughness, kLeastSheenRoughness))) * sheen_visibility(NoL, NoV);
}

template <Lanes F>
TESSERA_STAGE void start_sheen(Batch& batch, const MaterialConstants& __restrict material) {
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    store(batch.layers.sheen_color, i, mapped<F>(batch, material, Map::sheen_color, i, material.sheen_color));
    store(batch.layers.sheen_roughness, i,
          saturate(mapped<F>(batch, material, Map::sheen_roughness, i, material.sheen_roughness)));
    store(batch.layers.sheen_light, i, splat<F>(0.0F));
  }
}

template <Lanes F>
TESSERA_STAGE void light_sheen(Batch& batch) {
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const ShadingPoint<F> point = load_point<F>(batch, i);
    const Incidence<F> light = incidence(point.N, point.V, load<F>(batch.to_light, i));
    const F brdf = sheen_lobe(dot(point.N, light.H), light.NoL, point.NoV, load<F>(batch.layers.sheen_roughness, i));
    accumulate(batch.layers.sheen_light, i, load<F>(batch.irradiance, i) * (brdf * light.NoL));
  }
}

template <Lanes F>
F sheen_albedo(const Batch& batch, const ShadingContext& context, int i) {
  const F roughness = load<F>(batch.layers.sheen_roughness, i);
  return min(look_up_albedo(*context.sheen_table, load<F>(batch.surface.NoV, i), roughness).x, 1.0F);
}

template <Lanes F, Probe P>
TESSERA_STAGE void apply_sheen(Batch& batch, const ShadingContext& __restrict context, P probe) {
  probe.stage("sheen");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const ShadingPoint<F> point = load_point<F>(batch, i);
    const Vec3<F> color = load<F>(batch.layers.sheen_color, i);
    const F albedo = sheen_albedo<F>(batch, context, i);
    const Vec3<F> around = surroundings(*context.lighting, point.N, F(1.0F));
    const Vec3<F> light = (load<F>(batch.layers.sheen_light, i) + around * (albedo * point.occlusion)) * color;
    const F passing = saturate(1.0F - max_component(color) * albedo);
    probe.note("sheen-albedo", color * albedo);
    probe.note("sheen-light", light);
    store(batch.reflected.diffuse, i, load<F>(batch.reflected.diffuse, i) * passing);
    store(batch.reflected.specular, i, load<F>(batch.reflected.specular, i) * passing + light);
  }
}

}  // namespace tessera::inline TESSERA_ISA
