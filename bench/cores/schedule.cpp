#include "schedule.hpp"

#include <ctime>
#include <deque>
#include <map>
#include <utility>

#include <tessera/core/platform/loop_runner.hpp>

namespace tessera::cores {
namespace {

class TaskRecorder final : public LoopRunner {
 public:
  Task record(const std::function<void()>& work) {
    Task task;
    Task* const outer = std::exchange(current_, &task);
    lap();
    work();
    task.milliseconds.push_back(lap());
    current_ = outer;
    return task;
  }

  void run(int count, FunctionRef<void(int)> body) override {
    current_->milliseconds.push_back(lap());
    std::vector<Task> items(count);
    for (int i = 0; i < count; ++i) items[i] = record([&] { body(i); });
    current_->loops.push_back(std::move(items));
  }

 private:
  double lap() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    const double now = static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    return now - std::exchange(last_, now);
  }

  Task* current_ = nullptr;
  double last_ = 0;
};

/// A task under way.
struct Run {
  const Task* task;
  Run* waiter;  ///< Whose loop it is an item of.
  std::size_t stretch = 0;
  std::size_t items_left = 0;
};

}  // namespace

Task record_tasks(int threads, const std::function<void()>& work) {
  TaskRecorder recorder;
  Task task;
  with_loop_runner(recorder, threads, [&] { task = recorder.record(work); });
  return task;
}

double simulate(const Task& task, int cores, double wake_milliseconds) {
  std::deque<Run> runs = {{&task, nullptr}};
  std::vector<Run*> ready = {&runs.front()};  // The next to start is last.
  std::multimap<double, Run*> busy;           // By when each one's stretch ends.
  double now = 0;
  while (!ready.empty() || !busy.empty()) {
    for (; !ready.empty() && std::ssize(busy) < cores; ready.pop_back()) {
      Run* run = ready.back();
      const bool wakes_others = run->stretch < run->task->loops.size() && run->task->loops[run->stretch].size() > 1;
      busy.emplace(now + run->task->milliseconds[run->stretch] + (wakes_others ? wake_milliseconds : 0), run);
    }
    const auto ended = busy.extract(busy.begin());
    now = ended.key();
    Run* run = ended.mapped();
    if (run->stretch == run->task->loops.size()) {
      if (run->waiter != nullptr && --run->waiter->items_left == 0) ready.push_back(run->waiter);
      continue;
    }
    const std::vector<Task>& items = run->task->loops[run->stretch++];
    run->items_left = items.size();
    if (items.empty()) ready.push_back(run);
    for (std::size_t i = items.size(); i > 0; --i) ready.push_back(&runs.emplace_back(Run{&items[i - 1], run}));
  }
  return now;
}

}  // namespace tessera::cores
