#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include "random.hpp"
#include "rasterizer/fragments/on_lanes.hpp"

namespace tessera {
namespace {

/// Slot, triangle and samples.
using Fragment = std::tuple<int, int, int>;

/// A tile of 3 draws with 4 triangles each, whose z-buffer a test fills by hand.
struct QueuedTile {
  static constexpr int kTriangles = 12;

  explicit QueuedTile(const SamplePattern& samples) {
    for (int i = 0; i < kTriangles; ++i) triangles.push_back({.draw = i / 4, .triangle = i});
    tile = {.scissor = {0, 0, kTileSize, kTileSize},
            .samples = samples,
            .triangles = triangles.data(),
            .opaque_end = kTriangles,
            .masked_end = kTriangles,
            .blended_end = kTriangles};
    queue->lists = lists.data();
  }

  /// Patches of every size, from single samples to several strips.
  void paint_at_random(test::Random& random) {
    fill(0, kTilePixels, 255, kNoTriangle);
    for (const int length : {700, 300, 90, 16, 5, 1}) {
      for (int patch = 0; patch < 12; ++patch) {
        const int first = random.whole(0, kTilePixels - length);
        fill(first, first + length, length > 5 ? 255 : random.whole(1, 255), random.whole(-1, kTriangles - 1));
      }
    }
  }

  void fill(int begin, int end, int samples, int triangle) const {
    for (int s = 0; s < kMaxSamples; ++s) {
      for (int slot = begin; slot < end && (samples >> s & 1) != 0; ++slot) visibility->triangle[s].at[slot] = triangle;
    }
  }

  /// The triangles that a pixel shows, each with its samples.
  std::map<int, int> shown_in(int slot) const {
    std::map<int, int> shown;
    for (int s = 0; s < tile.samples.count; ++s) shown[visibility->triangle[s].at[slot]] |= 1 << s;
    return shown;
  }

  std::vector<BinnedTriangle> triangles;
  TileTriangles tile{};
  std::vector<FragmentQueue::Lists> lists{3, {FragmentQueue::kEnd, FragmentQueue::kEnd}};
  std::unique_ptr<Visibility> visibility = std::make_unique<Visibility>();
  std::unique_ptr<FragmentQueue> queue = std::make_unique<FragmentQueue>();
  std::vector<BlockSummary> summaries{kTilePixels};
};

template <class Check>
void for_random_tiles(Check check) {
  test::Random random(12);
  for (const Isa isa : supported_isas()) {
    for (const SamplePattern& samples : {kOneSample, kFourSamples, kEightSamples}) {
      SCOPED_TRACE(testing::Message() << isa_name(isa) << " with " << samples.count << " samples");
      const FragmentKernels& lanes = kernels<FragmentKernels>(isa);
      QueuedTile queued(samples);
      queued.paint_at_random(random);
      lanes.queue(queued.tile, *queued.visibility, *queued.queue, queued.summaries.data());
      check(lanes, queued);
    }
  }
}

TEST(FragmentQueue, GivesEachVisibleFragmentOnceInBatchesOfOneDraw) {
  for_random_tiles([](const FragmentKernels& lanes, QueuedTile& queued) {
    std::multiset<Fragment> expected;
    for (int slot = 0; slot < kTilePixels; ++slot) {
      for (const auto& [triangle, samples] : queued.shown_in(slot)) {
        if (triangle != kNoTriangle) expected.emplace(slot, triangle, samples);
      }
    }
    EXPECT_EQ(queued.queue->fragment_count, expected.size());

    std::multiset<Fragment> given;
    for (Fragments batch; lanes.next_batch(*queued.queue, *queued.visibility, kBatchSize, batch);) {
      ASSERT_LE(batch.count, kBatchSize);
      EXPECT_EQ(batch.count % lanes.count, 0);
      for (int i = 0; i < batch.count; ++i) {
        EXPECT_EQ(queued.triangles.at(batch.triangle[i]).draw, batch.draw);
        EXPECT_TRUE(i >= batch.aligned || batch.slot[i] == batch.slot[i - i % lanes.count] + i % lanes.count);
        if (batch.samples[i] != 0) given.emplace(batch.slot[i], batch.triangle[i], batch.samples[i]);
      }
    }
    EXPECT_EQ(given, expected);
    for (const FragmentQueue::Lists& left : queued.lists) EXPECT_EQ(left.blocks & left.singles, FragmentQueue::kEnd);
  });
}

TEST(FragmentQueue, SumsUpEachBlock) {
  for_random_tiles([](const FragmentKernels& lanes, const QueuedTile& queued) {
    for (int slot = 0; slot < kTilePixels; slot += lanes.count) {
      BlockSummary expected{};
      for (int lane = 0; lane < lanes.count; ++lane) {
        const std::map<int, int> shown = queued.shown_in(slot + lane);
        if (shown.rbegin()->first != kNoTriangle) expected.covered_lanes |= 1U << lane;
        expected.is_split |= shown.size() > 1;
        expected.shows_background |= shown.contains(kNoTriangle);
      }
      const BlockSummary& given = queued.summaries[slot];
      ASSERT_EQ(std::tie(given.covered_lanes, given.is_split, given.shows_background),
                std::tie(expected.covered_lanes, expected.is_split, expected.shows_background))
          << slot;
    }
  });
}

TEST(FragmentQueue, MergesNeighbouringBlocksOfOneDraw) {
  for (const Isa isa : supported_isas()) {
    if (isa == Isa::scalar) continue;  // It goes down single columns, whose slots are no neighbours.
    QueuedTile queued(kFourSamples);
    queued.fill(0, 1003, 255, 4);
    queued.fill(1003, 2048, 255, 7);
    queued.fill(2048, kTilePixels, 255, 8);
    kernels<FragmentKernels>(isa).queue(queued.tile, *queued.visibility, *queued.queue, queued.summaries.data());
    EXPECT_EQ(queued.queue->entry_count, 2) << isa_name(isa);
  }
}

}  // namespace
}  // namespace tessera
