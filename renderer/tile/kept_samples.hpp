#pragma once

// Tuning for bloom and glass, which need a first picture before the real one. A tile keeps its samples' colours from
// the first, and is only resolved again.

#include <tessera/renderer/tile/samples.hpp>

namespace tessera::inline TESSERA_ISA {

/// Calls `visit(channel, place)` for each register of colours that a tile's blocks hold, with places one after another.
template <Lanes F, class Visit>
void for_each_kept_register(const TileTriangles& tile, ColorBuffer& colors, Visit visit) {
  int place = 0;
  for_each_block<F>(tile.scissor, [&](int slot) {
    const BlockKind kind = colors.kinds.at[slot];
    for (int s = 0; s < (kind == BlockKind::empty ? 0 : kind == BlockKind::whole ? 1 : tile.samples.count); ++s) {
      ColorPlanes& planes = colors.samples[s];
      visit(planes.x.at + slot, place);
      visit(planes.y.at + slot, place + kLanes<F>);
      visit(planes.z.at + slot, place + 2 * kLanes<F>);
      visit(planes.w.at + slot, place + 3 * kLanes<F>);
      place += 4 * kLanes<F>;
    }
  });
}

template <Lanes F>
TESSERA_STAGE void keep_samples(const TileTriangles& __restrict tile, Workspace& work, KeptSamples& kept) {
  kept.kinds = work.colors.kinds;
  kept.pixels = work.tally.pixels;
  for_each_kept_register<F>(tile, work.colors,
                            [&](const float* channel, int place) { store(kept.colors + place, load<F>(channel)); });
}

template <Lanes F>
TESSERA_STAGE void restore_samples(const Frame& __restrict frame, const TileTriangles& __restrict tile,
                                   const KeptSamples& kept, Workspace& work) {
  work.colors.kinds = kept.kinds;
  work.tally.pixels = kept.pixels;
  for_each_kept_register<F>(tile, work.colors,
                            [&](float* channel, int place) { store(channel, load<F>(kept.colors + place)); });
  // Under bloom, the blocks that were left empty need their background after all.
  for_each_block<F>(tile.scissor,
                    [&](int slot) { work.colors.shows_background.at[slot] = kept.kinds.at[slot] == BlockKind::empty; });
  paint_background<F>(frame, tile, work, NoProbe());
}

}  // namespace tessera::inline TESSERA_ISA
