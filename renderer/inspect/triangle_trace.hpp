#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include <tessera/rasterizer/coverage/edge_function.hpp>
#include <tessera/rasterizer/geometry/clipping.hpp>
#include <tessera/rasterizer/geometry/draw.hpp>
#include <tessera/rasterizer/geometry/view.hpp>

namespace tessera {

/// Takes one triangle through the rasterizer's own projection and clipping, and keeps what the rasterizer forgets.
class TriangleTrace {
 public:
  /// A side of what is left of the triangle.
  struct Side {
    Edge<std::int64_t> edge;
    std::optional<int> opposite;  ///< The triangle's corner across from it. None if clipping made the side.
  };
  /// Receives a value whose name is `pattern`, with `k` for its K.
  using Listener = std::function<void(std::string_view pattern, int k, std::initializer_list<double> numbers)>;

  /// `draw` and `view` must outlast it.
  TriangleTrace(const Draw& draw, int triangle, const View& view);

  bool is_clipped_away() const { return polygon_.count == 0; }
  /// Twice the area in subpixels, and negative if it winds clockwise.
  std::int64_t area() const { return area_; }
  /// In the order of their opposite corners.
  std::vector<Side> sides() const;
  /// Its vertices in each space, the corners that clipping leaves, its area and its lift.
  void tell(const Listener& listener) const;

 private:
  const View* view_;
  const Draw* draw_;
  std::array<Float3, 3> positions_{};
  std::array<Float4, 3> clip_{};
  std::array<ScreenVertex, 3> projected_{};
  bool must_clip_ = false;
  ClippedPolygon polygon_;
  std::int64_t area_ = 0;
};

}  // namespace tessera
