#include <tessera/rasterizer/fragments/runs.hpp>

#include "on_lanes.hpp"

namespace tessera {
namespace {

void queue_on_lanes(const TileTriangles& tile, const Visibility& visibility, FragmentQueue& queue,
                    BlockSummary* summaries) {
  queue_fragments<NativeFloat>(tile, visibility, queue, [&](int slot, BlockSummary block) { summaries[slot] = block; });
}

int list_runs_on_lanes(const Fragments& batch, ListedRun* runs) {
  int count = 0;
  Runs<NativeFloat>(batch).for_each([&]<class Run>(Run run) {
    runs[count++] = {run.begin, run.end(), std::is_same_v<Run, SharedRun<NativeFloat>>};
  });
  return count;
}

}  // namespace

template <>
const FragmentKernels& kernels_for<FragmentKernels, Isa::TESSERA_ISA>() {
  static constexpr FragmentKernels kTable = {kLanes<NativeFloat>, queue_on_lanes, next_batch<NativeFloat>,
                                             list_runs_on_lanes};
  return kTable;
}

}  // namespace tessera
