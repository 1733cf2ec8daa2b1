#pragma once

#include <atomic>
#include <functional>

namespace tessera {

/// A limit on the threads that work at once on an outermost job and on all the jobs nested in it.
struct Team {
  int size = 1;
  bool in_arena = false;  ///< Whether oneTBB runs its jobs, and not the pool.
  int working = 1;        ///< The thread that made the team, and those that the pool has lent to it.
};

/// Numbered items that several threads take in turn. It lives on the stack of the thread that waits for it.
struct PoolJob {
  Team& team;
  const PoolJob* parent;  ///< The job of the same team that this one is nested in, if any.
  int count;
  /// Takes items until none is left, and throws nothing. Each call gets its own `index`, below the team's size.
  std::function<void(int index)> take_items;
  std::atomic<int> next = 0;  ///< The first item that nobody has taken.

  // The pool's own.
  int joined = 0;   ///< How many threads have come to help.
  int helping = 0;  ///< How many of them are still here.
};

/// Works on `job` with the help of the process's pool of threads, and returns when all its items are done.
/// Throws LimitError, before any item has started, if the system refuses a thread.
void run_in_pool(PoolJob& job);

}  // namespace tessera
