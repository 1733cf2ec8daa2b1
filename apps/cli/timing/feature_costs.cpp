#include "cli/timing/feature_costs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tessera/renderer/settings_table.hpp>

#include "cli/timing/instructions.hpp"
#include "common/textbook_job.hpp"

namespace tessera::app {

TextbookCosts measure_textbook_costs(const std::vector<SceneSetting>& flags, const CostReport& engine) {
  const Scene wall = cost_wall();
  Settings settings;
  apply_settings(settings, wall.settings);
  apply_settings(settings, flags);
  Stopwatch stopwatch;
  std::map<std::string, std::vector<double>> times;
  for (int round = 0; round < std::min(engine.rounds, detail::kFewestSamples); ++round) {
    for (const std::string& rate : find_setting("shading").form.choices) {
      for (const char* brdf : {"unlit", "lambert", "blinn-phong", "ggx"}) {
        set_setting(settings, "shading", rate);
        set_setting(settings, "brdf", brdf);
        const TextbookJob job = make_textbook_job(wall, settings);
        std::optional<textbook::Framebuffer> frame;
        const Lap lap = stopwatch.time([&] { frame = textbook::render(job.world, job.options); });
        const auto shaded =
            std::ranges::count_if(frame->triangles.pixels, [](glm::ivec2 shown) { return shown.x >= 0; });
        times[fmt::format("{} shading, {}", rate, brdf)].push_back(lap.at_pace(engine.yardstick_us) * 1e6 /
                                                                   std::max(static_cast<double>(shaded), 1.0));
      }
    }
  }
  TextbookCosts costs;
  for (const auto& [name, samples] : times) costs[name] = estimate_of(samples);
  return costs;
}

RowInstructions count_row_instructions(const CostOptions& options) {
  const std::vector<detail::CostExperiment> experiments = detail::cost_experiments(options);
  const InstructionCounts counts = count_instructions([&] {
    std::vector<CountedFrame> frames;
    const auto add = [&](const detail::CostFrame& frame) {
      frames.push_back({std::make_shared<Renderer>(frame.scene), frame.settings});
    };
    for (const detail::CostExperiment& experiment : experiments) {
      add(experiment.with);
      if (experiment.without) add(*experiment.without);
    }
    return frames;
  });
  RowInstructions instructions = {counts.source, counts.isa};
  if (is_callgrind_copy()) return instructions;
  std::size_t next = 0;
  for (const detail::CostExperiment& experiment : experiments) {
    double& row = instructions.rows[experiment.name] = counts.frames.at(next++).per_pixel();
    if (experiment.without) row -= counts.frames.at(next++).per_pixel();
  }
  return instructions;
}

}  // namespace tessera::app
