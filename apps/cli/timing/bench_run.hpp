#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tessera/renderer/renderer.hpp>

#include "cli/timing/instructions.hpp"
#include "cli/timing/statistics.hpp"

namespace tessera::app {

/// In the order of the report.
template <class Value>
using Named = std::vector<std::pair<std::string, Value>>;

struct StageTiming {
  Estimate milliseconds;
  double noise = 0;  ///< Half the width of the middle half.
};

/// What else went on in the machine.
struct MachineState {
  std::string yardstick_kind;
  Pace pace;
  double waiting = 0;  ///< The share of their time that the frames' threads spent waiting for a core.

  bool is_busy() const { return waiting > kNoticeableNoise; }
};

struct BenchResult {
  Named<std::string> conditions;  ///< What ran: the scene, its settings, the version, the CPU and instruction set.
  int pixel_revision = 0;
  int threads = 1;
  int frames = 0;
  Spread frame_ms;
  Estimate frame_estimate;    ///< Of `frame_ms.median`.
  Named<StageTiming> stages;  ///< Their medians add up to that.
  /// A frame's processor time on one thread, at the machine's median pace. Files of release 0.1.0 lack it.
  std::optional<Estimate> work_ms;
  MachineState machine;
  Named<double> counts;  ///< The same in every run: triangles, fragments, overdraw and so on.
  double shaded_pixels = 0;
  int shadow_maps = 0;
  int shadow_maps_cached = 0;
  std::optional<InstructionCounts> instructions;  ///< Of one frame.
  double load_ms = 0;
  double first_frame_ms = 0;  ///< With all that it prepares.

  /// From milliseconds a frame to nanoseconds a shaded pixel.
  Estimate per_pixel(const Estimate& time) const {
    return shaded_pixels > 0 ? time * (1e6 / shaded_pixels) : Estimate{};
  }
};

/// The frames of a benchmark. With a step, the camera circles the scene.
struct Flight {
  Settings settings;
  double orbit_step = 0;
  bool redraws_shadows = false;
  int frames = 1;

  Settings settings_at(int frame) const;
  Outputs outputs() const { return {.linear = false, .redraw_shadows = redraws_shadows}; }
};

/// Fills in all but the conditions, the load time and the instructions. `warn` hears each warning once.
BenchResult run_bench(Scene scene, const Flight& flight, const std::function<void(const std::string&)>& warn);

}  // namespace tessera::app
