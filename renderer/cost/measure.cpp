#include <algorithm>
#include <chrono>

#include <tessera/core/error.hpp>
#include <tessera/renderer/cost/cost_scene.hpp>
#include <tessera/renderer/cost/experiments.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/timing.hpp>

namespace tessera {
namespace {

using detail::estimate_of;
using detail::Lap;
using detail::Stopwatch;

/// The plainest frame's settings, then the user's, then the variant's.
detail::CostFrame frame_for(const Variant& variant, const CostOptions& options) {
  detail::CostFrame frame = {cost_scene(variant.maps)};
  apply_settings(frame.settings, frame.scene.settings);
  apply_settings(frame.settings, options.settings);
  apply_settings(frame.settings, variant.settings);
  if (variant.with_shader) frame.settings.shader = options.shader;
  frame.settings.shader_parameters = options.shader_parameters;
  return frame;
}

/// A variant with a renderer of its own, so that alternating between two prepares nothing again.
class TimedFrame {
 public:
  explicit TimedFrame(detail::CostFrame frame) : renderer_(std::move(frame.scene)), settings_(frame.settings) {
    // What is lazy is made whole after two frames.
    for (int i = 0; i < 3; ++i) renderer_.render_into(picture_, settings_, {.linear = false});
    if (stats().shaded_pixels == 0) throw SettingError("with these settings the wall that cost draws is out of sight");
  }

  Lap draw(Isa isa, Stopwatch& stopwatch) {
    settings_.isa = isa;
    return stopwatch.time_frame(renderer_, picture_, settings_, {.linear = false});
  }

  const FrameStats& stats() const { return picture_.stats; }
  double nanoseconds_per_pixel(Lap lap) const {
    return lap.milliseconds * 1e6 / static_cast<double>(stats().shaded_pixels);
  }

 private:
  Renderer renderer_;
  Settings settings_;
  Picture picture_;
};

/// An experiment under way. Its results are nanoseconds per pixel for each microsecond of the yardstick.
class Trial {
 public:
  explicit Trial(detail::CostExperiment experiment, const std::vector<Isa>& isas)
      : name_(experiment.name), with_(std::move(experiment.with)), isas_(isas), results_(isas.size()) {
    if (experiment.without) without_.emplace(std::move(*experiment.without));
  }

  void run(int round, Stopwatch& stopwatch) {
    for (std::size_t i = 0; i < isas_.size(); ++i) take_turn(isas_[i], round, stopwatch, results_[i]);
  }

  void add_to(CostReport& report) const {
    // Two renderers lie differently in memory, which shifts their times by about this share of a frame in every round.
    constexpr double kLayoutBias = 0.01;
    CostRow row{name_};
    for (const Results& results : results_) {
      const detail::Estimate cost = estimate_of(results.costs) * report.yardstick_us;
      const double bias = kLayoutBias * estimate_of(results.frames).median * report.yardstick_us;
      row.nanoseconds.push_back(cost.median);
      row.intervals.push_back({cost.low - bias, cost.high + bias});
    }
    (without_ ? report.features : report.models).push_back(row);
  }

 private:
  struct Results {
    std::vector<double> costs, frames;  ///< One for each round.
  };

  /// Short frames are repeated for a few milliseconds, and then the first one only warms the caches.
  void take_turn(Isa isa, int round, Stopwatch& stopwatch, Results& results) {
    constexpr double kTurnMilliseconds = 3;
    constexpr std::size_t kMostRepeats = 9;
    Results turn;
    double milliseconds = 0;
    for (int order = round; milliseconds < kTurnMilliseconds && turn.costs.size() < kMostRepeats; ++order) {
      // The two frames run back to back, so that a busy moment slows both, and take turns to go first.
      std::optional<Lap> plain;
      if (without_ && order % 2 == 0) plain = without_->draw(isa, stopwatch);
      const Lap lap = with_.draw(isa, stopwatch);
      if (without_ && order % 2 == 1) plain = without_->draw(isa, stopwatch);
      const double yardstick_us = (lap.yardstick_us + plain.value_or(lap).yardstick_us) / 2;
      const double frame = with_.nanoseconds_per_pixel(lap);
      turn.frames.push_back(frame / yardstick_us);
      turn.costs.push_back((plain ? frame - without_->nanoseconds_per_pixel(*plain) : frame) / yardstick_us);
      milliseconds += lap.milliseconds;
    }
    const std::size_t cold = turn.costs.size() > 1 ? 1 : 0;
    results.costs.push_back(estimate_of(std::span(turn.costs).subspan(cold)).median);
    results.frames.push_back(turn.frames.back());
  }

  std::string name_;
  TimedFrame with_;
  std::optional<TimedFrame> without_;
  std::vector<Isa> isas_;
  std::vector<Results> results_;
};

}  // namespace

Scene cost_wall() { return cost_scene({}); }

std::vector<detail::CostExperiment> detail::cost_experiments(const CostOptions& options) {
  std::vector<CostExperiment> all;
  for (const std::vector<Experiment>& experiments : {model_experiments(options.shader), feature_experiments()}) {
    for (const Experiment& experiment : experiments) {
      all.push_back({experiment.name, frame_for(experiment.with, options)});
      if (experiment.without) all.back().without = frame_for(*experiment.without, options);
    }
  }
  return all;
}

CostReport measure_costs(const CostOptions& options) {
  if (!(options.seconds > 0)) throw SettingError("seconds: it must be above 0");
  const auto start = std::chrono::steady_clock::now();
  const auto share_of_time = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / options.seconds;
  };
  const detail::CostFrame plain = frame_for({}, options);
  const Isa wanted = plain.settings.isa;
  const std::vector<Isa> isas = wanted == Isa::automatic ? supported_isas() : std::vector{wanted};
  CostReport report{get_setting(plain.settings, "size"), TimedFrame(plain).stats().threads};
  for (const Isa isa : isas) report.isas.emplace_back(isa_name(isa));

  std::vector<Trial> trials;
  for (detail::CostExperiment& experiment : detail::cost_experiments(options)) {
    trials.emplace_back(std::move(experiment), isas);
  }
  Stopwatch stopwatch;
  for (double done = 0; done < 1; ++report.rounds) {
    for (Trial& trial : trials) trial.run(report.rounds, stopwatch);
    done = std::min(share_of_time(), 1.0);
    if (options.progress) options.progress(done);
  }
  const detail::Pace pace = stopwatch.pace();
  report.yardstick_us = pace.yardstick_us;
  report.unsteadiness = pace.unsteadiness;
  for (const Trial& trial : trials) trial.add_to(report);
  return report;
}

}  // namespace tessera
