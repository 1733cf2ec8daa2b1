#pragma once

// A mip chain holds a texture at full size, at half of that, and so on (Williams 1983). Levels are in fixed point.

#include <tessera/shading/inputs/batch.hpp>
#include <tessera/shading/texture/fixed_point.hpp>

namespace tessera::inline TESSERA_ISA {

/// The squared length of a step in uv, in texels of the largest level.
template <Lanes F>
F texels_squared(const Vec2<F>& step, const TextureGroup& group) {
  return square(step.x * group.levels[0].width) + square(step.y * group.levels[0].height);
}

/// How many texels of the largest level a pixel spans along its longer side, squared.
template <Lanes F>
F pixel_width_squared(const UvPoint<F>& point, const TextureGroup& group) {
  return max(texels_squared(point.ddx, group), texels_squared(point.ddy, group));
}

/// The level whose texels are as wide as the pixel: log2 of its width. It is negative where a texture is magnified.
template <Lanes F>
Int<F> level_of_detail(F width_squared) {
  return half_log2(max(width_squared, 0.25F));
}

/// The level that is read, by the sampler's rule. Its fraction is the share of the next one.
template <Lanes F>
Int<F> mip_level(Int<F> detail, MipFilter filter, int last_level) {
  if (filter == MipFilter::nearest) detail = round_to_whole(detail);
  return min(max(detail, 0), filter == MipFilter::none ? 0 : last_level * kFixedOne);
}

}  // namespace tessera::inline TESSERA_ISA
