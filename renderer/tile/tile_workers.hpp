#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <tessera/rasterizer/geometry/bins.hpp>
#include <tessera/renderer/tile/frame.hpp>
#include <tessera/renderer/tile/progress.hpp>

namespace tessera {

/// The threads' workspaces, which last from frame to frame.
class TileWorkers {
 public:
  using Body = std::function<void(const TileTriangles& tile, int tile_number, Workspace& work)>;

  /// Makes room for this many draws on the current number of threads, and zeroes the counters.
  void start_frame(std::size_t draw_count, bool timed);
  /// Calls `body` for each tile of `bins`, in parallel. For the progress, this pass is `share_of_rest` of the work
  /// that is left. The default suits a small pass, such as a shadow map. Throws Cancelled between two tiles.
  void for_each_tile(const Bins& bins, const Body& body, double share_of_rest = 0.02);
  Progress& progress() { return progress_; }
  /// The calling thread's.
  Workspace& workspace();
  TileCounters totals() const;

 private:
  struct Worker {
    std::unique_ptr<Workspace> workspace;
    Buffer<Layers> layers{1};  ///< Untouched unless something is blended.
    std::vector<BinnedTriangle> triangles;
    std::vector<FragmentQueue::Lists> lists;
  };
  std::vector<Worker> workers_;
  Progress progress_;
};

/// Of a steady clock.
std::int64_t nanoseconds_now();

}  // namespace tessera
