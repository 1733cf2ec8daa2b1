#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/version.hpp>

#include "cli/command.hpp"
#include "cli/output/sequence.hpp"
#include "cli/reports/bench_report.hpp"
#include "cli/reports/json_output.hpp"
#include "common/open_scene.hpp"
#include "common/platform.hpp"

namespace tessera::app {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kDefaultFrames = 30;
/// After the first frame, which prepares the scene: these fill the caches and wake the threads.
constexpr int kWarmUpFrames = 2;
constexpr int kMostStageFrames = 15;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// The frames of a benchmark. With a step, the camera circles the scene.
struct Flight {
  Renderer renderer;
  Settings settings;
  double orbit_step = 0;
  Picture picture;

  FrameStats draw(int frame, bool stage_times) {
    Settings moved = settings;
    moved.camera.orbit.x += std::fmod(orbit_step * frame, 360);
    renderer.render_into(picture, moved, {.linear = false, .stage_times = stage_times});
    return picture.stats;
  }
};

std::string flags_text(const Flight& flight) {
  std::vector<std::string> flags;
  for (const SceneSetting& setting : changed_settings(flight.settings)) {
    if (find_setting(setting.name).group == SettingGroup::machine) continue;
    flags.push_back(fmt::format("--{}={}", setting.name, setting.value));
  }
  if (flight.orbit_step != 0) flags.push_back(fmt::format("--orbit-step={}", flight.orbit_step));
  return fmt::format("{}", fmt::join(flags, " "));
}

double ratio(double amount, double per) { return per > 0 ? amount / per : 0; }

double median_of(const std::vector<FrameStats>& frames, std::int64_t FrameStats::*counter) {
  std::vector<double> values;
  values.reserve(frames.size());
  for (const FrameStats& frame : frames) values.push_back(static_cast<double>(frame.*counter));
  return std::round(spread_of(values).median);
}

Named<double> counts_of(const std::vector<FrameStats>& frames, int samples) {
  const auto count = [&](std::int64_t FrameStats::*counter) { return median_of(frames, counter); };
  return {{"triangles_in", count(&FrameStats::triangles_in)},
          {"triangles_culled", std::max(0.0, count(&FrameStats::triangles_in) - count(&FrameStats::triangles_drawn))},
          {"triangles_drawn", count(&FrameStats::triangles_drawn)},
          {"fragments", count(&FrameStats::fragments)},
          {"shaded_pixels", count(&FrameStats::shaded_pixels)},
          {"overdraw", ratio(count(&FrameStats::samples_covered), count(&FrameStats::shaded_pixels) * samples)},
          {"lane_use", ratio(count(&FrameStats::fragments), count(&FrameStats::lanes_issued))}};
}

Named<StageTiming> stages_of(const std::vector<FrameStats>& frames) {
  Named<StageTiming> stages;
  std::map<std::string, std::vector<double>> times;
  for (const FrameStats& frame : frames) {
    for (const StageTime& stage : frame.stages) {
      if (!times.contains(stage.name)) stages.emplace_back(stage.name, StageTiming{});
      times[stage.name].push_back(stage.milliseconds);
    }
  }
  for (auto& [name, timing] : stages) {
    times[name].resize(frames.size());
    const Spread spread = spread_of(times[name]);
    timing = {spread.median, spread.noise()};
  }
  return stages;
}

BenchResult measure(const Arguments& arguments) {
  BenchResult result{.frames = arguments.integer("frames", 1, kMaxFrames).value_or(kDefaultFrames)};
  const double orbit_step = arguments.number("orbit-step", -360, 360).value_or(0);

  const Clock::time_point start = Clock::now();
  auto [scene, settings] = open_scene(arguments.operands[0], arguments);
  result.load_ms = milliseconds_since(start);
  Flight flight{Renderer(std::move(scene)), settings, orbit_step};
  const FrameStats first = flight.draw(-kWarmUpFrames - 1, false);
  result.first_frame_ms = milliseconds_since(start) - result.load_ms;
  report_warnings(flight.picture.warnings, arguments);
  for (int frame = -kWarmUpFrames; frame < 0; ++frame) flight.draw(frame, false);

  std::vector<double> frame_times(result.frames);
  for (int frame = 0; frame < result.frames; ++frame) frame_times[frame] = flight.draw(frame, false).frame_ms;
  result.frame_ms = spread_of(frame_times);

  // Timing the stages slows a frame, so they get frames of their own, spread over the same path.
  const int stage_frames = std::min(result.frames, kMostStageFrames);
  std::vector<FrameStats> detailed(stage_frames);
  for (int i = 0; i < stage_frames; ++i) detailed[i] = flight.draw(i * result.frames / stage_frames, true);
  result.stages = stages_of(detailed);
  result.counts = counts_of(detailed, settings.samples);
  result.ns_per_shaded_pixel = ratio(result.frame_ms.median * 1e6, median_of(detailed, &FrameStats::shaded_pixels));
  result.pixel_revision = kPixelRevision;
  result.threads = first.threads;
  result.conditions = {{"scene", arguments.operands[0]},
                       {"size", get_setting(settings, "size")},
                       {"settings", flags_text(flight)},
                       {"version", std::string(kVersion)},
                       {"cpu", cpu_name()},
                       {"isa", std::string(isa_name(first.isa))}};
  return result;
}

int bench(const Arguments& arguments) {
  if (arguments.has("json") && arguments.has("csv")) throw UsageError("give --json or --csv, not both");
  std::optional<BenchResult> earlier;
  if (arguments.has("compare")) earlier = read_bench_json(arguments.text("compare"));

  const BenchResult result = measure(arguments);
  std::optional<BenchComparison> comparison;
  if (earlier) comparison = compare_benches(*earlier, result);
  if (arguments.has("json")) {
    fmt::print("{}", bench_json(result, comparison));
    return 0;
  }
  fmt::print("{}", arguments.has("csv") ? bench_csv(result) : bench_table(result));
  if (comparison) fmt::print(arguments.has("csv") ? stderr : stdout, "{}", comparison_text(*comparison));
  return 0;
}

}  // namespace

Command bench_command() {
  const std::vector<Option> options = {
      {"frames", "N", fmt::format("How many frames to time, after the warm-up. [{}]", kDefaultFrames)},
      {"orbit-step", "DEGREES", "Swing the camera this far around its target for each frame."},
      {"json", "", "Print JSON."},
      {"csv", "", "Print a line of names and a line of values."},
      {"compare", "FILE", "Say what changed beyond the noise since an earlier run's JSON."}};
  return {{"bench", {"SCENE"}, "Time a scene's frames, stage by stage.", with_scene_options(options), true}, bench};
}

}  // namespace tessera::app
