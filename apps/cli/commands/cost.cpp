#include <fmt/format.h>

#include <tessera/renderer/cost.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "cli/reports/cost_report.hpp"
#include "cli/reports/json_output.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

CostReport measure_with_progress(CostOptions options) {
  ProgressBar bar("measuring");
  options.progress = [&](double done) { bar.show(static_cast<int>(100 * done), 100); };
  return measure_costs(options);
}

int cost(const Arguments& arguments) {
  const std::string chart = arguments.text("output", "cost.svg");
  check_output_file(chart, {".svg"});
  CostOptions options = {.settings = arguments.settings};
  options.seconds = arguments.number("seconds", 0.001, 3600).value_or(options.seconds);
  const CostReport result = measure_with_progress(options);
  const TextbookCosts textbook = measure_textbook_costs(options.settings, result.rounds);
  fmt::print("{}", arguments.has("json") ? cost_json(result, textbook) : cost_table(result, textbook));
  write_output_file(chart, cost_chart(result, textbook));
  if (!arguments.has("output")) report("wrote " + chart);
  return 0;
}

}  // namespace

Command cost_command() {
  const std::vector<Option> options = {
      {"output", "FILE", "Where the SVG chart goes. [cost.svg]", 'o'},
      {"seconds", "NUMBER",
       fmt::format("Start no new round of measurements after this long. [{}]", CostOptions().seconds)},
      {"json", "", "Print JSON in place of the table."}};
  return {{"cost", {}, "Measure what each BRDF and feature costs per pixel on this CPU.", options, true}, cost};
}

}  // namespace tessera::app
