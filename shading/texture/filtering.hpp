#pragma once

#include <tessera/core/probe.hpp>
#include <tessera/shading/texture/coordinates.hpp>
#include <tessera/shading/texture/mip_level.hpp>
#include <tessera/shading/texture/texel_layout.hpp>

namespace tessera::inline TESSERA_ISA {

/// Finds the 2x2 texels around `uv` in one level, and how far between them it lies.
template <Lanes F>
void place_texels(const Vec2<F>& uv, const Sampler& sampler, Int<F> detail, const LevelShape<F>& level,
                  Footprints::Level& out, int i) {
  // Texel centres are at halves, and the border adds one.
  Vec2<F> at = {uv.x * level.size.x + 0.5F, uv.y * level.size.y + 0.5F};
  if (!sampler.minify_linear || !sampler.magnify_linear) {
    const Mask<F> linear =
        select(detail > 0, Int<F>(int{sampler.minify_linear}), Int<F>(int{sampler.magnify_linear})) > 0;
    const Vec2<F> nearest = {min(floor(at.x + 0.5F), level.size.x), min(floor(at.y + 0.5F), level.size.y)};
    at = select(linear, at, nearest);
  }
  const Int<F> x = to_fixed(at.x);
  const Int<F> y = to_fixed(at.y);
  store(out.corner + i, texel_address(level, whole(x), whole(y)));
  store(out.across + i, pack_weight(fraction(x)));
  store(out.down + i, pack_weight(fraction(y)));
}

/// Places a lookup in the two levels around its level of detail.
template <Lanes F, Probe P>
void place_lookup(const TextureGroup& group, const Vec2<F>& point, Int<F> detail, Footprints& out, int i, P probe) {
  const Sampler sampler = group.sampler;
  const Vec2<F> uv = {wrap(point.x, sampler.wrap_u), wrap(point.y, sampler.wrap_v)};
  const Int<F> level = mip_level<F>(detail, sampler.mip, group.last_level);
  probe.note("mip-level", from_fixed<F>(level));

  store(out.coarser + i, pack_weight(fraction(level)));
  const LevelFetcher<F> levels(group.levels, whole(level));
  place_texels(uv, sampler, detail, levels.finer(), out.levels[0], i);
  if (!all(fraction(level) == 0)) place_texels(uv, sampler, detail, levels.coarser(), out.levels[1], i);
}

/// Blends four texels: across in each row, then down.
template <Lanes F, Probe P>
TexelPairs<F> bilinear(const Texel* texels, const Footprints::Level& at, int i, P probe) {
  const Int<F> across = load<F>(at.across + i);
  const Int<F> down = load<F>(at.down + i);
  const auto [upper, lower] = fetch_square<F>(texels, at, i);
  probe.note("texel-upper-left", unpack<F>(upper.left));
  probe.note("texel-upper-right", unpack<F>(upper.right));
  probe.note("texel-lower-left", unpack<F>(lower.left));
  probe.note("texel-lower-right", unpack<F>(lower.right));
  probe.note("texel-weights", Vec2<F>{unpack_weight<F>(across), unpack_weight<F>(down)});
  return lerp_texels<F>(lerp_texels<F>(upper.left, upper.right, across),
                        lerp_texels<F>(lower.left, lower.right, across), down);
}

/// Blends two levels, so that no seam shows where one gives way to the next.
template <Lanes F, Probe P>
Vec4<F> trilinear(const Texel* texels, const Footprints& at, int i, P probe) {
  TexelPairs<F> result = bilinear<F>(texels, at.levels[0], i, probe);
  const Int<F> coarser = load<F>(at.coarser + i);
  if (!all(coarser == 0)) {
    const TexelPairs<F> second = bilinear<F>(texels, at.levels[1], i, NoProbe());
    probe.note("finer-level", unpack<F>(result));
    probe.note("coarser-level", unpack<F>(second));
    result = lerp_texels<F>(result, second, coarser);
  }
  return unpack<F>(result);
}

}  // namespace tessera::inline TESSERA_ISA
