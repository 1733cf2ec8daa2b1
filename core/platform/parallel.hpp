#pragma once

#include <tessera/core/platform/function_ref.hpp>

namespace tessera {

/// Calls `body(i)` for each i in [0, count) on all threads, starting them in rising order, each under the standard
/// floating-point environment. If calls throw, the exception of the lowest i is rethrown. Loops may nest.
void parallel_for(int count, FunctionRef<void(int)> body);

/// Runs `work` under the standard floating-point environment, with every `parallel_for` inside it on `threads` threads.
/// 0 keeps the number in force, which at first is one per core.
void with_threads(int threads, FunctionRef<void()> work);

/// How many threads a `parallel_for` called from here may use.
int thread_count();

/// A number below `thread_count()` that no other running call of the innermost `parallel_for` has.
int thread_index();

}  // namespace tessera
