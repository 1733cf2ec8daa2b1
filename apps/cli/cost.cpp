#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include <tessera/core/files.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "cli/command.hpp"
#include "cli/cost_report.hpp"
#include "cli/cost_scene.hpp"
#include "cli/json_output.hpp"
#include "cli/machine.hpp"
#include "cli/output_file.hpp"
#include "cli/statistics.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

constexpr double kDefaultSeconds = 30;

/// How a frame departs from the plainest one.
struct Variant {
  std::vector<SceneSetting> settings;
  std::vector<Map> maps;
};

/// A row of the report: the time of `with`, less that of `without` if there is one.
struct Experiment {
  std::string name;
  Variant with;
  std::optional<Variant> without;
};

std::vector<Experiment> model_experiments() {
  std::vector<Experiment> experiments;
  for (const std::string& rate : find_setting("shading").form.choices) {
    for (const std::string& brdf : find_setting("brdf").form.choices) {
      if (brdf == "auto") continue;
      experiments.push_back({fmt::format("{} shading, {}", rate, brdf), {{{"shading", rate}, {"brdf", brdf}}}});
    }
  }
  return experiments;
}

std::vector<Experiment> feature_experiments() {
  const Variant plain;
  const auto setting = [](const char* name, const char* value, std::vector<Map> maps = {}) {
    return Variant{{{name, value}}, std::move(maps)};
  };
  const auto color_map = [&](const char* filter) { return setting("filter", filter, {Map::base_color}); };
  const auto height_map = [&](const char* relief) { return setting("relief", relief, {Map::height}); };
  return {
      {"colour map, nearest", color_map("nearest"), plain},
      {"colour map, bilinear", color_map("bilinear"), plain},
      {"colour map, trilinear", color_map("trilinear"), plain},
      {"colour map, anisotropic", color_map("anisotropic"), plain},
      {"roughness map beside a colour map", {{}, {Map::base_color, Map::roughness}}, Variant{{}, {Map::base_color}}},
      {"normal map", {{}, {Map::normal}}, plain},
      {"height map, bump", height_map("bump"), plain},
      {"height map, parallax occlusion", height_map("parallax-occlusion"), plain},
      {"second sun", setting("sun", "0.4,0.7,0.6,3;-0.4,0.2,0.9,1"), setting("sun", "0.4,0.7,0.6,3")},
      {"point light", setting("point-light", "0,0.2,1,1"), plain},
      {"spot light", setting("spot-light", "0,0,2,0,0,-1,4"), plain},
      {"shadow of a sun", setting("shadows", "on"), setting("shadows", "off")},
      {"hemisphere light", setting("hemisphere", "0.3,0.4,0.5:0.1"), plain},
      {"environment light", setting("env", "studio"), setting("env", "none")},
      {"multiple scattering", setting("multiscatter", "on"), setting("multiscatter", "off")},
      {"specular anti-aliasing", setting("specular-aa", "on"), setting("specular-aa", "off")},
      {"4 samples", setting("samples", "4"), setting("samples", "1")},
      {"tone map, neutral", setting("tonemap", "neutral"), setting("tonemap", "none")},
      {"tone map, reinhard", setting("tonemap", "reinhard"), setting("tonemap", "none")},
      {"tone map, aces", setting("tonemap", "aces"), setting("tonemap", "none")},
      {"tone map, aces-hill", setting("tonemap", "aces-hill"), setting("tonemap", "none")},
      {"sRGB encoding", setting("lighting-space", "linear"), setting("lighting-space", "srgb")},
      {"dither", setting("dither", "on"), setting("dither", "off")},
  };
}

/// The plainest frame's settings, then the user's flags, then the variant's.
Settings settings_for(const Variant& variant, const Arguments& arguments) {
  Settings settings;
  apply_settings(settings, cost_scene({}).settings);
  apply_settings(settings, arguments.settings);
  apply_settings(settings, variant.settings);
  return settings;
}

/// A variant with a renderer of its own, so that alternating between two prepares nothing again.
class Frame {
 public:
  Frame(const Variant& variant, const Arguments& arguments)
      : renderer_(cost_scene(variant.maps)), settings_(settings_for(variant, arguments)) {
    draw(settings_.isa);
  }

  FrameStats draw(Isa isa) {
    settings_.isa = isa;
    return renderer_.render(settings_, {.linear = false}).stats;
  }

  double nanoseconds_per_pixel(Isa isa) {
    const FrameStats stats = draw(isa);
    if (stats.shaded_pixels == 0) throw UsageError("with these settings the wall that cost draws is out of sight");
    return stats.frame_ms * 1e6 / static_cast<double>(stats.shaded_pixels);
  }

 private:
  Renderer renderer_;
  Settings settings_;
};

/// An experiment under way.
class Trial {
 public:
  Trial(const Experiment& experiment, const Arguments& arguments, const std::vector<Isa>& isas)
      : name_(experiment.name), with_(experiment.with, arguments), isas_(isas), results_(isas.size()) {
    if (experiment.without) without_.emplace(*experiment.without, arguments);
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

  void add_to(CostReport& report) const {
    CostRow row{name_};
    for (const std::vector<double>& results : results_) row.nanoseconds.push_back(spread_of(results).median);
    (without_ ? report.features : report.models).push_back(row);
  }

 private:
  std::string name_;
  Frame with_;
  std::optional<Frame> without_;
  std::vector<Isa> isas_;
  std::vector<std::vector<double>> results_;
};

CostReport measure(const Arguments& arguments, double seconds) {
  const auto start = std::chrono::steady_clock::now();
  const auto share_of_time = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / seconds;
  };
  const Settings plain = settings_for({}, arguments);
  const std::vector<Isa> isas = plain.isa == Isa::automatic ? supported_isas() : std::vector{plain.isa};
  CostReport report{cpu_name(), get_setting(plain, "size"), Frame({}, arguments).draw(plain.isa).threads};
  for (const Isa isa : isas) report.isas.emplace_back(isa_name(isa));

  std::vector<Trial> trials;
  for (const Experiment& experiment : model_experiments()) trials.emplace_back(experiment, arguments, isas);
  for (const Experiment& experiment : feature_experiments()) trials.emplace_back(experiment, arguments, isas);
  ProgressBar progress("measuring");
  for (int percent = 0; percent < 100; ++report.rounds) {
    for (Trial& trial : trials) trial.run(report.rounds);
    percent = static_cast<int>(100 * std::min(share_of_time(), 1.0));
    progress.show(percent, 100);
  }
  for (const Trial& trial : trials) trial.add_to(report);
  return report;
}

int cost(const Arguments& arguments) {
  const std::string chart = arguments.text("output", "cost.svg");
  check_output_file(chart, {".svg"});
  const CostReport result = measure(arguments, arguments.number("seconds", 0.001, 3600).value_or(kDefaultSeconds));
  fmt::print("{}", arguments.has("json") ? cost_json(result) : cost_table(result));
  write_file(chart, cost_chart(result));
  if (!arguments.has("output")) report("wrote " + chart);
  return 0;
}

}  // namespace

Command cost_command() {
  const std::vector<Option> options = {
      {"output", "FILE", "Where the SVG chart goes. [cost.svg]", 'o'},
      {"seconds", "NUMBER", fmt::format("Start no new round of measurements after this long. [{}]", kDefaultSeconds)},
      {"json", "", "Print JSON in place of the table."}};
  return {{"cost", {}, "Measure what each BRDF and feature costs per pixel on this CPU.", options, true}, cost};
}

}  // namespace tessera::app
