#pragma once

#include <tessera/rasterizer/tile.hpp>
#include <tessera/rasterizer/triangle_setup.hpp>

namespace tessera::inline TESSERA_ISA {

/// One triangle over one block of pixels.
template <Lanes F>
struct BlockCoverage {
  const TriangleSetups<F>& setups;
  int lane;  ///< The triangle's, in `setups`.
  /// How far the edge functions and the depth are from their values in the tile's first pixel.
  Int<F> edge_offset[3];
  F depth_offset;

  Int<F> edge(int sample, int k) const { return edge_offset[k] + setups.edge[sample][k][lane]; }
  /// A sample is inside if no edge function is negative, so one sign bit tells.
  Mask<F> covers(int sample) const { return (edge(sample, 0) | edge(sample, 1) | edge(sample, 2)) > -1; }
  F depth(int sample) const {
    return clamp(depth_offset + setups.depth[sample][lane], setups.farthest[lane], setups.nearest[lane]);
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

/// Calls `visit(slot, coverage)` for each block that one triangle may cover.
template <Lanes F, class Visit>
void walk_triangle(const TriangleSetups<F>& setups, int lane, Visit visit) {
  const int left = setups.left[lane];
  const int right = setups.right[lane];
  // Most triangles are tiny, and walking their whole box is quicker than thinking about it.
  const bool trim = (right - left) * (setups.bottom[lane] - setups.top[lane]) > 256;
  StripRows rows;
  if (trim) find_strip_rows(setups, lane, rows);

  const Vec2<Int<F>> in_block = pixel_of(lane_numbers<F>());
  for (int x = left & -kBlockWidth<F>; x <= right; x += kBlockWidth<F>) {
    const int top = (trim ? rows.top[x / kStripWidth] : setups.top[lane]) & -kBlockHeight<F>;
    const int bottom = trim ? rows.bottom[x / kStripWidth] : setups.bottom[lane];
    const Vec2<Int<F>> pixel = {in_block.x + x, in_block.y + top};
    const auto edge_offset = [&](int k) {
      return pixel.x * setups.edge_dx[k][lane] + pixel.y * setups.edge_dy[k][lane];
    };
    BlockCoverage<F> block = {setups, lane, {edge_offset(0), edge_offset(1), edge_offset(2)}, 0.0F};
    const F depth_of_column = to_float(pixel.x) * setups.depth_dx[lane];
    F row = to_float(pixel.y);
    for (int y = top, slot = slot_of(x, top); y <= bottom;
         y += kBlockHeight<F>, slot += kBlockHeight<F> * kStripWidth) {
      // Depth is evaluated afresh: stepping it would round differently for each shape of block.
      block.depth_offset = depth_of_column + row * setups.depth_dy[lane];
      visit(slot, block);
#pragma GCC unroll 3
      for (int k = 0; k < 3; ++k) block.edge_offset[k] += Int<F>(setups.edge_dy[k][lane]) * kBlockHeight<F>;
      row += float{kBlockHeight<F>};
    }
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
