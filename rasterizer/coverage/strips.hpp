#pragma once

// Tuning for the walk. Triangles are set up a register at a time, and a large one is walked strip by strip, so that
// the empty half of its box is skipped.

#include <tessera/rasterizer/coverage/walk.hpp>

namespace tessera::inline TESSERA_ISA {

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

/// Calls `visit(slot, block)` for each block that one triangle may cover.
template <Lanes F, class Visit>
void walk_triangle(const TriangleSetups<F>& setups, int lane, Visit visit) {
  const Bounds<float> box = {{setups.left[lane] & -kBlockWidth<F>, setups.top[lane] & -kBlockHeight<F>},
                             {setups.right[lane], setups.bottom[lane]}};
  // Most triangles are tiny, and walking their whole box is quicker than thinking about it.
  if ((box.high.x - box.low.x) * (box.high.y - box.low.y) <= 256) return walk_box(setups, lane, box, visit);

  StripRows rows;
  find_strip_rows(setups, lane, rows);
  for (int x = box.low.x; x <= box.high.x; x += kBlockWidth<F>) {
    const int top = rows.top[x / kStripWidth];
    const int bottom = rows.bottom[x / kStripWidth];
    if (top <= bottom) walk_box(setups, lane, {{x, top & -kBlockHeight<F>}, {x, bottom}}, visit);
  }
}

/// Calls `visit(triangle, slot, block)` for the blocks of the tile's triangles in [begin, end), in order.
template <Lanes F, class Visit>
void walk_triangles(const TileTriangles& tile, int begin, int end, Visit visit) {
  TriangleSetups<F> setups;
  for (int first = begin; first < end; first += kLanes<F>) {
    // The geometry stage wrote the vertices long ago, and maybe on another core.
    for (int ahead = first + 32; ahead < min(first + 32 + kLanes<F>, end); ahead += 2) {
      const BinnedTriangle& later = tile.triangles[ahead];
      builtin::prefetch(tile.vertices + corner_vertex(later.first_vertex, later.corners, 2));
    }
    set_up_triangles(tile, first, end - first, setups);
    for (int lane = 0; lane < min(kLanes<F>, end - first); ++lane) {
      walk_triangle(setups, lane, [&](int slot, const BlockCoverage<F>& block) { visit(first + lane, slot, block); });
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
