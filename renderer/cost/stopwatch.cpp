#include <algorithm>
#include <ctime>
#include <utility>

#include <tessera/renderer/cost/yardstick.hpp>
#include <tessera/renderer/tile/tile_workers.hpp>
#include <tessera/renderer/timing.hpp>

namespace tessera::detail {
namespace {

/// The machine's speed changes within a frame, so the yardstick runs between tiles, after this many of its own times.
constexpr double kYardsticksPerSlice = 20;

double thread_microseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

/// Never 0, however coarse the clock is.
double microseconds_since(double start) { return std::max(thread_microseconds() - start, 1e-3); }

double time_yardstick(Yardstick& yardstick) {
  yardstick.warm_up();
  const double start = thread_microseconds();
  yardstick.run();
  return microseconds_since(start);
}

}  // namespace

Stopwatch::Stopwatch() : yardstick_(std::make_unique<Yardstick>()) {}
Stopwatch::~Stopwatch() = default;

void Stopwatch::start() {
  lap_us_ = lap_yardsticks_ = 0;
  last_yardstick_us_ = time_yardstick(*yardstick_);
  slice_start_us_ = thread_microseconds();
}

void Stopwatch::split() {
  const double slice_us = microseconds_since(slice_start_us_);
  const double before = std::exchange(last_yardstick_us_, time_yardstick(*yardstick_));
  lap_us_ += slice_us;
  lap_yardsticks_ += slice_us / ((before + last_yardstick_us_) / 2);
  slice_start_us_ = thread_microseconds();
}

Lap Stopwatch::finish() { return {lap_us_ / 1e3, paces_.emplace_back(lap_us_ / lap_yardsticks_)}; }

Lap Stopwatch::time(const std::function<void()>& work) {
  start();
  work();
  split();
  return finish();
}

Lap Stopwatch::time_frame(Renderer& renderer, Picture& picture, const Settings& settings, const Outputs& outputs) {
  const auto draw = [&] { renderer.render_into(picture, settings, outputs); };
  if (settings.threads != 1) {
    const double yardstick_us = time(draw).yardstick_us;
    return {picture.stats.frame_ms, yardstick_us};
  }

  // The thread's clock needs a system call, so each tile looks only at the wall clock.
  std::optional<std::int64_t> slice_end;
  renderer.set_progress_callback([&](double done) {
    if (slice_end && done < 1 && nanoseconds_now() < *slice_end) return true;
    slice_end ? split() : start();
    slice_end = nanoseconds_now() + static_cast<std::int64_t>(kYardsticksPerSlice * last_yardstick_us_ * 1e3);
    return true;
  });
  try {
    draw();
  } catch (...) {
    renderer.set_progress_callback({});
    throw;
  }
  renderer.set_progress_callback({});
  return finish();
}

Pace Stopwatch::pace() const {
  std::vector<double> sorted = paces_;
  std::ranges::sort(sorted);
  const std::size_t tenth = sorted.size() / 10;
  const double median = sorted[sorted.size() / 2];
  return {median, (sorted[sorted.size() - 1 - tenth] - sorted[tenth]) / median};
}

}  // namespace tessera::detail
