#pragma once

#include <tessera/shading/microfacet.hpp>
#include <tessera/shading/srgb.hpp>
#include <tessera/shading/surface/normals.hpp>
#include <tessera/shading/surface/thin_film.hpp>
#include <tessera/shading/texture/sampling.hpp>

namespace tessera::inline TESSERA_ISA {

template <Lanes F>
F opacity_at(const Batch& batch, const MaterialConstants& material, int i) {
  const F opacity = mapped<F>(batch, material, Map::alpha, i, material.alpha);
  return batch.object.has_colors ? opacity * load<F>(batch.point.color.w, i) : opacity;
}

template <Lanes F, Probe P>
TESSERA_STAGE void find_base_colors(Batch& batch, const MaterialConstants& __restrict material, P probe) {
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    Vec3<F> color = mapped<F>(batch, material, Map::base_color, i, material.base_color);
    if (material.color_is_weighted) {
      const F alpha = mapped<F>(batch, material, Map::alpha, i, 1.0F);
      color = color * ((1.0F + kLeastColorWeight) / (alpha + kLeastColorWeight));
    }
    if (batch.object.has_colors) color = color * xyz(load<F>(batch.point.color, i));
    const F opacity = opacity_at<F>(batch, material, i);
    probe.note("base-color", color);
    probe.note("opacity", opacity);
    store(batch.surface.base_color, i, color);
    store(batch.surface.opacity, i, opacity);
  }
}

/// How much to add to alpha squared, so that the lobe spans all the normals within a pixel.
template <Lanes F>
F lobe_widening(const Batch& batch, const ShadingContext& context, int i) {
  F widening = curvature_widening(load<F>(batch.point.normal_change, i));
  if (has_map(context.material, Map::normal)) {
    const float scale = context.material.normal_scale * context.surface.normal_strength;
    widening += normal_map_variance(map_texel<F>(batch, Map::normal, i)) * (2.0F * scale * scale);
  }
  return widening;
}

template <Lanes F>
F roughness_at(const Batch& batch, const MaterialConstants& material, int i) {
  return saturate(material.workflow == Workflow::specular_glossiness
                      ? 1.0F - mapped<F>(batch, material, Map::glossiness, i, material.glossiness)
                      : mapped<F>(batch, material, Map::roughness, i, material.roughness));
}

template <Lanes F>
F occlusion_at(const Batch& batch, const MaterialConstants& material, int i) {
  return lerp<F>(1.0F, mapped<F>(batch, material, Map::occlusion, i, 1.0F), material.occlusion_strength);
}

template <Lanes F, Probe P>
TESSERA_STAGE void find_roughness(Batch& batch, const ShadingContext& __restrict context, P probe) {
  const MaterialConstants& material = context.material;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    F roughness = roughness_at<F>(batch, material, i);
    probe.note("roughness", roughness);
    if (context.surface.roughness_remap == RoughnessRemap::none) roughness = sqrt(roughness);
    if (context.surface.roughness_remap == RoughnessRemap::squared_twice) roughness = square(roughness);
    if (context.surface.specular_aa) {
      const F widening = lobe_widening<F>(batch, context, i);
      roughness = widen(roughness, widening);
      probe.note("lobe-widening", widening);
    }
    const F alpha = alpha_of(roughness);
    probe.note("alpha", alpha);
    store(batch.surface.roughness, i, roughness);
    store(batch.surface.alpha, i, alpha);
  }
}

/// What is reflected at once, and what is left for the diffuse colour.
template <Lanes F, Probe P>
TESSERA_STAGE void find_reflectance(Batch& batch, const ShadingContext& __restrict context, P probe) {
  const MaterialConstants& material = context.material;
  const bool varies = material.maps != 0 || batch.object.has_colors;
  Surface<F> point{};
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    if (i == 0 || varies) {
      const F strength = mapped<F>(batch, material, Map::specular, i, material.specular);
      const Vec3<F> tinted = mapped<F>(batch, material, Map::specular_color, i, material.dielectric_f0);
      const Vec3<F> dielectric_f0 = each(tinted, [&](F channel) { return min(channel, 1.0F) * strength; });
      const F metallic = saturate(mapped<F>(batch, material, Map::metallic, i, material.metallic));
      point.f0 = lerp(dielectric_f0, load<F>(batch.surface.base_color, i), metallic);
      if (context.surface.f0_space == ColorSpace::srgb)
        point.f0 = each(point.f0, [](F x) { return encode_srgb(saturate(x)); });
      point.f90 = lerp<F>(strength, 1.0F, metallic);
      point.dielectric_f0 = max_component(dielectric_f0);
      point.dielectric_f90 = strength;
      point.diffuse_weight = context.surface.metal_diffuse ? F(1.0F) : 1.0F - metallic;
      point.occlusion = occlusion_at<F>(batch, material, i);
      probe.note("metallic", metallic);
      probe.note("f0", point.f0);
      probe.note("occlusion", point.occlusion);
    }
    store(batch.surface.f0, i, point.f0);
    store(batch.surface.f90, i, point.f90);
    store(batch.surface.dielectric_f0, i, point.dielectric_f0);
    store(batch.surface.dielectric_f90, i, point.dielectric_f90);
    store(batch.surface.diffuse_weight, i, point.diffuse_weight);
    store(batch.surface.occlusion, i, point.occlusion);
  }
}

template <Lanes F, Probe P>
TESSERA_STAGE void find_grain(Batch& batch, const ShadingContext& __restrict context, P probe) {
  const MaterialConstants& material = context.material;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    Vec2<F> direction = broadcast<F>(material.anisotropy_direction);
    F strength = material.anisotropy;
    if (has_map(material, Map::anisotropy)) {
      const Vec3<F> texel = map_texel<F>(batch, Map::anisotropy, i);
      const Vec2<F> turn = {texel.x * 2.0F - 1.0F, texel.y * 2.0F - 1.0F};
      direction = {direction.x * turn.x - direction.y * turn.y, direction.y * turn.x + direction.x * turn.y};
      strength *= texel.z;
    }
    const Vec3<F> N = load<F>(batch.surface.N, i);
    const Vec3<F> along = tangent_basis<F>(batch.point, i, context.surface).to_world({direction.x, direction.y, 0.0F});
    const Vec3<F> across_normal = along - N * dot(along, N);
    const Vec3<F> grain = select(length_squared(across_normal) > 1e-12F, normalize(across_normal), perpendicular(N));
    probe.note("grain", grain);
    probe.note("anisotropy", strength);
    store(batch.surface.grain, i, grain);
    store(batch.surface.anisotropy, i, strength);
  }
}

/// Reads the textures, and finds the base colour and the opacity.
template <Lanes F, Probe P>
void sample_colors(Batch& batch, const ShadingContext& context, P probe) {
  const MaterialConstants& material = context.material;
  if (material.height_group != nullptr && context.surface.relief != Relief::bump) {
    apply_parallax<F>(batch, context, probe);
  }
  for (int g = 0; g < material.group_count; ++g) {
    sample_textures<F>(material.groups[g], material.groups[g].plane_count, batch, probe);
  }
  probe.stage("surface");
  find_base_colors<F>(batch, material, probe);
}

/// Fills the rest of the G-buffer.
template <Lanes F, Probe P>
void find_surface(Batch& batch, const ShadingContext& context, P probe) {
  find_normals<F>(batch, context, probe);
  if (context.shader.paint != nullptr) context.shader.paint(batch, context, probe.recorder());
  find_roughness<F>(batch, context, probe);
  find_reflectance<F>(batch, context, probe);
  if (context.material.anisotropy > 0) find_grain<F>(batch, context, probe);
  if (context.material.iridescence > 0) apply_thin_film<F>(batch, context, probe);
}

}  // namespace tessera::inline TESSERA_ISA
