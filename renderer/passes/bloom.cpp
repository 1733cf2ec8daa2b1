#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/passes/bloom.hpp>
#include <tessera/shading/light/environment_lookup.hpp>

namespace tessera {

FloatPyramid make_glow(FloatImage picture, float firefly_clamp) {
  if (firefly_clamp > 0) {
    for (Float4& pixel : picture.pixels) {
      const float brightness = luminance(xyz(pixel));
      if (brightness > firefly_clamp) pixel = with_w(xyz(pixel) * (firefly_clamp / brightness), pixel.w);
    }
  }

  // From a level of about 8 rows back up, each level mixed with the enlarged one below it (Jimenez 2014).
  FloatPyramid pyramid(picture, FloatPyramid::Border::clamp, true);
  const FloatChain chain = pyramid.chain();
  const int coarsest = std::max(chain.last_level - 3, std::min(chain.last_level, 1));
  for (int level = coarsest - 1; level >= 0; --level) {
    const Vec2<int> size = pyramid.size(level);
    // Every blurred level gets an equal share, and the sharp one none.
    const float share_of_coarser = level == 0 ? 1 : 1 - 1 / to_float(coarsest - level + 1);
    parallel_for(size.y, [&](int y) {
      for (int x = 0; x < size.x; ++x) {
        const auto tap = [&](float dx, float dy) {
          const Float2 uv = {saturate((to_float(x) + dx) / to_float(size.x)),
                             saturate((to_float(y) + dy) / to_float(size.y))};
          return sample_one_level(chain, level + 1, uv);
        };
        const Float4 coarser = ((tap(-0.5F, -0.5F) + tap(1.5F, -0.5F)) + (tap(-0.5F, 1.5F) + tap(1.5F, 1.5F))) * 0.25F;
        pyramid.at(level, x, y) = pyramid.at(level, x, y) * (1 - share_of_coarser) + coarser * share_of_coarser;
      }
    });
    pyramid.fill_border(level, FloatPyramid::Border::clamp);
  }
  return pyramid;
}

}  // namespace tessera
