#include <cstdio>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/version.hpp>

#include "cli/command.hpp"
#include "cli/output/sequence.hpp"
#include "cli/reports/bench_report.hpp"
#include "cli/reports/json_output.hpp"
#include "common/open_scene.hpp"
#include "common/platform.hpp"
#include "common/user_code/shader_flags.hpp"

namespace tessera::app {
namespace {

constexpr int kDefaultFrames = 30;

std::string flags_text(const Flight& flight, const Arguments& arguments) {
  std::vector<std::string> flags;
  for (const SceneSetting& setting : changed_settings(flight.settings)) {
    if (find_setting(setting.name).group == SettingGroup::machine) continue;
    flags.push_back(fmt::format("--{}={}", setting.name, setting.value));
  }
  for (const auto& [name, value] : arguments.repeated) flags.push_back(fmt::format("--{}={}", name, value));
  if (flight.orbit_step != 0) flags.push_back(fmt::format("--orbit-step={}", flight.orbit_step));
  if (flight.redraws_shadows) flags.emplace_back("--redraw-shadows");
  return fmt::format("{}", fmt::join(flags, " "));
}

InstructionCounts count_first_frame(const Scene& scene, const Flight& flight) {
  return count_instructions([&] {
    return std::vector<CountedFrame>{
        {std::make_shared<Renderer>(scene), flight.settings_at(0), flight.outputs(), flight.settings_at(-1)}};
  });
}

void print_bench(const BenchResult& result, const std::optional<BenchResult>& earlier, const Arguments& arguments) {
  std::optional<BenchComparison> comparison;
  if (earlier) comparison = compare_benches(*earlier, result);
  if (arguments.has("json")) return fmt::print("{}", bench_json(result, comparison));
  fmt::print("{}", arguments.has("csv") ? bench_csv(result) : bench_table(result));
  if (comparison) fmt::print(arguments.has("csv") ? stderr : stdout, "{}", comparison_text(*comparison));
}

int bench(const Arguments& given) {
  const Arguments arguments = with_countable_isa(given);
  if (arguments.has("json") && arguments.has("csv")) throw UsageError("give --json or --csv, not both");
  Flight flight = {.orbit_step = arguments.number("orbit-step", -360, 360).value_or(0),
                   .redraws_shadows = arguments.has("redraw-shadows"),
                   .frames = arguments.integer("frames", 1, kMaxFrames).value_or(kDefaultFrames)};
  std::optional<BenchResult> earlier;
  if (arguments.has("compare") && !is_callgrind_copy()) earlier = read_bench_json(arguments.text("compare"));

  const Timer loading;
  OpenScene opened = open_scene(arguments.operands[0], arguments);
  const double load_ms = loading.milliseconds();
  flight.settings = opened.settings;
  use_shaders(arguments, flight.settings);
  std::optional<InstructionCounts> instructions;
  if (arguments.has("instructions")) instructions = count_first_frame(opened.scene, flight);
  if (is_callgrind_copy()) return 0;

  BenchResult result = run_bench(std::move(opened.scene), flight,
                                 [&](const std::string& warning) { report_warning(warning, arguments); });
  result.load_ms = load_ms;
  result.instructions = instructions;
  const Isa isa = flight.settings.isa == Isa::automatic ? supported_isas().back() : flight.settings.isa;
  result.conditions = {{"scene", arguments.operands[0]},
                       {"size", get_setting(flight.settings, "size")},
                       {"settings", flags_text(flight, arguments)},
                       {"version", std::string(kVersion)},
                       {"cpu", cpu_name()},
                       {"isa", std::string(isa_name(isa))}};
  print_bench(result, earlier, arguments);
  return 0;
}

}  // namespace

Command bench_command() {
  const std::vector<Option> options = {
      {"frames", "N", fmt::format("How many frames to time, after the warm-up. [{}]", kDefaultFrames)},
      {"orbit-step", "DEGREES", "Swing the camera this far around its target for each frame."},
      {"redraw-shadows", "", "Draw the shadow maps in every frame, as a moving scene would."},
      instructions_option(),
      {"json", "", "Print JSON."},
      {"csv", "", "Print a line of names and a line of values."},
      {"compare", "FILE", "Say what changed beyond the noise since an earlier run's JSON."}};
  const char* summary = "Time a scene's frames, stage by stage.";
  return {{"bench", {"SCENE"}, summary, with_scene_options(with_shader_options(options)), true}, bench};
}

}  // namespace tessera::app
