#include "cli/timing/instructions.hpp"

#include <algorithm>
#include <utility>

#include <tessera/renderer/settings_table.hpp>

#include "cli/timing/callgrind.hpp"
#include "cli/timing/hardware_counter.hpp"

namespace tessera::app {
namespace {

/// What is lazy is made whole after two frames, so the fourth is like all later ones.
void draw_lead_in(const CountedFrame& frame, Picture& picture) {
  Settings settings = frame.lead_in.value_or(frame.settings);
  settings.threads = 1;
  for (int i = 0; i < 3; ++i) frame.renderer->render_into(picture, settings, frame.outputs);
}

/// Starts `counter` and stops it at the same points of each frame as the stopwatch.
template <class Counter>
void draw_counted(const std::vector<CountedFrame>& frames, Counter& counter) {
  std::vector<Picture> pictures(frames.size());
  // All preparation comes first, for Callgrind runs it several times as fast before it has started to count.
  for (std::size_t i = 0; i < frames.size(); ++i) draw_lead_in(frames[i], pictures[i]);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const CountedFrame& frame = frames[i];
    if (std::ranges::count(frames, frame.renderer, &CountedFrame::renderer) > 1) draw_lead_in(frame, pictures[i]);
    Settings settings = frame.settings;
    settings.threads = 1;
    frame.renderer->set_progress_callback([&, is_first = true](double done) mutable {
      if (std::exchange(is_first, false)) counter.start();
      if (done == 1) counter.stop(pictures[i].stats);
      return true;
    });
    frame.renderer->render_into(pictures[i], settings, frame.outputs);
    frame.renderer->set_progress_callback({});
  }
}

}  // namespace

double FrameCount::per_pixel() const {
  return shaded_pixels > 0 ? static_cast<double>(instructions) / static_cast<double>(shaded_pixels) : 0;
}

Option instructions_option() {
  return {
      "instructions", "",
      "Also count instructions, which no load disturbs. Without hardware counters, this needs Valgrind and is slow."};
}

bool is_callgrind_copy() { return Callgrind::is_copy(); }

Arguments with_countable_isa(Arguments arguments) {
  if (!is_callgrind_copy()) return arguments;
  Settings flags;
  apply_settings(flags, arguments.settings);
  if (std::ranges::count(supported_isas(), flags.isa) == 0) arguments.settings.push_back({"isa", "auto"});
  return arguments;
}

InstructionCounts count_instructions(const std::function<std::vector<CountedFrame>()>& make_frames) {
  if (is_callgrind_copy()) {
    Callgrind callgrind;
    draw_counted(make_frames(), callgrind);
    return {};
  }
  if (HardwareCounter counter; counter.is_sound()) {
    draw_counted(make_frames(), counter);
    if (counter.is_sound()) return counter.counts();
  }
  return Callgrind::run_copy();
}

}  // namespace tessera::app
