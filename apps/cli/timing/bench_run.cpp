#include "cli/timing/bench_run.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <tessera/renderer/version.hpp>

#include "common/platform.hpp"

namespace tessera::app {
namespace {

/// After the first frame, which prepares the scene: these fill the caches and wake the threads.
constexpr int kWarmUpFrames = 2;
constexpr int kMostStageFrames = 15;
/// The three kinds of frame take turns this often, so that all see the same machine.
constexpr int kTurns = 5;

double ratio(double amount, double per) { return per > 0 ? amount / per : 0; }

template <class Count>
double median_count(const std::vector<FrameStats>& frames, Count FrameStats::*counter) {
  std::vector<double> values;
  values.reserve(frames.size());
  for (const FrameStats& frame : frames) values.push_back(static_cast<double>(frame.*counter));
  return std::round(spread_of(values).median);
}

Named<double> counts_of(const std::vector<FrameStats>& frames, int samples) {
  const auto count = [&](std::int64_t FrameStats::*counter) { return median_count(frames, counter); };
  return {{"triangles_in", count(&FrameStats::triangles_in)},
          {"triangles_culled", std::max(0.0, count(&FrameStats::triangles_in) - count(&FrameStats::triangles_drawn))},
          {"triangles_drawn", count(&FrameStats::triangles_drawn)},
          {"fragments", count(&FrameStats::fragments)},
          {"shaded_pixels", count(&FrameStats::shaded_pixels)},
          {"overdraw", ratio(count(&FrameStats::samples_covered), count(&FrameStats::shaded_pixels) * samples)},
          {"lane_use", ratio(count(&FrameStats::fragments), count(&FrameStats::lanes_issued))}};
}

/// Timing the stages slows a frame, so these frames only say how `frame_ms` is shared out.
Named<StageTiming> stages_of(const std::vector<FrameStats>& frames, const Estimate& frame_ms) {
  Named<StageTiming> stages;
  std::map<std::string, std::vector<double>> shares;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    for (const StageTime& stage : frames[i].stages) {
      const auto [entry, is_new] = shares.try_emplace(stage.name, frames.size());
      if (is_new) stages.emplace_back(stage.name, StageTiming{});
      entry->second[i] = ratio(stage.milliseconds, frames[i].frame_ms);
    }
  }
  double whole = 0;
  for (const auto& [name, values] : shares) whole += estimate_of(values).median;
  for (auto& [name, timing] : stages) {
    const Estimate share = estimate_of(shares[name]) * (1 / whole);
    timing = {{share.median * frame_ms.median, frame_ms.low, frame_ms.high},
              spread_of(shares[name]).noise() / whole * frame_ms.median};
    if (!frame_ms.is_bounded()) continue;
    timing.milliseconds.low *= share.low;
    timing.milliseconds.high *= share.high;
  }
  return stages;
}

/// Quick frames go round the path several times, to last about a second. Of slow ones that are all alike, ten will do.
int work_frame_count(const Flight& flight, double milliseconds_each) {
  const double path_ms = std::max(milliseconds_each, 1e-3) * flight.frames;
  if (path_ms > 3000 && flight.orbit_step == 0) return std::min(flight.frames, 10);
  return flight.frames * static_cast<int>(std::clamp(std::ceil(1000 / path_ms), 1.0, 20.0));
}

class BenchRun {
 public:
  BenchRun(Scene scene, const Flight& flight, const std::function<void(const std::string&)>& warn)
      : renderer_(std::move(scene)), flight_(flight), warn_(warn) {}

  FrameStats draw(int frame, bool stage_times = false) {
    Outputs outputs = flight_.outputs();
    outputs.stage_times = stage_times;
    renderer_.render_into(picture_, flight_.settings_at(frame), outputs);
    for (const std::string& warning : picture_.warnings) {
      if (warned_.insert(warning).second) warn_(warning);
    }
    return picture_.stats;
  }

  Lap draw_on_one_thread(int frame) {
    Settings settings = flight_.settings_at(frame);
    settings.threads = 1;
    return stopwatch_.time_frame(renderer_, picture_, settings, flight_.outputs());
  }

  void measure(BenchResult& result) {
    const int stage_frames = std::min(flight_.frames, kMostStageFrames);
    const int work_frames = work_frame_count(flight_, draw_on_one_thread(-2).milliseconds);
    const int turns = std::min(flight_.frames, kTurns);
    for (int turn = 1; turn <= turns; ++turn) {
      time_frames(flight_.frames * turn / turns);
      for (int i = static_cast<int>(detailed_.size()); i < stage_frames * turn / turns; ++i) {
        detailed_.push_back(draw(i * flight_.frames / stage_frames, true));
      }
      for (int i = static_cast<int>(laps_.size()); i < work_frames * turn / turns; ++i) {
        laps_.push_back(draw_on_one_thread(i % flight_.frames));
      }
    }
    sum_up(result);
  }

 private:
  void time_frames(int end) {
    const int first = static_cast<int>(timed_.size());
    draw(first - 1);
    const double waited_before = milliseconds_waited_for_cores();
    const Timer timer;
    for (int frame = first; frame < end; ++frame) timed_.push_back(draw(frame));
    elapsed_ms_ += timer.milliseconds();
    waited_ms_ += milliseconds_waited_for_cores() - waited_before;
  }

  void sum_up(BenchResult& result) const {
    std::vector<double> times;
    times.reserve(timed_.size());
    for (const FrameStats& frame : timed_) times.push_back(frame.frame_ms);
    result.frame_ms = spread_of(times);
    result.frame_estimate = estimate_of(times);
    result.stages = stages_of(detailed_, result.frame_estimate);
    result.counts = counts_of(detailed_, flight_.settings.samples);
    result.shaded_pixels = median_count(detailed_, &FrameStats::shaded_pixels);
    result.shadow_maps = static_cast<int>(median_count(timed_, &FrameStats::shadow_maps));
    result.shadow_maps_cached = static_cast<int>(median_count(timed_, &FrameStats::shadow_maps_kept));
    result.threads = timed_.front().threads;
    result.machine = {detail::yardstick_kind(), stopwatch_.pace(),
                      std::clamp(ratio(waited_ms_, elapsed_ms_ * result.threads), 0.0, 1.0)};
    result.work_ms = estimate_at_pace(laps_, result.machine.pace.yardstick_us);
  }

  Renderer renderer_;
  const Flight& flight_;
  const std::function<void(const std::string&)>& warn_;
  std::set<std::string> warned_;
  Picture picture_;
  Stopwatch stopwatch_;
  std::vector<FrameStats> timed_, detailed_;
  std::vector<Lap> laps_;
  double elapsed_ms_ = 0, waited_ms_ = 0;
};

}  // namespace

Settings Flight::settings_at(int frame) const {
  Settings moved = settings;
  moved.camera.orbit.x += std::fmod(orbit_step * frame, 360);
  return moved;
}

BenchResult run_bench(Scene scene, const Flight& flight, const std::function<void(const std::string&)>& warn) {
  BenchResult result{.pixel_revision = kPixelRevision, .frames = flight.frames};
  const Timer timer;
  BenchRun run(std::move(scene), flight, warn);
  run.draw(-kWarmUpFrames - 3);
  result.first_frame_ms = timer.milliseconds();
  for (int frame = -kWarmUpFrames - 2; frame < -2; ++frame) run.draw(frame);
  run.measure(result);
  return result;
}

}  // namespace tessera::app
