#pragma once

#include <utility>
#include <vector>

#include <tessera/core/platform/buffer.hpp>
#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/renderer/tile/frame.hpp>

namespace tessera {

/// What the geometry stage made of one jittered frame, for one pixel. It outlasts the bins, so that every frame can be
/// binned on the fast path before the first is explained.
class PixelFrame {
 public:
  PixelFrame(const Frame& drawn, const View& seen, const TileTriangles& tile, int number);

  /// The tile, with its vertices put back under their old numbers in `vertices`.
  TileTriangles restore(Buffer<ScreenVertex>& vertices) const;

  Frame frame;
  View view;
  int tile_number;

 private:
  TileTriangles tile_;
  std::vector<BinnedTriangle> triangles_;
  std::vector<std::pair<int, ScreenVertex>> vertices_;
  std::vector<ClipCorner> clip_corners_;
  int vertex_end_ = 0;
};

}  // namespace tessera
