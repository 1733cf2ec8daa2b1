#pragma once

// A material as a path needs it: what it does with light from any one direction, and in which direction to look next.
// The first is the rasterizer's own BRDF and layers. The second only has to resemble it.

#include <tessera/shading/light/translucency.hpp>
#include <tessera/shading/light/transmission.hpp>
#include <tessera/shading/scatter/directions.hpp>

namespace tessera::inline TESSERA_ISA {

/// The chance that a path takes each way. They add up to 1.
template <class T>
struct Chances {
  T matte, glossy, coat, translucent, through;
};

/// What is the same for every direction at a batch's points.
struct LobeColumns {
  /// What to multiply each part of the light by, once the layers above it have had their share.
  Vec3<Column> diffuse, sheen, translucent, through;
  Column specular;
  Chances<Column> chances;
};

/// Interpolated and mapped normals can face away from the viewer, and no lobe can be sampled from there. So the viewer
/// is lifted to the horizon, where the BRDF takes it to be anyway.
template <Lanes F>
Vec3<F> lifted_view(const Vec3<F>& V, const Vec3<F>& N) {
  return normalize(V + N * max(kLeastNoV - dot(N, V), 0.0F));
}

/// Call after `start_lighting`.
template <Lanes F>
TESSERA_STAGE void weigh_lobes(Batch& batch, const ShadingContext& __restrict context, LobeColumns& lobes) {
  const MaterialConstants& material = context.material;
  // Any other lobe may be broader than GGX's, and the matte directions have to find the rest of it.
  const float caution = context.terms.multiscatter ? 0 : 0.25F;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    store(batch.point.view, i, lifted_view(load<F>(batch.point.view, i), load<F>(batch.surface.N, i)));
    const ShadingPoint<F> point = load_point<F>(batch, i);
    F coat = 0.0F;
    if (material.clearcoat > 0) coat = load<F>(batch.layers.coat, i) * coat_albedo<F>(batch, context, i);
    Vec3<F> sheen = splat<F>(0.0F);
    F sheen_share = 0.0F;
    if (material.has_sheen) {
      sheen = load<F>(batch.layers.sheen_color, i);
      sheen_share = saturate(max_component(sheen) * sheen_albedo<F>(batch, context, i));
    }
    const F passing = (1.0F - coat) * (1.0F - sheen_share);
    const F clear = transmission_at<F>(batch, material, i);
    const F translucency = translucency_at<F>(batch, material, i);
    const Vec3<F> entering = load<F>(batch.albedo.diffuse, i);
    const Vec3<F> diffuse = point.base_color * (passing * (1.0F - clear) * (1.0F - translucency));
    const Vec3<F> translucent =
        translucent_color<F>(batch, material, i) * entering * (passing * (1.0F - clear) * translucency);
    const Vec3<F> through = point.base_color * entering * (passing * clear);
    store(lobes.diffuse, i, diffuse);
    store(lobes.sheen, i, sheen * (1.0F - coat));
    store(lobes.translucent, i, translucent);
    store(lobes.through, i, through);
    store(lobes.specular, i, passing);

    const F glossy = max(max_component(load<F>(batch.albedo.specular, i)) * passing, 0.0F);
    const F broad = max_component(diffuse * entering + load<F>(batch.albedo.scattered, i) * passing);
    const F matte = max(broad + sheen_share + glossy * caution, 1e-6F);
    const F per_total = 1.0F / (matte + glossy + coat + max_component(translucent) + max_component(through));
    store(lobes.chances.matte, i, matte * per_total);
    store(lobes.chances.glossy, i, glossy * per_total);
    store(lobes.chances.coat, i, coat * per_total);
    store(lobes.chances.translucent, i, max_component(translucent) * per_total);
    store(lobes.chances.through, i, max_component(through) * per_total);
  }
}

/// The axes and the widths of a GGX lobe.
template <Lanes F>
struct GlossyLobe {
  TangentBasis<F> basis;
  Vec2<F> alpha;

  Vec3<F> facet(const Vec3<F>& V, const Vec2<F>& u) const {
    return basis.to_world(visible_normal(seen_from(V), alpha, u));
  }
  F density(const Vec3<F>& V, const Vec3<F>& L) const {
    return mirrored_density(seen_from(V), basis.from_world(L), alpha);
  }

 private:
  Vec3<F> seen_from(const Vec3<F>& V) const {
    const Vec3<F> local = basis.from_world(V);
    return {local.x, local.y, max(local.z, kLeastNoV)};
  }
};

template <Lanes F>
GlossyLobe<F> round_lobe(const Vec3<F>& N, F alpha) {
  return {basis_along(perpendicular(N), N), {alpha, alpha}};
}

template <Lanes F>
GlossyLobe<F> base_lobe(const ShadingPoint<F>& point, const MaterialConstants& material) {
  if (material.anisotropy == 0) return round_lobe(point.N, point.alpha);
  return {basis_along(point.grain, point.N), anisotropic_alpha(point)};
}

template <Lanes F>
GlossyLobe<F> coat_lobe(const Batch& batch, int i) {
  return round_lobe(load<F>(batch.layers.coat_normal, i), alpha_of(load<F>(batch.layers.coat_roughness, i)));
}

/// What the points do with light from `Batch::to_light`.
struct Response {
  Vec3<Column> value;  ///< The BRDF times the cosine.
  Column density;      ///< Of that direction among those that `choose_directions` gives, if it reflects.
};

template <Lanes F>
TESSERA_STAGE void respond(Batch& batch, const ShadingContext& __restrict context, const LobeColumns& lobes,
                           Response& response) {
  const MaterialConstants& material = context.material;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    store(batch.irradiance, i, splat<F>(1.0F));
    store(batch.reflected.diffuse, i, splat<F>(0.0F));
    store(batch.reflected.specular, i, splat<F>(0.0F));
    if (material.clearcoat > 0) store(batch.layers.coat_light, i, splat<F>(0.0F));
    if (material.has_sheen) store(batch.layers.sheen_light, i, splat<F>(0.0F));
  }
  context.shader.reflect(batch, context, nullptr);
  if (material.clearcoat > 0) light_coat<F>(batch);
  if (material.has_sheen) light_sheen<F>(batch);

  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const ShadingPoint<F> point = load_point<F>(batch, i);
    const Vec3<F> L = load<F>(batch.to_light, i);
    const F front = max(dot(point.N, L), 0.0F) * kInversePi;
    const F back = max(-dot(point.N, L), 0.0F) * kInversePi;
    Vec3<F> value = load<F>(batch.reflected.diffuse, i) * load<F>(lobes.diffuse, i) +
                    load<F>(batch.reflected.specular, i) * load<F>(lobes.specular, i) +
                    load<F>(lobes.translucent, i) * back;
    F density = load<F>(lobes.chances.matte, i) * front + load<F>(lobes.chances.translucent, i) * back +
                load<F>(lobes.chances.glossy, i) * base_lobe(point, material).density(point.V, L);
    if (material.has_sheen) value = value + load<F>(batch.layers.sheen_light, i) * load<F>(lobes.sheen, i);
    if (material.clearcoat > 0) {
      value = value + load<F>(batch.layers.coat_light, i) * load<F>(batch.layers.coat, i);
      density += load<F>(lobes.chances.coat, i) * coat_lobe<F>(batch, i).density(point.V, L);
    }
    store(response.value, i, each(value, [](F channel) { return max(channel, 0.0F); }));
    store(response.density, i, density);
  }
}

/// The lobe that a path takes. `rebound` is a reflection on the inside of a volume.
enum Way : std::int32_t { kMatte, kGlossy, kTranslucent, kThrough, kRebound };

/// What goes into the choice of a path's next direction, and which way it took.
struct Choices {
  Vec2<Column> point;  ///< Places the direction in its lobe.
  Column dice;         ///< Chooses the lobe.
  Column ior;
  alignas(64) std::int32_t way[kBatchSize];
};

inline bool is_volume(const MaterialConstants& material) { return material.transmission > 0 && material.thickness > 0; }

/// A thin wall lets light go straight on, as blurred as it is rough. A volume bends it on the way in and on the way
/// out.
template <Lanes F>
void choose_ways_through(Batch& batch, const MaterialConstants& material, Choices& choices, int i) {
  const ShadingPoint<F> point = load_point<F>(batch, i);
  const Vec2<F> u = load<F>(choices.point, i);
  Int<F> way = load<F>(choices.way + i);
  Vec3<F> L;
  if (is_volume(material)) {
    const Mask<F> is_inside = point.side < 0.0F;
    const F ior = load<F>(choices.ior, i);
    const Vec3<F> H = round_lobe(point.N, point.alpha).facet(point.V, u);
    const Refraction<F> bent = refract(point.V, H, select(is_inside, ior, 1.0F / ior));
    const Mask<F> rebounds = is_inside && load<F>(choices.dice, i) < bent.reflectance;
    way = select(is_inside, select(rebounds, Int<F>(std::int32_t{kRebound}), Int<F>(std::int32_t{kThrough})), way);
    L = select(rebounds, mirror_direction(point.V, H), bent.direction);
  } else {
    const F alpha = alpha_of(transmission_roughness(point.roughness, material.ior));
    L = mirror_direction(point.V, round_lobe(point.N, alpha).facet(point.V, u));
    L = L - point.N * (dot(point.N, L) + abs(dot(point.N, L)));
  }
  store(batch.to_light, i, select(way >= std::int32_t{kThrough}, normalize(L), load<F>(batch.to_light, i)));
  store(choices.way + i, way);
}

/// Fills `Batch::to_light` and `Choices::way`.
template <Lanes F>
TESSERA_STAGE void choose_directions(Batch& batch, const MaterialConstants& __restrict material,
                                     const LobeColumns& lobes, Choices& choices) {
  const auto way = [](Way which) { return Int<F>(std::int32_t{which}); };
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const ShadingPoint<F> point = load_point<F>(batch, i);
    const Vec2<F> u = load<F>(choices.point, i);
    const F dice = load<F>(choices.dice, i);
    const F through = load<F>(lobes.chances.through, i);
    const F translucent = through + load<F>(lobes.chances.translucent, i);
    const F coat = translucent + load<F>(lobes.chances.coat, i);
    const F glossy = coat + load<F>(lobes.chances.glossy, i);

    const GlossyLobe<F> lobe = base_lobe(point, material);
    const Vec3<F> matte = lobe.basis.to_world(cosine_direction(u));
    Vec3<F> H = lobe.facet(point.V, u);
    if (material.clearcoat > 0) H = select(dice < coat, coat_lobe<F>(batch, i).facet(point.V, u), H);
    const Vec3<F> L = select(dice < translucent, -matte, select(dice < glossy, mirror_direction(point.V, H), matte));
    store(batch.to_light, i, normalize(L));
    store(choices.way + i, select(dice < translucent, select(dice < through, way(kThrough), way(kTranslucent)),
                                  select(dice < glossy, way(kGlossy), way(kMatte))));
    if (material.transmission > 0) choose_ways_through<F>(batch, material, choices, i);
  }
}

}  // namespace tessera::inline TESSERA_ISA
