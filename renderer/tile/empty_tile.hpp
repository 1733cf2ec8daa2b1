#pragma once

// Tuning: a tile with no triangle over a plain background goes straight into the picture's rows.

#include <tessera/renderer/tile/resolve.hpp>

namespace tessera::inline TESSERA_ISA {

/// Does nothing, and returns false, if the tile is not that simple.
template <Lanes F>
TESSERA_STAGE bool fill_empty_tile(const Frame& __restrict frame, const TileTriangles& __restrict tile) {
  const Rect area = {tile.origin.x + tile.scissor.x, tile.origin.y + tile.scissor.y, tile.scissor.width,
                     tile.scissor.height};
  if (tile.blended_end > 0 || !has_plain_background(frame) || area.width % kLanes<F> != 0) return false;
  const Vec4<F> color = broadcast<F>(frame.backdrop.color);
  const Float4 linear = over_paper(frame, frame.backdrop.color);
  const Vec4<F> levels = levels_and_alpha(frame, over_paper(frame, resolve_sample(frame, color, NoProbe()).display));
  for (int y = area.y; y < area.y + area.height; ++y) {
    const std::int64_t row = std::int64_t{y - frame.region.y} * frame.region.width - frame.region.x;
    for (int x = area.x; frame.linear != nullptr && x < area.x + area.width; ++x) frame.linear[row + x] = linear;
    for (int x = area.x; frame.bytes != nullptr && x < area.x + area.width; x += kLanes<F>) {
      const F noise = frame.display.dither ? dither<F>({lane_numbers<F>() + x, y}) : F(0.0F);
      const Int<F> bytes = quantize(xyz(levels), noise, levels.w);
      builtin::copy_bytes(frame.bytes + (row + x), &bytes, sizeof bytes);
    }
  }
  return true;
}

}  // namespace tessera::inline TESSERA_ISA
