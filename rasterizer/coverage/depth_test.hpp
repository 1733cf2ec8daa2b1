#pragma once

#include <tessera/rasterizer/coverage/walk.hpp>
#include <tessera/rasterizer/fragments/fragments.hpp>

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

/// Blocks may reach beyond the scissor. Nothing can be nearer than this, so nothing is shaded or counted there.
template <Lanes F>
void fence_scissor(const TileTriangles& tile, Visibility& visibility) {
  const Rect area = tile.scissor;
  if (kLanes<F> == 1 || (area.x | area.y | area.width | area.height) % kStripWidth == 0) return;
  for_each_block<F>(area, [&](int slot) {
    const auto [x, y] = pixel_of(lane_numbers<F>() + slot);
    const Mask<F> inside = x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
    const F depth = select(inside, F(tile.far_depth), F(__builtin_inff()));
    for (int s = 0; s < tile.samples.count; ++s) store(visibility.depth[s].at + slot, depth);
  });
}

template <Lanes F, int kSamples>
TESSERA_STAGE void draw_opaque(const TileTriangles& __restrict tile, Visibility& visibility) {
  const F far_depth = tile.far_depth;
  for (int s = 0; s < kSamples; ++s) {
    for_each_block<F>(tile.scissor, [&](int slot) {
      store(visibility.depth[s].at + slot, far_depth);
      store(visibility.triangle[s].at + slot, Int<F>(kNoTriangle));
    });
  }
  fence_scissor<F>(tile, visibility);
  walk_triangles<F>(tile, 0, tile.opaque_end, [&](int triangle, int slot, const BlockCoverage<F>& block) {
#pragma GCC unroll 8
    for (int s = 0; s < kSamples; ++s) depth_test<F>(visibility, s, slot, block.covers(s), block.depth(s), triangle);
  });
}

/// Fragments that passed the depth test, but may yet be masked or blended.
struct PendingFragments {
  Fragments fragments;
  Column depth[kMaxSamples];
};

/// Which of its samples a pending fragment holds.
enum class Holding : std::uint8_t { nearer_samples, covered_samples };

/// Calls `flush(pending)` with the fragments of the triangles in [begin, end) that are nearer than what is there.
template <Lanes F, Probe P, Holding kHolding, class Flush>
void for_each_pending_batch(const TileTriangles& tile, int begin, int end, const Visibility& visibility, Flush flush) {
  PendingFragments pending;
  Fragments& batch = pending.fragments;
  batch.count = 0;
  const auto send = [&]() __attribute__((noinline)) {
    if (batch.count > 0) flush(pending);
    batch.count = 0;
  };
  walk_triangles<F>(tile, begin, end, [&](int triangle, int slot, const BlockCoverage<F>& block) {
    if (batch.count == 0 || batch.draw != tile.triangles[triangle].draw) {
      if (batch.count > 0) send();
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
    if (batch.count == kBatchCapacity<P>) send();
  });
  send();
}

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

/// Finds the nearest opaque or masked triangle at each sample. Nothing is shaded yet, so overdraw costs little.
template <Lanes F, Probe P, class AlphaTest>
void find_visible_triangles(const TileTriangles& tile, Visibility& visibility, AlphaTest alpha_test) {
  switch (tile.samples.count) {
    case 1: draw_opaque<F, 1>(tile, visibility); break;
    case 4: draw_opaque<F, 4>(tile, visibility); break;
    default: draw_opaque<F, 8>(tile, visibility); break;
  }
  draw_masked<F, P>(tile, visibility, alpha_test);
}

/// How many samples the tile's triangles cover, hidden or not, added to `counts` pixel by pixel.
template <Lanes F>
TESSERA_STAGE void count_coverage(const TileTriangles& __restrict tile, Plane<std::int32_t>& counts) {
  walk_triangles<F>(tile, 0, tile.blended_end, [&](int /*triangle*/, int slot, const BlockCoverage<F>& block) {
    Int<F> count = load<F>(counts.at + slot);
    for (int s = 0; s < tile.samples.count; ++s) count += sample_bit<F>(block.covers(s), 0);
    store(counts.at + slot, count);
  });
}

}  // namespace tessera::inline TESSERA_ISA
