#pragma once

#include <tessera/rasterizer/coverage/strips.hpp>
#include <tessera/rasterizer/coverage/visibility.hpp>

namespace tessera::inline TESSERA_ISA {

/// Keeps the nearer triangle at each covered sample. Depth is reversed, so nearer is greater, and a tie goes to the
/// triangle that came first.
template <Lanes F>
void depth_test(Visibility& visibility, int sample, int slot, Mask<F> covered, F depth, Int<F> triangle) {
  float* stored_depth = visibility.depth[sample].at + slot;
  std::int32_t* stored_triangle = visibility.triangle[sample].at + slot;
  const Mask<F> wins = covered && depth > load<F>(stored_depth);
  store(stored_depth, select(wins, depth, load<F>(stored_depth)));
  store(stored_triangle, select(wins, triangle, load<F>(stored_triangle)));
}

template <Lanes F, int kSamples>
TESSERA_STAGE void draw_opaque_samples(const TileTriangles& __restrict tile, Visibility& visibility) {
  clear_visibility<F>(tile, kSamples, visibility);
  walk_triangles<F>(tile, 0, tile.opaque_end, [&](int triangle, int slot, const BlockCoverage<F>& block) {
#pragma GCC unroll 8
    for (int s = 0; s < kSamples; ++s) depth_test<F>(visibility, s, slot, block.covers(s), block.depth(s), triangle);
  });
}

/// Finds the nearest opaque triangle at each sample. Nothing is shaded yet, so overdraw costs little.
template <Lanes F>
void draw_opaque(const TileTriangles& tile, Visibility& visibility) {
  switch (tile.samples.count) {
    case 1: return draw_opaque_samples<F, 1>(tile, visibility);
    case 4: return draw_opaque_samples<F, 4>(tile, visibility);
    default: return draw_opaque_samples<F, 8>(tile, visibility);
  }
}

}  // namespace tessera::inline TESSERA_ISA
