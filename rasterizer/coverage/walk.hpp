#pragma once

#include <tessera/rasterizer/coverage/block_coverage.hpp>

namespace tessera::inline TESSERA_ISA {

/// The heart of a rasterizer: two loops over a box around the triangle. `visit(slot, block)` asks each block which of
/// its samples are inside. With `float`, a block is one pixel.
template <Lanes F, class Visit>
void walk_box(const TriangleSetups<F>& setups, int lane, const Bounds<float> box, Visit visit) {
  BlockCoverage<F> top(setups, lane, box.low);
  for (int x = box.low.x; x <= box.high.x; x += kBlockWidth<F>) {
    BlockCoverage<F> block = top;
    for (int y = box.low.y; y <= box.high.y; y += kBlockHeight<F>) {
      visit(slot_of(x, y), block);
      block.step_down();
    }
    top.step_right();
  }
}

}  // namespace tessera::inline TESSERA_ISA
