#pragma once

#include <tessera/core/platform/function_ref.hpp>

namespace tessera {

/// Takes the threads' place, for a benchmark that times each task.
class LoopRunner {
 public:
  /// Stands for one `parallel_for`. It must call `body` on the calling thread.
  virtual void run(int count, FunctionRef<void(int)> body) = 0;

 protected:
  ~LoopRunner() = default;
};

/// Runs `work`, which divides itself up as for this many threads, and hands each of its loops to `runner`.
void with_loop_runner(LoopRunner& runner, int threads, FunctionRef<void()> work);

}  // namespace tessera
