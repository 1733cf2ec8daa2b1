#pragma once

#include <tessera/rasterizer/coverage/tile.hpp>
#include <tessera/rasterizer/coverage/triangle_setup.hpp>

namespace tessera::inline TESSERA_ISA {

/// One triangle's edge functions and depth over one block of pixels. An edge function is linear, so moving to the next
/// block only adds a constant.
template <Lanes F>
class BlockCoverage {
 public:
  /// The triangle in `lane` of `setups`, at the block whose top left pixel is `corner`.
  BlockCoverage(const TriangleSetups<F>& setups, int lane, const Vec2<int>& corner)
      : setups_(setups),
        lane_(lane),
        first_depth_(setups.depth[0][lane]),
        depth_dy_(setups.depth_dy[lane]),
        farthest_(setups.farthest[lane]),
        nearest_(setups.nearest[lane]) {
    const Vec2<Int<F>> in_block = pixel_of(lane_numbers<F>());
    const Vec2<Int<F>> pixel = {in_block.x + corner.x, in_block.y + corner.y};
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) {
      edges_[k] = pixel.x * setups.edge_dx[k][lane] + pixel.y * setups.edge_dy[k][lane] + setups.edge[0][k][lane];
      steps_down_[k] = Int<F>(setups.edge_dy[k][lane]) * kBlockHeight<F>;
    }
    pixel_ = {to_float(pixel.x), to_float(pixel.y)};
    depth_of_column_ = pixel_.x * setups.depth_dx[lane];
  }

  /// A sample is inside if no edge function is negative, so one sign bit tells.
  Mask<F> covers(int sample) const { return (edge(sample, 0) | edge(sample, 1) | edge(sample, 2)) > -1; }

  /// Depth is evaluated afresh: stepping it would round differently for each shape of block.
  F depth(int sample) const {
    const F in_first_pixel = sample == 0 ? first_depth_ : F(setups_.depth[sample][lane_]);
    return clamp(depth_of_column_ + pixel_.y * depth_dy_ + in_first_pixel, farthest_, nearest_);
  }

  float depth_error() const { return setups_.depth_error(lane_); }

  void step_down() {
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) edges_[k] += steps_down_[k];
    pixel_.y += float{kBlockHeight<F>};
  }

  void step_right() {
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) edges_[k] += Int<F>(setups_.edge_dx[k][lane_]) * kBlockWidth<F>;
    pixel_.x += float{kBlockWidth<F>};
    depth_of_column_ = pixel_.x * setups_.depth_dx[lane_];
  }

 private:
  Int<F> edge(int sample, int k) const { return sample == 0 ? edges_[k] : edges_[k] + setups_.edge[sample][k][lane_]; }

  const TriangleSetups<F>& setups_;
  int lane_;
  Int<F> edges_[3];  ///< At each pixel's first sample.
  Int<F> steps_down_[3];
  Vec2<F> pixel_;
  F depth_of_column_, first_depth_, depth_dy_, farthest_, nearest_;
};

}  // namespace tessera::inline TESSERA_ISA
