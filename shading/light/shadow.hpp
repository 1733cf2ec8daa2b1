#pragma once

#include <tessera/core/vector.hpp>
#include <tessera/shading/inputs/context.hpp>

namespace tessera::inline TESSERA_ISA {

/// The share of a 3x3-texel square around `at` whose depths are no nearer than `depth` (Reeves et al. 1987).
template <Lanes F>
F filter_shadow(const ShadowMap& map, const Vec2<F>& at, F depth) {
  const Vec2<Int<F>> corner = {to_int(at.x - 1.5F), to_int(at.y - 1.5F)};
  const Vec2<F> fraction = {at.x - 1.5F - to_float(corner.x), at.y - 1.5F - to_float(corner.y)};
  const LaneArray<F> first(corner.y * map.size + corner.x);
  const auto box = [](F a, F b, F c, F d, F t) { return lerp(a, d, t) + (b + c); };
  const auto row = [&](int y) {
    const Vec4<F> nearest = from_bits<F>(load_records<F>(map.depths + y * map.size, first.lane));
    const auto lit = [&](F stored) { return select(depth >= stored, F(1.0F), F(0.0F)); };
    return box(lit(nearest.x), lit(nearest.y), lit(nearest.z), lit(nearest.w), fraction.x);
  };
  return box(row(0), row(1), row(2), row(3), fraction.y) * (1.0F / 9);
}

/// How much of a light reaches a point: 1 if all. The first of its maps that holds the point decides.
/// `normal` is the geometry's own, of unit length.
template <Lanes F>
F light_visibility(const PunctualLight& light, const Vec3<F>& position, const Vec3<F>& normal, const Vec3<F>& L) {
  const F cosine = dot(normal, L);
  Mask<F> open = cosine > 0.0F;
  F visibility = select(open, F(1.0F), F(0.0F));
  // The filter reaches 2 sqrt(2) texels. Lifted that far times the sine, a flat surface cannot shadow itself. Both
  // offsets are in texels, so they suit a scene of any size.
  const Vec3<F> lift = normal * (2.9F * sqrt(saturate(1.0F - square(cosine)))) + L;
  for (int m = 0; m < light.shadow_map_count && any(open); ++m) {
    const ShadowMap& map = light.shadow_maps[m];
    const F texel_size = apply_row(map.texel_from_position.w, position) * map.texel_size;
    const Vec4<F> clip = transform_point(map.texel_from_position, position + lift * (texel_size * light.shadow_bias));
    const Vec3<F> texel = xyz(clip) * (1.0F / clip.w);
    const Vec2<F> at = {clamp(texel.x, 2.0F, to_float(map.size - 2)), clamp(texel.y, 2.0F, to_float(map.size - 2))};
    const Mask<F> inside = open && texel_size > 0.0F && at.x == texel.x && at.y == texel.y;
    if (any(inside)) visibility = select(inside, filter_shadow(map, at, max(texel.z, 0.0F)), visibility);
    open = open && !inside;
  }
  return visibility;
}

}  // namespace tessera::inline TESSERA_ISA
