#pragma once

#include <tessera/shading/inputs/context.hpp>
#include <tessera/shading/surface/tangent_space.hpp>
#include <tessera/shading/texture/filtering.hpp>

namespace tessera::inline TESSERA_ISA {

/// Reads the height map near one point, at that point's mip level.
template <Lanes F>
class HeightField {
 public:
  HeightField(const MaterialConstants& material, const UvPoint<F>& point) : group_(*material.height_group) {
    width_squared_ = pixel_width_squared(transform_uv(point, group_), group_);
  }

  /// From 0 at the surface to 1 at the bottom.
  [[gnu::noinline]] F depth_at(const Vec2<F>& uv) {
    const Vec2<F> texture_uv = transform_uv<F>({uv, uv, uv}, group_).uv;
    place_lookup(group_, texture_uv, level_of_detail(width_squared_), footprints_, 0, NoProbe());
    return 1.0F - trilinear<F>(texels_for(group_.planes[0], footprints_, kLanes<F>), footprints_, 0, NoProbe()).x;
  }

  /// The change of depth with u and v, by central differences over a texel or a pixel, whichever is larger.
  Vec2<F> slope_at(const Vec2<F>& uv) {
    const auto along = [&](const Vec2<F>& axis) {
      const F texels_per_unit = sqrt(texels_squared(transform_uv<F>({axis, axis, axis}, group_).ddx, group_));
      const F step = sqrt(max(width_squared_, 1.0F)) / max(texels_per_unit, 1e-6F);
      return (depth_at(uv + axis * step) - depth_at(uv - axis * step)) / (2.0F * step);
    };
    return {along({1.0F, 0.0F}), along({0.0F, 1.0F})};
  }

 private:
  const TextureGroup& group_;
  F width_squared_;
  Footprints footprints_;
};

/// Parallax occlusion mapping (Tatarchuk 2006): steps down the ray until it is below the surface, then interpolates.
template <Lanes F>
F march_to_surface(HeightField<F>& field, const Vec2<F>& uv, const Vec2<F>& shift_at_bottom) {
  constexpr int kSteps = 32;
  F hit = 1.0F;
  F clearance = field.depth_at(uv);
  Mask<F> above = hit > 0.0F;
  for (int step = 1; step <= kSteps && any(above); ++step) {
    const float depth = to_float(step) / kSteps;
    const F next_clearance = field.depth_at(uv + shift_at_bottom * depth) - depth;
    const Mask<F> crosses = above && next_clearance <= 0.0F;
    hit = select(crosses, depth + next_clearance / max(clearance - next_clearance, kTiny) * (1.0F / kSteps), hit);
    above = above && !crosses;
    clearance = next_clearance;
  }
  return hit;
}

/// Relief mapping (Policarpo, Oliveira and Comba 2005): a few long steps, and then a binary search of the last one.
template <Lanes F>
F search_for_surface(HeightField<F>& field, const Vec2<F>& uv, const Vec2<F>& shift_at_bottom) {
  constexpr int kSteps = 16;
  constexpr int kHalvings = 6;
  const auto is_below = [&](F depth) { return field.depth_at(uv + shift_at_bottom * depth) <= depth; };
  F below = 1.0F;
  for (int step = 1; step < kSteps && any(below == 1.0F); ++step) {
    const F depth = to_float(step) / kSteps;
    below = select(is_below(depth), min(below, depth), below);
  }
  float gap = 1.0F / kSteps;
  for (int halving = 0; halving < kHalvings; ++halving) {
    gap *= 0.5F;
    below = select(is_below(below - gap), below - gap, below);
  }
  return below - 0.5F * gap;
}

/// How far the texture coordinates move while a ray from `direction`, in tangent space, sinks to the map's bottom.
template <Lanes F>
Vec2<F> shift_from(const Vec3<F>& direction, F stretch, const MaterialConstants& material) {
  // The bitangent points towards smaller v.
  return Vec2<F>{-direction.x, direction.y} * (stretch * material.height_scale);
}

template <Lanes F>
F stretch_of(const Vec3<F>& direction) {
  return 1.0F / max(abs(direction.z), 0.05F);
}

/// Dims the current light where the height field hides it: a second ray climbs from the point towards the light. The
/// deeper it runs through the field, the darker the shadow, which softens its edge.
template <Lanes F, Probe P>
[[gnu::noinline]] void shadow_relief(Batch& batch, const ShadingContext& context, P probe) {
  constexpr int kSteps = 16;
  constexpr float kDepthOfFullShadow = 1.0F / 16;
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const UvPoint<F> point = load<F>(batch.point.uv[context.material.height_group->uv_slot], i);
    HeightField<F> field(context.material, point);
    const Vec3<F> L = tangent_basis<F>(batch.point, i, context.surface).from_world(load<F>(batch.to_light, i));
    const F start = field.depth_at(point.uv);
    const Vec2<F> shift = shift_from(L, stretch_of(L), context.material);
    F buried = 0.0F;
    for (int step = 1; step < kSteps; ++step) {
      const F climb = start * (to_float(step) / kSteps);
      buried = max(buried, start - climb - field.depth_at(point.uv - shift * climb));
    }
    const F lit = saturate(1.0F - buried * (1 / kDepthOfFullShadow));
    probe.note("relief-shadow", lit);
    store(batch.irradiance, i, load<F>(batch.irradiance, i) * lit);
  }
}

/// Moves the texture coordinates to where the view ray meets the height field.
template <Lanes F, Probe P>
TESSERA_STAGE void apply_parallax(Batch& batch, const ShadingContext& __restrict context, P probe) {
  const Relief relief = context.surface.relief;
  UvPoint<Column>& columns = batch.point.uv[context.material.height_group->uv_slot];
  probe.stage("parallax");
  for (int i = 0; i < batch.count; i += kLanes<F>) {
    const UvPoint<F> point = load<F>(columns, i);
    HeightField<F> field(context.material, point);
    const Vec3<F> V = tangent_basis<F>(batch.point, i, context.surface).from_world(load<F>(batch.point.view, i));
    // Offset limiting (Welsh 2004) leaves out the division, which runs away at grazing angles.
    const F stretch = relief == Relief::parallax_limited ? F(1.0F) : stretch_of(V);
    const Vec2<F> shift_at_bottom = shift_from(V, stretch, context.material);
    const F depth = relief == Relief::parallax_occlusion ? march_to_surface(field, point.uv, shift_at_bottom)
                    : relief == Relief::relief_mapping   ? search_for_surface(field, point.uv, shift_at_bottom)
                                                         : field.depth_at(point.uv);
    probe.note("tangent-space-view", V);
    probe.note("relief-depth", depth);
    probe.note("parallax-shift", shift_at_bottom * depth);
    store(columns.uv, i, point.uv + shift_at_bottom * depth);
  }
}

/// The tangent-space normal of the height field (Blinn 1978).
template <Lanes F>
[[gnu::noinline]] Vec3<F> bump_normal(const Batch& batch, const ShadingContext& context, int i) {
  const UvPoint<F> point = load<F>(batch.point.uv[context.material.height_group->uv_slot], i);
  const Vec2<F> slope = HeightField<F>(context.material, point).slope_at(point.uv) *
                        (context.material.height_scale * context.surface.normal_strength);
  return {slope.x, -slope.y, 1.0F};
}

}  // namespace tessera::inline TESSERA_ISA
