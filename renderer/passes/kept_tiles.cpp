#include <algorithm>

#include <tessera/renderer/passes/kept_tiles.hpp>

namespace tessera {
namespace {

bool touches_glass(const Frame& frame, const TileTriangles& tile) {
  return std::any_of(tile.triangles, tile.triangles + tile.blended_end, [&](const BinnedTriangle& triangle) {
    return frame.draws[triangle.draw].context->material.transmission > 0;
  });
}

}  // namespace

void KeptTiles::start_frame(Vec2<int> size, int samples, bool wanted) {
  const Rect tiles = tiles_touching({0, 0, size.x, size.y});
  const std::size_t count = static_cast<std::size_t>(tiles.width) * tiles.height;
  const std::size_t floats = std::size_t{4} * kTilePixels * samples;
  holding_ = Holding::nothing;
  is_keeping_ = wanted && count <= (std::size_t{1} << 30) / sizeof(float) / floats;
  tiles_.resize(is_keeping_ ? count : 0);
  for (Tile& tile : tiles_) {
    tile.colors.reserve(floats);
    tile.samples.colors = tile.colors.data();
  }
}

void KeptTiles::draw(const FrameKernels& kernels, const Frame& frame, const TileTriangles& tile, int number,
                     Workspace& work, bool keep) {
  if (holding_ == Holding::everything || (holding_ == Holding::behind_glass && !touches_glass(frame, tile))) {
    const Tile& kept = tiles_[number];
    kernels.resolve_kept_tile(frame, tile, work, kept.samples);
    work.tally.fragments = kept.fragments;
    work.counters.lanes_issued += kept.lanes_issued;
  } else if (keep && is_keeping_) {
    Tile& kept = tiles_[number];
    const std::int64_t earlier_lanes = work.counters.lanes_issued;
    kernels.draw_and_keep_tile(frame, tile, work, kept.samples);
    kept.fragments = work.tally.fragments;
    kept.lanes_issued = work.counters.lanes_issued - earlier_lanes;
  } else {
    kernels.draw_tile(frame, tile, number, work, nullptr);
  }
}

}  // namespace tessera
