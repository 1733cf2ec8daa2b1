#include <chrono>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/tile/tile_workers.hpp>

namespace tessera {

std::int64_t nanoseconds_now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void charge_time(TileCounters& counters, TileStage stage) {
  const std::int64_t now = nanoseconds_now();
  counters.nanoseconds[static_cast<int>(stage)] += now - counters.last_time;
  counters.last_time = now;
}

static_assert(std::is_trivial_v<Workspace>);

void TileWorkers::start_frame(std::size_t draw_count, bool timed) {
  workers_.resize(std::max<std::size_t>(workers_.size(), thread_count()));
  for (Worker& worker : workers_) {
    worker.lists.assign(draw_count, {FragmentQueue::kEnd, FragmentQueue::kEnd});
    worker.workspace->queue.lists = worker.lists.data();
    worker.workspace->queue.draw_count = 0;
    worker.workspace->layers = worker.layers.data();
    worker.workspace->counters = {.timed = timed};
  }
}

void TileWorkers::for_each_tile(const Bins& bins, Body body, double share_of_rest) {
  const int tiles = static_cast<int>(bins.tile_order().size());
  progress_.start_pass(tiles, share_of_rest);
  for (Worker& worker : workers_) worker.triangles.reserve(bins.most_in_a_tile());
  parallel_for(tiles, [&](int i) {
    Worker& worker = workers_[thread_index()];
    TileCounters& counters = worker.workspace->counters;
    if (counters.timed) counters.last_time = nanoseconds_now();
    const int tile = bins.tile_order()[i];
    body(bins.gather(tile, worker.triangles), tile, *worker.workspace);
    if (progress_.is_wanted()) progress_.count_tile();
  });
}

void TileWorkers::make_room_for_detours(std::size_t triangles) {
  for (Worker& worker : workers_) {
    worker.detour_workspace.reserve(1);
    worker.detour_triangles.reserve(triangles);
  }
}

void TileWorkers::take_detour(const Bins& bins, int tile_number, Body body) {
  Worker& worker = workers_[thread_index()];
  TileCounters& counters = worker.workspace->counters;
  const std::int64_t start = counters.timed ? nanoseconds_now() : 0;
  body(bins.gather(tile_number, worker.detour_triangles), tile_number, worker.detour_workspace[0]);
  if (!counters.timed) return;
  const std::int64_t taken = nanoseconds_now() - start;
  counters.shadow_nanoseconds += taken;
  counters.last_time += taken;
}

Workspace& TileWorkers::workspace() { return *workers_[thread_index()].workspace; }

TileCounters TileWorkers::totals() const {
  TileCounters sum{};
  for (const Worker& worker : workers_) {
    const TileCounters& counters = worker.workspace->counters;
    for (int stage = 0; stage < kTileStages; ++stage) sum.nanoseconds[stage] += counters.nanoseconds[stage];
    sum.shadow_nanoseconds += counters.shadow_nanoseconds;
    sum.samples_covered += counters.samples_covered;
    sum.fragments += counters.fragments;
    sum.shaded_pixels += counters.shaded_pixels;
    sum.lanes_issued += counters.lanes_issued;
  }
  return sum;
}

}  // namespace tessera
