#pragma once

#include <tessera/rasterizer/coverage/strips.hpp>
#include <tessera/rasterizer/coverage/visibility.hpp>
#include <tessera/rasterizer/fragments/fragments.hpp>

namespace tessera::inline TESSERA_ISA {

/// Fragments that passed the depth test, but may yet be masked or blended.
struct PendingFragments {
  Fragments fragments;
  Column depth[kMaxSamples];
};

/// Which of its samples a pending fragment holds.
enum class Holding : std::uint8_t { nearer_samples, covered_samples };

/// Apart from the walk, whose registers the shading in `flush` would take.
template <class Flush>
[[gnu::noinline]] void flush_pending(PendingFragments& pending, Flush& flush) {
  if (pending.fragments.count > 0) flush(pending);
  pending.fragments.count = 0;
}

/// Calls `flush(pending)` with the fragments of the triangles in [begin, end) that are nearer than what is there.
template <Lanes F, Probe P, Holding kHolding, class Flush>
void for_each_pending_batch(const TileTriangles& tile, int begin, int end, const Visibility& visibility, Flush flush) {
  PendingFragments pending;
  Fragments& batch = pending.fragments;
  batch.count = 0;
  walk_triangles<F>(tile, begin, end, [&](int triangle, int slot, const BlockCoverage<F>& block) {
    if (batch.count == 0 || batch.draw != tile.triangles[triangle].draw) {
      if (batch.count > 0) flush_pending(pending, flush);
      batch.draw = tile.triangles[triangle].draw;
    }
    Int<F> covered = 0;
    Int<F> nearer = 0;
    for (int s = 0; s < tile.samples.count; ++s) {
      const F depth = block.depth(s);
      covered = covered | sample_bit<F>(block.covers(s), s);
      nearer = nearer | sample_bit<F>(depth > load<F>(visibility.depth[s].at + slot), s);
      store(pending.depth[s], batch.count, depth);
    }
    if (all((covered & nearer) == 0)) return;
    put_block<F>(batch, batch.count, slot, triangle, kHolding == Holding::nearer_samples ? covered & nearer : covered);
    batch.aligned = batch.count += kLanes<F>;
    if (batch.count == kBatchCapacity<P>) flush_pending(pending, flush);
  });
  flush_pending(pending, flush);
}

}  // namespace tessera::inline TESSERA_ISA
