#include <utility>

#include <fmt/format.h>

#include <tessera/renderer/cost.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "cli/reports/cost_report.hpp"
#include "cli/reports/json_output.hpp"
#include "cli/timing/contenders.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"
#include "common/user_code/shader_flags.hpp"

namespace tessera::app {
namespace {

constexpr double kContestSeconds = 10;
/// However slow the scene, a contest that was given no time limit goes on until its intervals mean something.
constexpr int kContestRounds = 10;

/// Empty if no chart is wanted.
std::string chart_file(const Arguments& arguments) {
  return arguments.text("output", arguments.has("json") || arguments.has("csv") ? "" : "cost.svg");
}

std::optional<double> seconds_given(const Arguments& arguments) { return arguments.number("seconds", 0.001, 3600); }

/// Calls `measure` with a function that moves a progress bar.
template <class Measure>
auto with_progress_bar(const Measure& measure) {
  ProgressBar bar("measuring");
  return measure([&](double done) { bar.show(static_cast<int>(100 * done), 100); });
}

template <class Result>
void print_costs(const Result& result, const Arguments& arguments) {
  fmt::print("{}", arguments.has("json")  ? cost_json(result)
                   : arguments.has("csv") ? cost_csv(result)
                                          : cost_table(result));
  const std::string chart = chart_file(arguments);
  if (chart.empty()) return;
  write_output_file(chart, cost_chart(result));
  flush_output();
  if (!arguments.has("output")) report("wrote " + chart);
}

void price_features(const Arguments& arguments) {
  CostOptions options = {.settings = arguments.settings};
  options.seconds = seconds_given(arguments).value_or(options.seconds);
  FeatureCosts costs;
  if (arguments.has("instructions")) costs.instructions = count_row_instructions(options);
  if (is_callgrind_copy()) return;
  costs.engine = with_progress_bar([&](const std::function<void(double)>& progress) {
    CostOptions watched = options;
    watched.progress = progress;
    return measure_costs(watched);
  });
  costs.textbook = measure_textbook_costs(options.settings, costs.engine);
  print_costs(costs, arguments);
}

OpenScene open_arena(const Arguments& arguments) {
  if (arguments.operands.empty()) return {cost_wall(), settings_with_flags(cost_wall(), arguments.settings)};
  OpenScene opened = open_scene(arguments.operands[0], arguments);
  // Only on one thread is a frame's processor time free of waiting.
  if (std::ranges::count(arguments.settings, "threads", &SceneSetting::name) == 0) opened.settings.threads = 1;
  return opened;
}

InstructionCounts count_contenders(const Scene& scene, const Contest& contest) {
  return count_instructions([&] {
    const auto renderer = std::make_shared<Renderer>(scene);
    std::vector<CountedFrame> frames;
    frames.reserve(contest.contenders.size());
    for (const Contender& contender : contest.contenders) frames.push_back({renderer, contender.settings});
    return frames;
  });
}

void compare_shaders(const Arguments& arguments) {
  const std::optional<double> seconds = seconds_given(arguments);
  OpenScene arena = open_arena(arguments);
  Contest contest = enter_contenders(arguments, arena.settings);
  contest.seconds = seconds.value_or(kContestSeconds);
  contest.fewest_rounds = seconds ? 1 : kContestRounds;
  std::optional<InstructionCounts> counts;
  if (arguments.has("instructions")) counts = count_contenders(arena.scene, contest);
  if (is_callgrind_copy()) return;
  ContestResult result = with_progress_bar([&](const std::function<void(double)>& progress) {
    Contest watched = contest;
    watched.progress = progress;
    return run_contest(std::move(arena.scene), watched, counts,
                       [&](const std::string& warning) { report_warning(warning, arguments); });
  });
  result.scene = arguments.operands.empty() ? "the wall" : arguments.operands[0];
  print_costs(result, arguments);
}

int cost(const Arguments& given) {
  const Arguments arguments = with_countable_isa(given);
  if (arguments.has("json") && arguments.has("csv")) throw UsageError("give --json or --csv, not both");
  if (arguments.has("output") || !chart_file(arguments).empty()) check_output_file(chart_file(arguments), {".svg"});
  const bool is_contest = !arguments.operands.empty() || !arguments.repeated.empty() || arguments.has("brdfs") ||
                          arguments.has("reference");
  is_contest ? compare_shaders(arguments) : price_features(arguments);
  return 0;
}

std::map<std::string, std::string> wall_defaults() {
  std::map<std::string, std::string> defaults;
  for (const SceneSetting& setting : cost_wall().settings) {
    const SettingInfo& info = find_setting(setting.name);
    const bool has_usual = !info.optional && !info.default_value.empty();
    defaults[setting.name] = has_usual ? fmt::format("{}, or {} with a SCENE", setting.value, info.default_value)
                                       : setting.value + " without a SCENE";
  }
  defaults["threads"] = "1";
  defaults["isa"] = "each in turn, or auto where shaders are compared";
  return defaults;
}

}  // namespace

Command cost_command() {
  const std::vector<Option> options = {
      {"output", "FILE", "Where the SVG chart goes. [cost.svg, or none with --json or --csv]", 'o'},
      {"brdfs", "A,B", "Built-in BRDFs to compare. [all for a SCENE, unless --shader is given]"},
      {"reference", "WHAT",
       "What errors are measured against: a BRDF, a shader's file, or a .png, .exr or .pfm picture. "
       "[the scene without a shader]"},
      {"seconds", "NUMBER",
       fmt::format("Start no new round of measurements after this long. [{}, or {} where shaders are compared]",
                   CostOptions().seconds, kContestSeconds)},
      instructions_option(),
      {"json", "", "Print JSON in place of the table."},
      {"csv", "", "Print CSV in place of the table."}};
  const char* summary = "Price each BRDF and feature, or compare shaders' time and error on a scene.";
  return {{"cost", {"[SCENE]"}, summary, with_scene_options(with_shader_options(options)), true, wall_defaults}, cost};
}

}  // namespace tessera::app
