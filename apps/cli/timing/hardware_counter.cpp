#include "cli/timing/hardware_counter.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace tessera::app {

HardwareCounter::HardwareCounter() {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_HARDWARE;
  event.config = PERF_COUNT_HW_INSTRUCTIONS;
  event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  event.exclude_kernel = event.exclude_hv = 1;
  constexpr long kThisThread = 0, kAnyCore = -1, kNoGroup = -1;
  file_ = static_cast<int>(syscall(SYS_perf_event_open, &event, kThisThread, kAnyCore, kNoGroup, PERF_FLAG_FD_CLOEXEC));
  is_sound_ = file_ >= 0;
}

HardwareCounter::~HardwareCounter() {
  if (file_ >= 0) close(file_);
}

HardwareCounter::Reading HardwareCounter::take_reading() {
  Reading reading;
  if (read(file_, &reading, sizeof reading) != sizeof reading) is_sound_ = false;
  return reading;
}

void HardwareCounter::start() { start_ = take_reading(); }

void HardwareCounter::stop(const FrameStats& stats) {
  const Reading end = take_reading();
  // A counter pauses while a profiler has its register, or while the thread is on a hybrid CPU's other kind of core.
  const bool has_paused =
      end.nanoseconds_enabled - start_.nanoseconds_enabled != end.nanoseconds_running - start_.nanoseconds_running;
  // Some virtual machines offer a counter that stands still.
  if (has_paused || end.instructions == start_.instructions) is_sound_ = false;
  counts_.isa = isa_name(stats.isa);
  counts_.frames.push_back({static_cast<std::int64_t>(end.instructions - start_.instructions), stats.shaded_pixels});
}

}  // namespace tessera::app
