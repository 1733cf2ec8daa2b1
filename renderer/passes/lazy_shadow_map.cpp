#include <tessera/renderer/passes/lazy_shadow_map.hpp>

namespace tessera {

static_assert(UnfinishedMap::kTileBits == kTileBits);

void LazyShadowMap::start(std::span<const Draw> draws, const Frame& frame, const View& view, float* depths,
                          TileWorkers& workers, Isa isa) {
  bins_.fill(draws, view, view.viewport(1, frame.region), isa);
  workers.make_room_for_detours(bins_);
  if (std::ssize(tiles_) != bins_.tile_count()) tiles_ = std::vector<Once>(bins_.tile_count());
  for (Once& tile : tiles_) tile.reset();
  frame_ = frame;
  depths_ = depths;
  workers_ = &workers;
  isa_ = isa;
}

void LazyShadowMap::draw_window(UnfinishedMap& map, int x, int y) {
  auto& lazy = static_cast<LazyShadowMap&>(map);
  const auto draw_tile = [&lazy](const TileTriangles& tile, int /*number*/, Workspace& work) {
    kernels<FrameKernels>(lazy.isa_).draw_depths(lazy.frame_, tile, work, lazy.depths_);
  };
  for (int corner = 0; corner < 4; ++corner) {
    const int tile = lazy.bins_.tile_at(x + 3 * (corner % 2), y + 3 * (corner / 2));
    lazy.tiles_[tile].run([&] { lazy.workers_->take_detour(lazy.bins_, tile, draw_tile); });
  }
}

}  // namespace tessera
