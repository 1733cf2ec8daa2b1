#pragma once

#include <functional>

namespace tessera {

/// Takes the threads' place, for a benchmark that times each task.
class LoopRunner {
 public:
  /// Stands for one `parallel_for`. It must call `body` on the calling thread.
  virtual void run(int count, const std::function<void(int)>& body) = 0;

 protected:
  ~LoopRunner() = default;
};

/// Runs `work`, which divides itself up as for this many threads, and hands each of its loops to `runner`.
void with_loop_runner(LoopRunner& runner, int threads, const std::function<void()>& work);

}  // namespace tessera
