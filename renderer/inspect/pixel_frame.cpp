#include <algorithm>

#include <tessera/rasterizer/geometry/projection.hpp>
#include <tessera/renderer/inspect/pixel_frame.hpp>

namespace tessera {

PixelFrame::PixelFrame(const Frame& drawn, const View& seen, const TileTriangles& tile, int number)
    : frame(drawn),
      view(seen),
      tile_number(number),
      tile_(tile),
      triangles_(tile.triangles, tile.triangles + tile.blended_end) {
  for (const BinnedTriangle& triangle : triangles_) {
    for (int k = 0; k < 3; ++k) {
      const int vertex = corner_vertex(triangle.first_vertex, triangle.corners, k);
      vertices_.emplace_back(vertex, tile.vertices[vertex]);
      vertex_end_ = std::max(vertex_end_, vertex + 1);
    }
  }
  clip_corners_.assign(tile.clip_corners, tile.clip_corners + std::max(vertex_end_ - tile.first_clipped_vertex, 0));
}

TileTriangles PixelFrame::restore(Buffer<ScreenVertex>& vertices) const {
  vertices.reserve(vertex_end_);
  for (const auto& [number, vertex] : vertices_) vertices[number] = vertex;
  TileTriangles tile = tile_;
  tile.triangles = triangles_.data();
  tile.vertices = vertices.data();
  tile.clip_corners = clip_corners_.data();
  return tile;
}

}  // namespace tessera
