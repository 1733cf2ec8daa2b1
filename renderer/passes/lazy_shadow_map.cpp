#include <tessera/renderer/passes/lazy_shadow_map.hpp>

namespace tessera {

static_assert(UnfinishedMap::kTileBits == kTileBits);

void LazyShadowMap::start(std::span<const Draw> draws, const Frame& frame, const View& view, float* depths,
                          TileWorkers& workers, Isa isa) {
  workers.make_room_for_detours(0);
  binned_.reset();
  draws_ = draws;
  view_ = view;
  frame_ = frame;
  depths_ = depths;
  workers_ = &workers;
  isa_ = isa;
}

void LazyShadowMap::bin_now() {
  bin();
  workers_->make_room_for_detours(bins_.most_in_a_tile());
}

void LazyShadowMap::bin() {
  binned_.run([&] {
    bins_.fill(draws_, view_, view_.viewport(1, frame_.region), isa_);
    if (std::ssize(tiles_) != bins_.tile_count()) tiles_ = std::vector<Once>(bins_.tile_count());
    for (Once& tile : tiles_) tile.reset();
  });
}

void LazyShadowMap::draw_window(UnfinishedMap& map, int x, int y) {
  auto& lazy = static_cast<LazyShadowMap&>(map);
  lazy.bin();
  const auto draw_tile = [&lazy](const TileTriangles& tile, int /*number*/, Workspace& work) {
    kernels<FrameKernels>(lazy.isa_).draw_depths(lazy.frame_, tile, work, lazy.depths_);
  };
  for (int corner = 0; corner < 4; ++corner) {
    const int tile = lazy.bins_.tile_at(x + 3 * (corner % 2), y + 3 * (corner / 2));
    lazy.tiles_[tile].run([&] { lazy.workers_->take_detour(lazy.bins_, tile, draw_tile); });
  }
}

}  // namespace tessera
