#pragma once

#include <functional>
#include <vector>

namespace tessera::cores {

/// What one thread does from start to end: stretches of work, and between each two a loop that it waits for.
struct Task {
  std::vector<double> milliseconds;
  std::vector<std::vector<Task>> loops;
};

/// Runs `work` on this thread alone, divided up as for `threads`, and times each task by the thread's CPU clock.
Task record_tasks(int threads, const std::function<void()>& work);

/// When the task would end on this many cores. Each free core takes the next item of the innermost loop that has one.
/// A loop's items start `wake_milliseconds` late.
double simulate(const Task& task, int cores, double wake_milliseconds);

}  // namespace tessera::cores
