#include <algorithm>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/passes/blur.hpp>
#include <tessera/renderer/passes/blur_kernels.hpp>
#include <tessera/shading/light/environment_lookup.hpp>

namespace tessera {
namespace {

void resample_into(FloatPyramid& pyramid, int level, const Resampling& job, Isa isa) {
  parallel_for(job.size.y, [&](int y) { kernels<BlurKernels>(isa).resample_row(job, y, &pyramid.at(level, 0, y)); });
  pyramid.fill_border(level, FloatPyramid::Border::clamp);
}

void clamp_fireflies(FloatPyramid& pyramid, float most) {
  const Vec2<int> size = pyramid.size(0);
  parallel_for(size.y, [&](int y) {
    for (int x = 0; x < size.x; ++x) {
      Float4& pixel = pyramid.at(0, x, y);
      const float brightness = luminance(xyz(pixel));
      if (brightness > most) pixel = with_w(xyz(pixel) * (most / brightness), pixel.w);
    }
  });
}

}  // namespace

void make_halvings(FloatPyramid& pyramid, Isa isa) {
  const FloatChain chain = pyramid.chain();
  pyramid.fill_border(0, FloatPyramid::Border::clamp);
  for (int level = 1; level <= chain.last_level; ++level) {
    // These lookups make a 1-3-3-1 tent, which unlike a box leaves no blocks when it is enlarged again.
    resample_into(pyramid, level, {chain, level - 1, pyramid.size(level), 0.125F, 0.875F}, isa);
  }
}

void make_glow(FloatPyramid& pyramid, float firefly_clamp, Isa isa) {
  if (firefly_clamp > 0) clamp_fireflies(pyramid, firefly_clamp);
  make_halvings(pyramid, isa);

  // From a level of about 8 rows back up, each level mixed with the enlarged one below it (Jimenez 2014).
  const FloatChain chain = pyramid.chain();
  const int coarsest = std::max(chain.last_level - 3, std::min(chain.last_level, 1));
  for (int level = coarsest - 1; level >= 0; --level) {
    // Every blurred level gets an equal share, and the sharp one none.
    const float share = level == 0 ? 1 : 1 - 1 / to_float(coarsest - level + 1);
    resample_into(pyramid, level, {chain, level + 1, pyramid.size(level), -0.5F, 1.5F, share, true}, isa);
  }
}

}  // namespace tessera
