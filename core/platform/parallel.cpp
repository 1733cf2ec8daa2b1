#include <algorithm>
#include <exception>
#include <functional>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#ifdef TESSERA_WITH_TBB
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif
#if __has_include(<pthread.h>)
#include <pthread.h>
#endif

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/platform/cores.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/platform/loop_runner.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/platform/thread_pool.hpp>

namespace tessera {
namespace {

/// What a thread is working on. Outside `with_threads` and `parallel_for`, it has no team.
struct ThreadRole {
  Team* team = nullptr;
  const PoolJob* job = nullptr;
  int index = 0;
  LoopRunner* runner = nullptr;
};

thread_local ThreadRole thread_role;

/// While this lives, the thread has the role, and the standard floating-point environment.
class RoleScope {
 public:
  explicit RoleScope(const ThreadRole& role) : before_(std::exchange(thread_role, role)) {}
  ~RoleScope() { thread_role = before_; }
  RoleScope(const RoleScope&) = delete;
  RoleScope& operator=(const RoleScope&) = delete;

 private:
  ThreadRole before_;
  StandardFloatEnvironment environment_;
};

#ifdef TESSERA_WITH_TBB

/// oneTBB's threads do not come back in the child of a fork.
bool has_forked = false;
#if __has_include(<pthread.h>)
[[maybe_unused]] const int fork_watcher = pthread_atfork(nullptr, nullptr, [] { has_forked = true; });
#endif

int threads_without_a_team() { return std::min(usable_cores(), tbb::this_task_arena::max_concurrency()); }

/// oneTBB ends the process if the system refuses it a thread, so Tessera does not start its threads for a caller that
/// has no use for them itself.
bool caller_uses_tbb() { return tbb::this_task_arena::current_thread_index() != tbb::task_arena::not_initialized; }

/// A team as large as the caller's arena shares that arena's threads with the host program. Any other is left to the
/// pool: oneTBB would need a new arena for it, and for a larger one a limit that binds the whole process.
Team make_team(int size) {
  return {size, !has_forked && caller_uses_tbb() && size == tbb::this_task_arena::max_concurrency()};
}

void run_on_team(PoolJob& job) {
  if (!job.team.in_arena) return run_in_pool(job);
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(0, std::min(job.count, job.team.size), job.take_items, tbb::simple_partitioner()); });
}

#else

int threads_without_a_team() { return usable_cores(); }

Team make_team(int size) { return {size}; }

void run_on_team(PoolJob& job) { run_in_pool(job); }

#endif

}  // namespace

void parallel_for(int count, FunctionRef<void(int)> body) {
  if (thread_role.runner != nullptr) return thread_role.runner->run(count, body);
  Team own_team = make_team(thread_count());
  PoolJob job = {
      .team = thread_role.team != nullptr ? *thread_role.team : own_team, .parent = thread_role.job, .count = count};
  std::mutex failure_mutex;
  std::exception_ptr failure;
  int failed_at = count;

  // A shared counter, unlike a split range, lets the caller put the heavy items first.
  const auto take_items = [&](int index) {
    const RoleScope scope({&job.team, &job, index});
    for (int i = job.next++; i < count; i = job.next++) {
      try {
        body(i);
      } catch (...) {
        job.next = count;
        const std::lock_guard lock(failure_mutex);
        if (i < failed_at) failure = std::current_exception();
        failed_at = std::min(failed_at, i);
      }
    }
  };
  job.take_items = std::cref(take_items);  // A reference needs no allocation.

  if (count > 1 && job.team.size > 1) {
    run_on_team(job);
  } else {
    take_items(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void with_threads(int threads, FunctionRef<void()> work) {
  if (threads < 0) throw SettingError(fmt::format("threads: {} is negative", threads));
  if (threads > kMaxThreads) throw SettingError(fmt::format("threads: {} is more than {}", threads, kMaxThreads));
  Team team = make_team(threads == 0 ? thread_count() : threads);
  const bool keeps_team = thread_role.team != nullptr && thread_role.team->size == team.size;
  const RoleScope scope(keeps_team ? thread_role : ThreadRole{&team});
  work();
}

void with_loop_runner(LoopRunner& runner, int threads, FunctionRef<void()> work) {
  Team team = {threads};
  const RoleScope scope({.team = &team, .runner = &runner});
  work();
}

int thread_count() { return thread_role.team != nullptr ? thread_role.team->size : threads_without_a_team(); }

int thread_index() { return thread_role.index; }

}  // namespace tessera
