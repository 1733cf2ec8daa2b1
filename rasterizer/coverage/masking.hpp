#pragma once

// Alpha masks: a texture cuts holes in a triangle, so it must be read before the depth test can decide.

#include <tessera/rasterizer/coverage/depth_test.hpp>
#include <tessera/rasterizer/fragments/pending.hpp>

namespace tessera::inline TESSERA_ISA {

/// `alpha_test(fragments)` clears the samples of those that the material cuts away. It sees hidden samples too: which
/// are hidden so far depends on where the last batch ended, and must not move the point that is tested.
template <Lanes F, Probe P, class AlphaTest>
TESSERA_STAGE void draw_masked(const TileTriangles& __restrict tile, Visibility& visibility, AlphaTest alpha_test) {
  const auto test_and_keep = [&](PendingFragments& pending) {
    Fragments& batch = pending.fragments;
    alpha_test(batch);
    for (int i = 0; i < batch.count; i += kLanes<F>) {
      for (int s = 0; s < tile.samples.count; ++s) {
        depth_test<F>(visibility, s, batch.slot[i], has_sample<F>(load<F>(batch.samples + i), s),
                      load<F>(pending.depth[s], i), batch.triangle[i]);
      }
    }
  };
  for_each_pending_batch<F, P, Holding::covered_samples>(tile, tile.opaque_end, tile.masked_end, visibility,
                                                         test_and_keep);
}

}  // namespace tessera::inline TESSERA_ISA
