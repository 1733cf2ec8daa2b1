#pragma once

#include <tessera/core/isa.hpp>
#include <tessera/rasterizer/fragments/queue.hpp>

namespace tessera {

struct ListedRun {
  int begin, end;
  bool is_shared;
};

/// The queue and the runs on one instruction set, behind plain data.
struct FragmentKernels {
  int count;  ///< Of lanes.
  /// Leaves each block's summary at its first slot.
  void (*queue)(const TileTriangles& tile, const Visibility& visibility, FragmentQueue& queue, BlockSummary* summaries);
  bool (*next_batch)(FragmentQueue& queue, const Visibility& visibility, int capacity, Fragments& batch);
  /// Returns how many there are.
  int (*list_runs)(const Fragments& batch, ListedRun* runs);
};

}  // namespace tessera
