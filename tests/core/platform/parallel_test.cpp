#include <atomic>
#include <cfenv>
#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>

#include "refusal.hpp"

namespace tessera::test {
namespace {

TEST(ParallelFor, CallsEachIndexOnceEvenWhenNested) {
  for (const int threads : {1, 2, 7}) {
    std::vector<std::atomic<int>> calls(40 * 25);
    with_threads(threads, [&] {
      EXPECT_EQ(thread_count(), threads);
      parallel_for(0, [&](int i) { ++calls[i]; });
      parallel_for(40, [&](int row) { parallel_for(25, [&](int column) { ++calls[row * 25 + column]; }); });
    });
    for (const std::atomic<int>& count : calls) ASSERT_EQ(count, 1);
  }
}

TEST(ParallelFor, OneThreadGoesInRisingOrder) {
  std::vector<int> order;
  with_threads(1, [&] { parallel_for(4, [&](int i) { order.push_back(i); }); });
  EXPECT_EQ(order, (std::vector{0, 1, 2, 3}));
}

TEST(ParallelFor, RunningCallsNeverShareAThreadIndex) {
  with_threads(7, [] {
    std::vector<std::atomic<int>> users(thread_count());
    parallel_for(500, [&](int /*i*/) {
      std::atomic<int>& mine = users.at(thread_index());
      EXPECT_EQ(++mine, 1);
      std::this_thread::yield();
      --mine;
    });
  });
}

TEST(ParallelFor, RethrowsTheLowestFailure) {
  const auto fail_from_13 = [](int i) {
    if (i == 13) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (i >= 13) throw DataError("<" + std::to_string(i) + ">");
  };
  EXPECT_TRUE(refuses<DataError>([&] { with_threads(7, [&] { parallel_for(100, fail_from_13); }); }, "<13>"));
}

TEST(ParallelFor, RoundsToNearestWhateverTheHostChose) {
  std::atomic<int> wrong = 0;
  std::fesetround(FE_UPWARD);
  parallel_for(50, [&](int /*i*/) { wrong += std::fegetround() == FE_TONEAREST ? 0 : 1; });
  const int afterwards = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(wrong, 0);
  EXPECT_EQ(afterwards, FE_UPWARD);
}

}  // namespace
}  // namespace tessera::test
