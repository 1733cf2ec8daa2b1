#include "cli/timing/textbook_costs.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include <tessera/renderer/cost.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "common/textbook_job.hpp"

namespace tessera::app {
namespace {

double textbook_nanoseconds(const TextbookJob& job) {
  const auto start = std::chrono::steady_clock::now();
  const textbook::Framebuffer frame = textbook::render(job.world, job.options);
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  const auto shaded = std::ranges::count_if(frame.triangles.pixels, [](glm::ivec2 shown) { return shown.x >= 0; });
  return time.count() / std::max(static_cast<double>(shaded), 1.0);
}

}  // namespace

TextbookCosts measure_textbook_costs(const std::vector<SceneSetting>& flags, int rounds) {
  const Scene wall = cost_wall();
  Settings settings;
  apply_settings(settings, wall.settings);
  apply_settings(settings, flags);
  TextbookCosts costs;
  for (const std::string& rate : find_setting("shading").form.choices) {
    for (const char* brdf : {"unlit", "lambert", "blinn-phong", "ggx"}) {
      set_setting(settings, "shading", rate);
      set_setting(settings, "brdf", brdf);
      const TextbookJob job = make_textbook_job(wall, settings);
      std::vector<double> times(std::clamp(rounds, 1, 3));
      for (double& time : times) time = textbook_nanoseconds(job);
      std::ranges::sort(times);
      costs[fmt::format("{} shading, {}", rate, brdf)] = times[times.size() / 2];
    }
  }
  return costs;
}

}  // namespace tessera::app
