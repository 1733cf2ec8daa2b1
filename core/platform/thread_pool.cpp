#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

#include <fmt/format.h>
#if __has_include(<pthread.h>)
#include <pthread.h>
#endif

#include <tessera/core/error.hpp>
#include <tessera/core/platform/cores.hpp>
#include <tessera/core/platform/thread_pool.hpp>

namespace tessera {
namespace {

/// Threads that help with whatever jobs are open. A job's own thread works on it too, so no job waits for a helper.
class ThreadPool {
 public:
  void run(PoolJob& job) {
    open(job);
    job.take_items(0);
    finish(job);
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Lock = std::unique_lock<std::mutex>;

  /// How long an idle thread stays awake. A frame's jobs follow each other more quickly than a sleeper wakes.
  static constexpr std::chrono::microseconds kPatience{200};

  void open(PoolJob& job) {
    Lock lock(mutex_, std::defer_lock);
    lock_awake(lock);
    // Teams that run at once share a thread per core. A larger team gets what it asks for.
    int demand = job.team.size - 1;
    for (const PoolJob* other : jobs_) demand += &other->team != &job.team ? other->team.size - 1 : 0;
    start_threads(std::min(demand, std::max(job.team.size, usable_cores()) - 1));

    jobs_.push_back(&job);
    ++changes_;
    const int wanted = std::min(job.count - 1, job.team.size - job.team.working);
    lock.unlock();
    for (int i = 0; i < wanted; ++i) job_opened_.notify_one();
    if (job.parent != nullptr) job_changed_.notify_all();
  }

  /// Waits for the job's helpers, and helps with the jobs that they open inside it. Any other job could keep this
  /// thread for long, or need a lock that it holds.
  void finish(PoolJob& job) {
    Lock lock(mutex_, std::defer_lock);
    lock_awake(lock);
    for (Clock::time_point idle_since = Clock::now(); job.helping > 0;) {
      if (PoolJob* nested = find_job([&](const PoolJob& other) { return is_inside(other, job); })) {
        help(*nested, lock);
        idle_since = Clock::now();
      } else {
        wait(job_changed_, idle_since, lock);
      }
    }
    std::erase(jobs_, &job);
  }

  /// The life of one of the pool's threads.
  [[noreturn]] void serve() {
    Lock lock(mutex_);
    for (Clock::time_point idle_since = Clock::now();;) {
      if (PoolJob* job = find_job([](const PoolJob& other) { return other.team.working < other.team.size; })) {
        ++job->team.working;
        help(*job, lock);
        --job->team.working;
        idle_since = Clock::now();
      } else {
        wait(job_opened_, idle_since, lock);
      }
    }
  }

  /// The job outlives this call for as long as the lock is kept.
  void help(PoolJob& job, Lock& lock) {
    const int index = ++job.joined;
    ++job.helping;
    lock.unlock();
    job.take_items(index);
    lock_awake(lock);
    if (--job.helping > 0) return;
    ++changes_;
    job_changed_.notify_all();
  }

  /// The oldest suitable job that has items left.
  template <class Predicate>
  PoolJob* find_job(Predicate suits) const {
    for (PoolJob* job : jobs_) {
      if (job->next < job->count && suits(*job)) return job;
    }
    return nullptr;
  }

  static bool is_inside(const PoolJob& inner, const PoolJob& outer) {
    return inner.parent != nullptr && (inner.parent == &outer || is_inside(*inner.parent, outer));
  }

  /// Returns when it is worth looking at the jobs again.
  void wait(std::condition_variable& signal, Clock::time_point idle_since, Lock& lock) {
    const auto is_patient = [&] { return Clock::now() < idle_since + kPatience; };
    if (!is_patient()) return signal.wait(lock);
    const unsigned seen = changes_;
    lock.unlock();
    while (changes_ == seen && is_patient()) std::this_thread::yield();
    lock_awake(lock);
  }

  /// The lock is held so briefly that sleeping for it would cost more.
  static void lock_awake(Lock& lock) {
    while (!lock.try_lock()) std::this_thread::yield();
  }

  void start_threads(int wanted) {
    try {
      for (; threads_ < wanted; ++threads_) std::thread([this] { serve(); }).detach();
    } catch (const std::system_error& error) {
      throw LimitError(fmt::format("threads: the system allows only {} of {} ({}); ask for fewer", threads_ + 1,
                                   wanted + 1, error.code().message()));
    }
  }

  std::mutex mutex_;  ///< Guards the pool, its jobs' counts of helpers, and their teams.
  std::vector<PoolJob*> jobs_;
  int threads_ = 0;
  std::atomic<unsigned> changes_ = 0;    ///< Idle threads that are awake watch this.
  std::condition_variable job_opened_;   ///< Wakes the pool's threads.
  std::condition_variable job_changed_;  ///< Wakes threads in `finish`.
};

/// Never destroyed, for a host's thread may still be drawing while the process exits.
ThreadPool& thread_pool() {
  static auto* const pool = new ThreadPool;
  return *pool;
}

#if __has_include(<pthread.h>)
/// The child of a fork has none of the threads, and one of them may have held the lock, so its pool starts afresh.
/// The parent first makes sure that the pool is not half made.
[[maybe_unused]] const int fork_handler =
    pthread_atfork([] { thread_pool(); }, nullptr, [] { new (&thread_pool()) ThreadPool; });
#endif

}  // namespace

void run_in_pool(PoolJob& job) { thread_pool().run(job); }

}  // namespace tessera
