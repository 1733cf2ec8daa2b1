#include <algorithm>
#include <array>
#include <vector>

#include <gtest/gtest.h>

#include "rasterizer/fragments/on_lanes.hpp"

namespace tessera {
namespace {

constexpr int kMixed = -1;
using RunSpan = std::array<int, 3>;

/// A batch with one register for each of `triangles`. The result is each run's first register, the one past its last,
/// and whether it is shared.
std::vector<RunSpan> runs_of(const FragmentKernels& lanes, const std::vector<int>& triangles) {
  Fragments batch{.count = static_cast<int>(triangles.size()) * lanes.count};
  for (int i = 0; i < batch.count; ++i) {
    const int triangle = triangles[i / lanes.count];
    // A mixed register differs from triangle 5 in its last lane alone.
    batch.triangle[i] = triangle != kMixed ? triangle : 5 + int{(i + 1) % lanes.count == 0};
  }
  ListedRun listed[kBatchSize];
  std::vector<RunSpan> runs(lanes.list_runs(batch, listed));
  std::transform(listed, listed + runs.size(), runs.begin(), [&](const ListedRun& run) {
    return RunSpan{run.begin / lanes.count, run.end / lanes.count, int{run.is_shared}};
  });
  std::sort(runs.begin(), runs.end());
  return runs;
}

TEST(Runs, JoinNeighbouringRegistersOfOneTriangle) {
  for (const Isa isa : supported_isas()) {
    const FragmentKernels& lanes = kernels<FragmentKernels>(isa);
    EXPECT_EQ(runs_of(lanes, {}), std::vector<RunSpan>{});
    EXPECT_EQ(runs_of(lanes, {0, 0, 0, 3, 0, 0}), (std::vector<RunSpan>{{0, 3, 1}, {3, 4, 1}, {4, 6, 1}}));
  }
}

TEST(Runs, EndAtARegisterOfSeveralTriangles) {
  for (const Isa isa : supported_isas()) {
    const FragmentKernels& lanes = kernels<FragmentKernels>(isa);
    if (lanes.count == 1) continue;
    EXPECT_EQ(runs_of(lanes, {kMixed, 5, 5, kMixed, kMixed, 5, kMixed}),
              (std::vector<RunSpan>{{0, 1, 0}, {1, 3, 1}, {3, 4, 0}, {4, 5, 0}, {5, 6, 1}, {6, 7, 0}}));
  }
}

TEST(Runs, HaveRoomForAFullBatchOfEitherKind) {
  for (const Isa isa : supported_isas()) {
    const FragmentKernels& lanes = kernels<FragmentKernels>(isa);
    std::vector<int> triangles(kBatchSize / lanes.count);
    for (std::size_t i = 0; i < triangles.size(); ++i) triangles[i] = static_cast<int>(i);
    EXPECT_EQ(runs_of(lanes, triangles).size(), triangles.size());
    if (lanes.count == 1) continue;
    EXPECT_EQ(runs_of(lanes, std::vector(triangles.size(), kMixed)).size(), triangles.size());
  }
}

}  // namespace
}  // namespace tessera
