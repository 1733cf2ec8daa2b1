#pragma once

#include <vector>

#include <tessera/renderer/explanation.hpp>
#include <tessera/renderer/inspect/triangle_trace.hpp>
#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// A triangle of the frame's draw list.
struct DrawnTriangle {
  int draw, number;
};

/// The triangles whose bounding box holds the pixel, whether or not the rasterizer drops them, in the order of drawing.
std::vector<DrawnTriangle> find_candidates(const DrawList& list, const View& view, Vec2<int> pixel);

/// Follows one triangle through the rasterizer's own functions, as far as it gets.
class CandidateTrace {
 public:
  /// Projects and clips it.
  CandidateTrace(const FrameDriver& driver, const View& view, DrawnTriangle triangle);

  /// Adds its fate at each sample, once the pixel's tile is drawn.
  Candidate conclude(const TileTriangles& tile, const Visibility& visibility) const;

 private:
  const FrameDriver* driver_;
  DrawnTriangle triangle_;
  TriangleTrace trace_;
};

}  // namespace tessera
