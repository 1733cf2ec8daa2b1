#pragma once

// Tuning for transparency. Meshes are sorted from far to near, so in most tiles the layers need no list: whole blocks
// are blended as they come, with the same result.

#include <tessera/rasterizer/fragments/pending.hpp>
#include <tessera/renderer/tile/blending.hpp>

namespace tessera::inline TESSERA_ISA {

/// Whether `sort_layers` would leave every sample's layers as they are.
template <Lanes F>
TESSERA_STAGE bool arrives_in_depth_order(const TileTriangles& __restrict tile, const Visibility& visibility,
                                          Layers& layers) {
  for (int s = 0; s < tile.samples.count; ++s) {
    for_each_block<F>(tile.scissor,
                      [&](int slot) { store(layers.nearest[s].at + slot, load<F>(visibility.depth[s].at + slot)); });
  }
  bool in_order = true;
  walk_triangles<F>(tile, tile.masked_end, tile.blended_end, [&](int /*triangle*/, int slot, const auto& block) {
    for (int s = 0; s < tile.samples.count && in_order; ++s) {
      const F depth = block.depth(s);
      const F nearest = load<F>(layers.nearest[s].at + slot);
      const Mask<F> shows = block.covers(s) && depth > load<F>(visibility.depth[s].at + slot);
      in_order = !any(shows && is_clearly_behind<F>(depth, block.depth_error(), nearest));
      store(layers.nearest[s].at + slot, select(shows, max(depth, nearest), nearest));
    }
  });
  return in_order;
}

/// Blends a shaded batch. Its fragments come in whole blocks.
template <Lanes F>
TESSERA_STAGE void blend_blocks(const Frame& __restrict frame, const Fragments& __restrict fragments, int sample_count,
                                Workspace& work) {
  for (int i = 0; i < fragments.count; i += kLanes<F>) {
    const int slot = fragments.slot[i];
    const Int<F> samples = load<F>(fragments.samples + i);
    const Vec4<F> layer = with_w(load<F>(work.batch.radiance, i), load<F>(work.batch.surface.opacity, i));
    split_block<F>(frame, slot, sample_count, work.colors);
    for (int s = 0; s < sample_count; ++s) {
      const Vec4<F> under = load<F>(work.colors.samples[s], slot);
      store(work.colors.samples[s], slot,
            select(has_sample<F>(samples, s), blend_over(under, layer, NoProbe()), under));
    }
    count_blended_pixels(work.tally, slot, lane_bits(samples > 0));
    work.tally.fragments += builtin::count_bits(lane_bits(samples > 0));
  }
}

/// Does nothing, and returns false, if the tile's layers need sorting. `shade(fragments)` fills `work.batch`.
template <Lanes F, class Shade>
bool blend_directly(const Frame& frame, const TileTriangles& tile, Workspace& work, Shade shade) {
  if (!arrives_in_depth_order<F>(tile, work.visibility, *work.layers)) return false;
  const auto shade_and_blend = [&](const PendingFragments& pending) {
    shade(pending.fragments);
    blend_blocks<F>(frame, pending.fragments, tile.samples.count, work);
  };
  for_each_pending_batch<F, NoProbe, Holding::nearer_samples>(tile, tile.masked_end, tile.blended_end, work.visibility,
                                                              shade_and_blend);
  return true;
}

}  // namespace tessera::inline TESSERA_ISA
