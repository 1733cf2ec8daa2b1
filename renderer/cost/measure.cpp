#include <algorithm>
#include <chrono>

#include <tessera/core/error.hpp>
#include <tessera/renderer/cost.hpp>
#include <tessera/renderer/cost/cost_scene.hpp>
#include <tessera/renderer/cost/experiments.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera {
namespace {

/// The plainest frame's settings, then the user's, then the variant's.
Settings settings_for(const Variant& variant, const CostOptions& options) {
  Settings settings;
  apply_settings(settings, cost_scene({}).settings);
  apply_settings(settings, options.settings);
  apply_settings(settings, variant.settings);
  if (variant.with_shader) settings.shader = options.shader;
  settings.shader_parameters = options.shader_parameters;
  return settings;
}

/// A variant with a renderer of its own, so that alternating between two prepares nothing again.
class TimedFrame {
 public:
  TimedFrame(const Variant& variant, const CostOptions& options)
      : renderer_(cost_scene(variant.maps)), settings_(settings_for(variant, options)) {
    draw(settings_.isa);
  }

  FrameStats draw(Isa isa) {
    settings_.isa = isa;
    renderer_.render_into(picture_, settings_, {.linear = false});
    return picture_.stats;
  }

  double nanoseconds_per_pixel(Isa isa) {
    const FrameStats stats = draw(isa);
    if (stats.shaded_pixels == 0) throw SettingError("with these settings the wall that cost draws is out of sight");
    return stats.frame_ms * 1e6 / static_cast<double>(stats.shaded_pixels);
  }

 private:
  Renderer renderer_;
  Settings settings_;
  Picture picture_;
};

/// An experiment under way.
class Trial {
 public:
  Trial(const Experiment& experiment, const CostOptions& options, const std::vector<Isa>& isas)
      : name_(experiment.name), with_(experiment.with, options), isas_(isas), results_(isas.size()) {
    if (experiment.without) without_.emplace(*experiment.without, options);
  }

  /// The two frames run back to back, so that a busy moment slows both, and take turns to go first.
  void run(int round) {
    for (std::size_t i = 0; i < isas_.size(); ++i) {
      double result = 0;
      if (without_ && round % 2 == 0) result -= without_->nanoseconds_per_pixel(isas_[i]);
      result += with_.nanoseconds_per_pixel(isas_[i]);
      if (without_ && round % 2 == 1) result -= without_->nanoseconds_per_pixel(isas_[i]);
      results_[i].push_back(result);
    }
  }

  /// Reports the median.
  void add_to(CostReport& report) const {
    CostRow row{name_};
    for (std::vector<double> results : results_) {
      std::ranges::sort(results);
      row.nanoseconds.push_back((results[(results.size() - 1) / 2] + results[results.size() / 2]) / 2);
    }
    (without_ ? report.features : report.models).push_back(row);
  }

 private:
  std::string name_;
  TimedFrame with_;
  std::optional<TimedFrame> without_;
  std::vector<Isa> isas_;
  std::vector<std::vector<double>> results_;
};

}  // namespace

Scene cost_wall() { return cost_scene({}); }

CostReport measure_costs(const CostOptions& options) {
  if (!(options.seconds > 0)) throw SettingError("seconds: it must be above 0");
  const auto start = std::chrono::steady_clock::now();
  const auto share_of_time = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / options.seconds;
  };
  const Settings plain = settings_for({}, options);
  const std::vector<Isa> isas = plain.isa == Isa::automatic ? supported_isas() : std::vector{plain.isa};
  CostReport report{get_setting(plain, "size"), TimedFrame({}, options).draw(plain.isa).threads};
  for (const Isa isa : isas) report.isas.emplace_back(isa_name(isa));

  std::vector<Trial> trials;
  for (const Experiment& experiment : model_experiments(options.shader)) trials.emplace_back(experiment, options, isas);
  for (const Experiment& experiment : feature_experiments()) trials.emplace_back(experiment, options, isas);
  for (double done = 0; done < 1; ++report.rounds) {
    for (Trial& trial : trials) trial.run(report.rounds);
    done = std::min(share_of_time(), 1.0);
    if (options.progress) options.progress(done);
  }
  for (const Trial& trial : trials) trial.add_to(report);
  return report;
}

}  // namespace tessera
