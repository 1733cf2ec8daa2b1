#pragma once

#include <tessera/rasterizer/coverage/tile.hpp>
#include <tessera/rasterizer/coverage/triangle_setup.hpp>

namespace tessera::inline TESSERA_ISA {

/// One triangle over one block of pixels.
template <Lanes F>
struct BlockCoverage {
  const TriangleSetups<F>& setups;
  int lane;         ///< The triangle's, in `setups`.
  Int<F> edges[3];  ///< At each pixel's first sample.
  F depth_offset;   ///< From the depth in the tile's first pixel.
  F first_depth, farthest, nearest;

  Int<F> edge(int sample, int k) const { return sample == 0 ? edges[k] : edges[k] + setups.edge[sample][k][lane]; }
  /// A sample is inside if no edge function is negative, so one sign bit tells.
  Mask<F> covers(int sample) const { return (edge(sample, 0) | edge(sample, 1) | edge(sample, 2)) > -1; }
  F depth(int sample) const {
    return clamp(depth_offset + (sample == 0 ? first_depth : F(setups.depth[sample][lane])), farthest, nearest);
  }
};

/// For each strip of a tile, the first and last row that a triangle may cover.
struct StripRows {
  static constexpr int kStrips = kTileSize / kStripWidth;
  std::int32_t top[kStrips], bottom[kStrips];
};

/// Solves each edge function for y, a strip to a lane. The result errs on the wide side, so it only saves work.
template <Lanes F>
void find_strip_rows(const TriangleSetups<F>& setups, int lane, StripRows& rows) {
  for (int strip = 0; strip < StripRows::kStrips; strip += kLanes<F>) {
    const F middle = to_float((lane_numbers<F>() + strip) * kStripWidth) + 1.5F;
    F top = to_float(setups.top[lane]);
    F bottom = to_float(setups.bottom[lane]);
    for (int k = 0; k < 3; ++k) {
      const float dx = to_float(setups.edge_dx[k][lane]);
      const float dy = to_float(setups.edge_dy[k][lane]);
      // At the first row: the most that any sample in the strip has, for each lies within a pixel of the first.
      const F most = middle * dx + (to_float(setups.edge[0][k][lane]) + 2.5F * abs(dx) + abs(dy));
      if (dy > 0) top = max(top, most * (-1.0F / dy));
      if (dy < 0) bottom = min(bottom, most * (-1.0F / dy));
    }
    store(rows.top + strip, to_int(min(top, float{kTileSize})));
    store(rows.bottom + strip, to_int(max(bottom, -1.0F)));
  }
}

/// Calls `visit(slot, coverage)` for each block of `area`, whose corner is that of a block.
template <Lanes F, class Visit>
void walk_blocks(const TriangleSetups<F>& setups, int lane, const Bounds<float> area, Visit visit) {
  const Vec2<Int<F>> in_block = pixel_of(lane_numbers<F>());
  const Vec2<Int<F>> pixel = {in_block.x + area.low.x, in_block.y + area.low.y};
  Int<F> at_top[3];
  Int<F> step_down[3];
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
    at_top[k] = pixel.x * setups.edge_dx[k][lane] + pixel.y * setups.edge_dy[k][lane] + setups.edge[0][k][lane];
    step_down[k] = Int<F>(setups.edge_dy[k][lane]) * kBlockHeight<F>;
  }
  BlockCoverage<F> block = {setups, lane, {}, 0.0F, setups.depth[0][lane], setups.farthest[lane], setups.nearest[lane]};
  const F depth_dy = setups.depth_dy[lane];
  F column = to_float(pixel.x);
  for (int x = area.low.x;;) {
    const F depth_of_column = column * setups.depth_dx[lane];
    F row = to_float(pixel.y);
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) block.edges[k] = at_top[k];
    for (int slot = slot_of(x, area.low.y); slot <= slot_of(x, area.high.y); slot += kBlockHeight<F> * kStripWidth) {
      // Depth is evaluated afresh: stepping it would round differently for each shape of block.
      block.depth_offset = depth_of_column + row * depth_dy;
      visit(slot, block);
#pragma GCC unroll 3
      for (int k = 0; k < 3; ++k) block.edges[k] += step_down[k];
      row += float{kBlockHeight<F>};
    }
    x += kBlockWidth<F>;
    if (x > area.high.x) return;
    column += float{kBlockWidth<F>};
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) at_top[k] += Int<F>(setups.edge_dx[k][lane]) * kBlockWidth<F>;
  }
}

/// Calls `visit(slot, coverage)` for each block that one triangle may cover.
template <Lanes F, class Visit>
void walk_triangle(const TriangleSetups<F>& setups, int lane, Visit visit) {
  const Bounds<float> box = {{setups.left[lane] & -kBlockWidth<F>, setups.top[lane] & -kBlockHeight<F>},
                             {setups.right[lane], setups.bottom[lane]}};
  // Most triangles are tiny, and walking their whole box is quicker than thinking about it.
  if ((box.high.x - box.low.x) * (box.high.y - box.low.y) <= 256) return walk_blocks(setups, lane, box, visit);

  StripRows rows;
  find_strip_rows(setups, lane, rows);
  for (int x = box.low.x; x <= box.high.x; x += kBlockWidth<F>) {
    const int top = rows.top[x / kStripWidth];
    const int bottom = rows.bottom[x / kStripWidth];
    if (top <= bottom) walk_blocks(setups, lane, {{x, top & -kBlockHeight<F>}, {x, bottom}}, visit);
  }
}

/// Calls `visit(triangle, slot, coverage)` for the blocks of the tile's triangles in [begin, end), in order.
template <Lanes F, class Visit>
void walk_triangles(const TileTriangles& tile, int begin, int end, Visit visit) {
  TriangleSetups<F> setups;
  for (int first = begin; first < end; first += kLanes<F>) {
    // The geometry stage wrote the vertices long ago, and maybe on another core.
    for (int ahead = first + 32; ahead < min(first + 32 + kLanes<F>, end); ahead += 2) {
      const BinnedTriangle& later = tile.triangles[ahead];
      __builtin_prefetch(tile.vertices + corner_vertex(later.first_vertex, later.corners, 2));
    }
    set_up_triangles(tile, first, setups);
    for (int lane = 0; lane < min(kLanes<F>, end - first); ++lane) {
      walk_triangle(setups, lane, [&](int slot, const BlockCoverage<F>& block) { visit(first + lane, slot, block); });
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
