#pragma once

#include <vector>

#include <tessera/core/platform/function_ref.hpp>
#include <tessera/rasterizer/geometry/bins.hpp>
#include <tessera/renderer/tile/frame.hpp>
#include <tessera/renderer/tile/progress.hpp>

namespace tessera {

/// The threads' workspaces, which last from frame to frame.
class TileWorkers {
 public:
  using Body = FunctionRef<void(const TileTriangles& tile, int tile_number, Workspace& work)>;

  /// Makes room for this many draws on the current number of threads, and zeroes the counters.
  void start_frame(std::size_t draw_count, bool timed);
  /// Calls `body` for each tile of `bins`, in parallel. For the progress, this pass is `share_of_rest` of the work
  /// that is left. The default suits a small pass, such as a shadow map. Throws Cancelled between two tiles.
  void for_each_tile(const Bins& bins, Body body, double share_of_rest = 0.02);
  /// Calls `body` for one tile of a shadow map, on a thread that is in the middle of lighting another tile. Call
  /// `make_room_for_detours` first, between passes.
  void take_detour(const Bins& bins, int tile_number, Body body);
  void make_room_for_detours(std::size_t triangles);
  Progress& progress() { return progress_; }
  /// The calling thread's.
  Workspace& workspace();
  TileCounters totals() const;

 private:
  struct Worker {
    Zeroed<Workspace> workspace;
    Buffer<Layers> layers{1};  ///< Untouched unless something is blended.
    std::vector<BinnedTriangle> triangles;
    std::vector<FragmentQueue::Lists> lists;
    Buffer<Workspace> detour_workspace;
    std::vector<BinnedTriangle> detour_triangles;
  };
  std::vector<Worker> workers_;
  Progress progress_;
};

/// Of a steady clock.
std::int64_t nanoseconds_now();

}  // namespace tessera
