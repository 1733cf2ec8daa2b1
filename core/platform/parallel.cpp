#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/platform/parallel.hpp>

namespace tessera {

void parallel_for(int count, const std::function<void(int)>& body) {
  std::atomic<int> next = 0;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  int failed_at = count;

  // A shared counter, unlike a split range, lets the caller put the heavy items first.
  const auto drain = [&](int /*worker*/) {
    const StandardFloatEnvironment environment;
    for (int i = next++; i < count; i = next++) {
      try {
        body(i);
      } catch (...) {
        next = count;
        const std::lock_guard lock(failure_mutex);
        if (i < failed_at) failure = std::current_exception();
        failed_at = std::min(failed_at, i);
      }
    }
  };

  const int workers = std::min(count, thread_count());
  if (workers > 1) {
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, workers, drain, tbb::simple_partitioner()); });
  } else {
    drain(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void with_threads(int threads, const std::function<void()>& work) {
  const auto run = [&] {
    const StandardFloatEnvironment environment;
    work();
  };
  if (threads == 0 || threads == thread_count()) {
    run();
  } else if (threads < thread_count()) {
    tbb::task_arena(threads).execute(run);
  } else {
    const tbb::global_control oversubscribe(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(run);
  }
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

int thread_index() { return std::max(0, tbb::this_task_arena::current_thread_index()); }

}  // namespace tessera
