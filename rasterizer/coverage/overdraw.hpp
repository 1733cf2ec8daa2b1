#pragma once

#include <tessera/rasterizer/coverage/strips.hpp>

namespace tessera::inline TESSERA_ISA {

/// How many samples the tile's triangles cover, hidden or not, added to `counts` pixel by pixel.
template <Lanes F>
TESSERA_STAGE void count_coverage(const TileTriangles& __restrict tile, Plane<std::int32_t>& counts) {
  walk_triangles<F>(tile, 0, tile.blended_end, [&](int /*triangle*/, int slot, const BlockCoverage<F>& block) {
    Int<F> count = load<F>(counts.at + slot);
    for (int s = 0; s < tile.samples.count; ++s) count += select(block.covers(s), Int<F>(1), Int<F>(0));
    store(counts.at + slot, count);
  });
}

}  // namespace tessera::inline TESSERA_ISA
