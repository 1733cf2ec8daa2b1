#pragma once

#include <tessera/shading/inputs/batch.hpp>
#include <tessera/shading/light/shadow_window.hpp>

namespace tessera::inline TESSERA_ISA {

/// The share of a 3x3-texel square whose depths are no nearer than `depth` (Reeves et al. 1987). The square lies in
/// the window, `fraction` of a texel from its top left corner.
template <Lanes F>
F filter_shadow(const ShadowWindow<F>& window, const Vec2<F>& fraction, F depth) {
  const auto box = [](F a, F b, F c, F d, F t) { return lerp(a, d, t) + (b + c); };
  const auto lit = [&](F stored) { return select(depth >= stored, F(1.0F), F(0.0F)); };
  const auto row = [&](int y) {
    const Vec4<F> nearest = window.row(y);
    return box(lit(nearest.x), lit(nearest.y), lit(nearest.z), lit(nearest.w), fraction.x);
  };
  return box(row(0), row(1), row(2), row(3), fraction.y) * (1.0F / 9);
}

/// How a point is moved before it is looked up. The filter reaches 2 sqrt(2) texels. Lifted that far times the sine, a
/// flat surface cannot shadow itself. Both offsets are in texels, so they suit a scene of any size.
template <Lanes F>
Vec3<F> shadow_lift(const Vec3<F>& normal, const Vec3<F>& L) {
  return normal * (2.9F * sqrt(saturate(1.0F - square(dot(normal, L))))) + L;
}

/// Where a light sees a point.
template <Lanes F>
struct MapPlace {
  Vec2<F> at;  ///< In texels, and always far enough within the map for the filter.
  F depth;
  Mask<F> is_inside;
};

template <Lanes F>
MapPlace<F> place_in_map(const PunctualLight& light, const ShadowMap& map, const Vec3<F>& position,
                         const Vec3<F>& lift) {
  // A sun's rays are parallel: its w is 1 everywhere.
  const F texel_size =
      light.directional ? F(map.texel_size) : apply_row(map.texel_from_position.w, position) * map.texel_size;
  const Vec4<F> clip = transform_point(map.texel_from_position, position + lift * (texel_size * light.shadow_bias));
  const Vec3<F> texel = light.directional ? xyz(clip) : xyz(clip) * (1.0F / clip.w);
  const Vec2<F> at = {clamp(texel.x, 2.0F, to_float(map.size - 2)), clamp(texel.y, 2.0F, to_float(map.size - 2))};
  return {at, max(texel.z, 0.0F), texel_size > 0.0F && at.x == texel.x && at.y == texel.y};
}

/// A batch's lookups in one map. A point that is not looked up there has a depth of -1.
struct ShadowLookups {
  alignas(64) std::int32_t corner[kBatchSize];
  Vec2<Column> fraction;
  Column depth;
};

template <Lanes F>
void look_up_shadows(const ShadowMap& map, const ShadowLookups& lookups, const Registers<F>& registers,
                     Column& visibility) {
  for (int n = 0; n < registers.count; ++n) ShadowWindow<F>::prefetch(map, lookups.corner + registers.at[n]);
  for (int n = 0; n < registers.count; ++n) {
    const int i = registers.at[n];
    const ShadowWindow<F> window(map, lookups.corner + i);
    const F depth = load<F>(lookups.depth, i);
    const Mask<F> is_idle = depth < 0.0F;
    if (all(is_idle || depth >= window.nearest())) continue;
    const F lit = all(depth < window.farthest()) ? F(0.0F) : filter_shadow(window, load<F>(lookups.fraction, i), depth);
    store(visibility, i, select(is_idle, load<F>(visibility, i), lit));
  }
}

/// How much of a light reaches each point: 1 if all. The first of its maps that holds the point decides.
template <Lanes F>
TESSERA_STAGE void light_visibility(const Batch& batch, const PunctualLight light, Column& visibility) {
  Vec3<Column> lifts;
  Column is_open;  // 1 until a map has decided.
  Registers<F> open(batch.count);
  open.keep_if([&](int i) {
    const Vec3<F> normal = normalize(load<F>(batch.point.normal, i)) * load<F>(batch.point.side, i);
    const Vec3<F> L = load<F>(batch.to_light, i);
    const F faces_light = select(dot(normal, L) > 0.0F, F(1.0F), F(0.0F));
    store(lifts, i, shadow_lift(normal, L));
    store(visibility, i, faces_light);
    store(is_open, i, faces_light);
    return any(faces_light > 0.0F);
  });

  ShadowLookups lookups;
  for (int m = 0; m < light.shadow_map_count && open.count > 0; ++m) {
    const ShadowMap map = light.shadow_maps[m];
    ShadowTiles<F> tiles(map.unfinished);
    Registers<F> inside = open;
    inside.keep_if([&](int i) {
      const auto [at, depth, is_inside] = place_in_map(light, map, load<F>(batch.point.position, i), load<F>(lifts, i));
      const Mask<F> decides = is_inside && load<F>(is_open, i) > 0.0F;
      const Vec2<Int<F>> corner = tiles.need({to_int(at.x - 1.5F), to_int(at.y - 1.5F)}, decides);
      store(lookups.corner + i, corner.y * map.size + corner.x);
      store(lookups.fraction, i, Vec2<F>{at.x - 1.5F - to_float(corner.x), at.y - 1.5F - to_float(corner.y)});
      store(lookups.depth, i, select(decides, depth, F(-1.0F)));
      store(is_open, i, select(decides, F(0.0F), load<F>(is_open, i)));
      return any(decides);
    });
    look_up_shadows(map, lookups, inside, visibility);
    open.keep_if([&](int i) { return any(load<F>(is_open, i) > 0.0F); });
  }
}

}  // namespace tessera::inline TESSERA_ISA
