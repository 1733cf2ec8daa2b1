#pragma once

// KHR_materials_transmission and KHR_materials_volume: light from behind takes the place of diffuse light.

#include <tessera/shading/light/layers.hpp>

namespace tessera::inline TESSERA_ISA {

/// The view ray inside the material, by Snell's law.
template <Lanes F>
Vec3<F> refracted(const ShadingPoint<F>& point, float ior) {
  const float eta = 1 / max(ior, 1.0F);
  const F cosine_inside = sqrt(saturate(1.0F - (eta * eta) * (1.0F - square(point.NoV))));
  return point.N * (point.NoV * eta - cosine_inside) - point.V * eta;
}

/// A surface bends light less the nearer its index is to that of air, and so blurs it less.
template <Lanes F>
F transmission_roughness(F roughness, float ior) {
  return roughness * saturate(2 * ior - 2);
}

template <Lanes F>
F transmission_at(const Batch& batch, const MaterialConstants& material, int i) {
  return saturate(mapped<F>(batch, material, Map::transmission, i, material.transmission));
}

/// In scene units.
template <Lanes F>
F thickness_at(const Batch& batch, const MaterialConstants& material, int i) {
  return mapped<F>(batch, material, Map::thickness, i, material.thickness * batch.object.scale);
}

/// Beer's law: each step through the volume takes the same share of what is left.
template <Lanes F>
Vec3<F> surviving_share(const MaterialConstants& material, F path) {
  return each(broadcast<F>(material.absorption), [&](F rate) { return exp2(-rate * path); });
}

/// The picture behind the glass, where the view ray leaves it after `path`.
template <Lanes F>
Vec3<F> light_behind(const Batch& batch, const ShadingContext& context, float ior, F path, int i) {
  const Lighting& lighting = *context.lighting;
  const ShadingPoint<F> point = load_point<F>(batch, i);
  const Vec3<F> inside = refracted(point, ior);
  const Vec4<F> exit = transform_point(lighting.clip_from_position, load<F>(batch.point.position, i) + inside * path);
  const F per_width = 0.5F / max(exit.w, kTiny);
  const Vec2<F> uv = {saturate(0.5F + exit.x * per_width), saturate(0.5F - exit.y * per_width)};

  const F roughness = transmission_roughness(point.roughness, context.material.ior);
  const F level = roughness * to_float(lighting.behind.last_level);
  const Vec4<F> seen = sample_between_levels(lighting.behind, level, uv);
  // Where the picture is transparent, the light that surrounds the scene shows through. That is judged from close by:
  // the widest blurs span the whole picture, and would let it shine through a wall.
  const F covered = saturate(sample_between_levels(lighting.behind, level * 0.5F, uv).w);
  const Vec3<F> onwards = select(path > 0.0F, inside, -point.V);
  return xyz(seen) * (covered / max(seen.w, 1e-6F)) + surroundings(lighting, onwards, roughness) * (1.0F - covered);
}

/// KHR_materials_dispersion: red and blue each take their own way. Green's is already in `behind`.
template <Lanes F>
[[gnu::noinline]] void disperse(const Batch& batch, const ShadingContext& context, F path, int i, Vec3<F>& behind) {
  const MaterialConstants& material = context.material;
  behind.x = light_behind(batch, context, material.ior - material.dispersion, path, i).x;
  behind.z = light_behind(batch, context, material.ior + material.dispersion, path, i).z;
}

template <Lanes F, Probe P>
TESSERA_STAGE void apply_transmission(Batch& batch, const ShadingContext& __restrict context, P probe) {
  const MaterialConstants& material = context.material;
  probe.stage("transmission");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const F share = transmission_at<F>(batch, material, i);
    probe.note("transmission", share);
    // Without that picture, rays will bring the light from behind.
    Vec3<F> transmitted = splat<F>(0.0F);
    if (context.lighting->behind.texels != nullptr) {
      const F path = thickness_at<F>(batch, material, i);
      Vec3<F> behind = light_behind(batch, context, material.ior, path, i);
      if (material.dispersion > 0) {
        probe.note("dispersed-iors",
                   Float3{material.ior - material.dispersion, material.ior, material.ior + material.dispersion});
        disperse(batch, context, path, i, behind);
      }
      const Vec3<F> surviving = surviving_share(material, path);
      transmitted = behind * surviving * load<F>(batch.albedo.diffuse, i);
      probe.note("behind", behind);
      probe.note("transmittance", surviving);
    }
    store(batch.reflected.diffuse, i, lerp(load<F>(batch.reflected.diffuse, i), transmitted, share));
  }
}

}  // namespace tessera::inline TESSERA_ISA
