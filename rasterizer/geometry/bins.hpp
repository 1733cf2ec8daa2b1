#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include <tessera/core/isa_kinds.hpp>
#include <tessera/core/platform/buffer.hpp>
#include <tessera/rasterizer/geometry/draw.hpp>
#include <tessera/rasterizer/geometry/view.hpp>

namespace tessera {

/// The geometry stage: it projects, culls and clips a frame's triangles, and lists those that touch each tile.
/// It keeps its memory from frame to frame.
class Bins {
 public:
  void fill(std::span<const Draw> draws, const View& view, const Viewport& viewport, Isa isa);

  /// The tiles that touch the scissor, those with unusually many triangles first, so that no thread is left alone with
  /// one at the end.
  const std::vector<int>& tile_order() const { return tile_order_; }
  int tile_count() const { return tiles_.x * tiles_.y; }
  int tile_at(int x, int y) const { return (y >> kTileBits) * tiles_.x + (x >> kTileBits); }
  /// The result points into `storage`.
  TileTriangles gather(int tile, std::vector<BinnedTriangle>& storage) const;

  /// How many entries the storage of `gather` may need.
  std::size_t most_in_a_tile() const;

  std::int64_t triangles_drawn() const;

 private:
  /// Consecutive clusters, binned by one thread. Reading the slices in order restores the order of submission.
  struct alignas(64) Slice {
    std::vector<std::vector<BinnedTriangle>> tiles;
    std::int64_t triangles = 0;
  };
  class Binner;

  void number_clusters(std::span<const Draw> draws);
  void list_lifts(std::span<const Draw> draws);
  void order_tiles();

  Viewport viewport_{};
  Vec2<int> tiles_{};
  std::vector<Slice> slices_;
  std::vector<int> tile_order_;
  std::vector<std::size_t> tile_loads_;
  /// Per draw, and then the total.
  std::vector<std::int32_t> first_vertex_, first_cluster_;
  int first_masked_draw_ = 0, first_blended_draw_ = 0;
  std::vector<DepthLift> lifts_;

  /// Those of the draws' clusters, then those that clipping made.
  Buffer<ScreenVertex> vertices_;
  Buffer<ClipCorner> clip_corners_{3 * 1024};
  std::atomic<std::int32_t> clip_corners_wanted_ = 0;
};

}  // namespace tessera
