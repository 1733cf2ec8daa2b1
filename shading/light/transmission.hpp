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

template <Lanes F, Probe P>
TESSERA_STAGE void apply_transmission(Batch& batch, const ShadingContext& __restrict context, P probe) {
  const MaterialConstants& material = context.material;
  const Lighting& lighting = *context.lighting;
  probe.stage("transmission");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const ShadingPoint<F> point = load_point<F>(batch, i);
    const F share = saturate(mapped<F>(batch, material, Map::transmission, i, material.transmission));
    const F path = mapped<F>(batch, material, Map::thickness, i, material.thickness * batch.object.scale);
    const Vec3<F> inside = refracted(point, material.ior);
    const Vec4<F> exit = transform_point(lighting.clip_from_position, load<F>(batch.point.position, i) + inside * path);
    const F per_width = 0.5F / max(exit.w, kTiny);
    const Vec2<F> uv = {saturate(0.5F + exit.x * per_width), saturate(0.5F - exit.y * per_width)};

    const F roughness = transmission_roughness(point.roughness, material.ior);
    const F level = roughness * to_float(lighting.behind.last_level);
    const Vec4<F> seen = sample_between_levels(lighting.behind, level, uv);
    // Where the picture is transparent, the light that surrounds the scene shows through. That is judged from close by:
    // the widest blurs span the whole picture, and would let it shine through a wall.
    const F covered = saturate(sample_between_levels(lighting.behind, level * 0.5F, uv).w);
    const Vec3<F> onwards = select(path > 0.0F, inside, -point.V);
    const Vec3<F> behind =
        xyz(seen) * (covered / max(seen.w, 1e-6F)) + surroundings(lighting, onwards, roughness) * (1.0F - covered);
    const Vec3<F> surviving = each(broadcast<F>(material.absorption), [&](F rate) { return exp2(-rate * path); });
    const Vec3<F> transmitted = behind * surviving * load<F>(batch.albedo.diffuse, i);

    probe.note("transmission", share);
    probe.note("behind", behind);
    probe.note("transmittance", surviving);
    store(batch.reflected.diffuse, i, lerp(load<F>(batch.reflected.diffuse, i), transmitted, share));
  }
}

}  // namespace tessera::inline TESSERA_ISA
