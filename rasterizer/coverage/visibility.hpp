#pragma once

#include <tessera/rasterizer/coverage/tile.hpp>

namespace tessera {

inline constexpr std::int32_t kNoTriangle = -1;

/// The z-buffer of a tile: what each sample sees.
struct Visibility {
  Plane<float> depth[kMaxSamples];
  Plane<std::int32_t> triangle[kMaxSamples];  ///< Its place in TileTriangles, or kNoTriangle.
};

inline namespace TESSERA_ISA {

/// Blocks may reach beyond the scissor. Nothing can be nearer than this, so nothing is shaded or counted there.
template <Lanes F>
void fence_scissor(const TileTriangles& tile, Visibility& visibility) {
  const Rect area = tile.scissor;
  if (kLanes<F> == 1 || (area.x | area.y | area.width | area.height) % kStripWidth == 0) return;
  for_each_block<F>(area, [&](int slot) {
    const F depth = select(lies_in<F>(area, slot), F(tile.far_depth), F(builtin::kInfinity));
    for (int s = 0; s < tile.samples.count; ++s) store(visibility.depth[s].at + slot, depth);
  });
}

template <Lanes F>
void clear_visibility(const TileTriangles& tile, int sample_count, Visibility& visibility) {
  const F far_depth = tile.far_depth;
  for (int s = 0; s < sample_count; ++s) {
    for_each_block<F>(tile.scissor, [&](int slot) {
      store(visibility.depth[s].at + slot, far_depth);
      store(visibility.triangle[s].at + slot, Int<F>(kNoTriangle));
    });
  }
  fence_scissor<F>(tile, visibility);
}

}  // namespace TESSERA_ISA
}  // namespace tessera
