#include <atomic>
#include <cfenv>
#include <chrono>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef TESSERA_WITH_TBB
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#endif

#include <tessera/core/error.hpp>
#include <tessera/core/platform/cores.hpp>
#include <tessera/core/platform/parallel.hpp>

#include "refusal.hpp"

// Null, unless ThreadSanitizer is linked in.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __tsan_init();

namespace tessera::test {
namespace {

/// Whether a loop really has this many threads: each call waits for all the others, and gives up after a minute.
bool threads_meet(int count) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  std::atomic<int> arrived = 0;
  std::atomic<bool> met = true;
  parallel_for(count, [&](int /*i*/) {
    for (++arrived; arrived < count && met; std::this_thread::yield()) {
      if (std::chrono::steady_clock::now() > give_up) met = false;
    }
  });
  return met;
}

/// More than oneTBB has, so the pool serves them in every build.
int many_threads() { return static_cast<int>(std::thread::hardware_concurrency()) + 3; }

/// Runs loops inside a loop. Each call must have its own index, and no more may run at once than there are threads.
void expect_own_indices() {
  const int threads = thread_count();
  std::atomic<int> running = 0;
  const auto loop = [&](int count, const std::function<void()>& body) {
    std::vector<std::atomic<int>> users(threads);
    parallel_for(count, [&](int /*i*/) {
      EXPECT_EQ(thread_count(), threads);
      const int index = thread_index();
      EXPECT_EQ(++users.at(index), 1);
      body();
      EXPECT_EQ(thread_index(), index);
      --users.at(index);
    });
  };
  EXPECT_EQ(thread_index(), 0);
  loop(12, [&] {
    loop(20, [&] {
      EXPECT_LE(++running, threads);
      std::this_thread::yield();
      --running;
    });
  });
}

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
  expect_own_indices();
  for (const int threads : {7, 2, 1}) with_threads(threads, &expect_own_indices);
}

TEST(ParallelFor, ACallMayChooseItsOwnThreads) {
  with_threads(7, [] { parallel_for(6, [](int i) { with_threads(1 + i, &expect_own_indices); }); });
  EXPECT_TRUE(refuses<SettingError>([] { with_threads(-1, [] {}); }, "threads: -1"));
  EXPECT_TRUE(refuses<SettingError>([] { with_threads(1025, [] {}); }, "threads: 1025 is more than 1024"));
}

TEST(ParallelFor, ServesSeveralHostThreadsAtOnce) {
  std::vector<std::thread> hosts;
  for (const int threads : {0, 0, 2, 3, 7}) hosts.emplace_back(with_threads, threads, &expect_own_indices);
  for (std::thread& host : hosts) host.join();
}

TEST(ParallelFor, IdleThreadsJoinANestedLoop) {
  with_threads(many_threads(), [] {
    EXPECT_TRUE(threads_meet(thread_count()));
    for (const int busy : {0, 1}) {
      parallel_for(2, [&](int i) { EXPECT_TRUE(i != busy || threads_meet(thread_count())); });
    }
  });
}

TEST(ParallelFor, KeepsToTheUsableCoresByDefault) { EXPECT_LE(thread_count(), usable_cores()); }

#ifdef TESSERA_WITH_TBB
TEST(ParallelFor, KeepsToAHostsArena) {
  tbb::task_arena(1, 0).execute([] {
    EXPECT_EQ(thread_count(), 1);
    expect_own_indices();
    for (const int threads : {1, 2, 7}) with_threads(threads, &expect_own_indices);
  });
  tbb::task_arena(2, 0).execute(expect_own_indices);
}

TEST(ParallelFor, LeavesTheHostsLimitAlone) {
  const auto limit = [] { return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism); };
  const std::size_t before = limit();
  tbb::task_arena(1).execute([&] {
    for (const int threads : {2, many_threads()}) {
      with_threads(threads, [&] { parallel_for(9, [&](int /*i*/) { EXPECT_EQ(limit(), before); }); });
    }
  });
}
#endif

TEST(ParallelFor, HasItsThreadsAfterAFork) {
  if (__tsan_init != nullptr) GTEST_SKIP() << "ThreadSanitizer allows no threads in the child of a fork";
  const auto has_its_threads = [] {
    bool met = threads_meet(thread_count());
    with_threads(many_threads(), [&] { met = met && threads_meet(thread_count()); });
    return met;
  };
  ASSERT_TRUE(has_its_threads());
  const pid_t child = fork();
  if (child == 0) _exit(has_its_threads() ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(has_its_threads());
}

#ifdef __GLIBC__
TEST(ParallelFor, SaysWhenTheSystemRefusesAThread) {
  pthread_attr_t usual;
  pthread_attr_t impossible;
  pthread_getattr_default_np(&usual);
  pthread_attr_init(&impossible);
  pthread_attr_setstacksize(&impossible, std::size_t{1} << 60);
  pthread_setattr_default_np(&impossible);
  const auto loop = [] { parallel_for(9, [](int /*i*/) { ADD_FAILURE() << "an item has started"; }); };
  EXPECT_TRUE(refuses<LimitError>([&] { with_threads(many_threads() + 9, loop); }, "threads: the system allows only"));
  pthread_setattr_default_np(&usual);
  pthread_attr_destroy(&usual);
  pthread_attr_destroy(&impossible);
  with_threads(many_threads(), [] { EXPECT_TRUE(threads_meet(thread_count())); });
}
#endif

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
