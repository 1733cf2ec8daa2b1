#include "cli/reports/bench_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>

#include "cli/reports/figures.hpp"

namespace tessera::app {
namespace {

std::string spaced(std::string name) {
  std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

/// The numbers of all lines end in one column, and their intervals start in the next.
std::string bench_line(const std::string& name, const std::string& figure, const std::string& remark = "") {
  const std::size_t space = std::min(figure.find(' '), figure.size());
  std::string line = fmt::format("{:22}{:>10}{:12}{}", name, figure.substr(0, space), figure.substr(space), remark);
  return line.erase(line.find_last_not_of(' ') + 1) + "\n";
}

std::string time_lines(const BenchResult& result) {
  const Spread& frame = result.frame_ms;
  std::string text = bench_line(
      "frame", estimate_text(result.frame_estimate) + " ms",
      fmt::format(" min {:.2f}, middle half {:.2f} to {:.2f}, max {:.2f}", frame.min, frame.p25, frame.p75, frame.max));
  for (const auto& [name, stage] : result.stages) {
    text += bench_line("  " + name, estimate_text(stage.milliseconds) + " ms",
                       fmt::format("{:5.1f}%", 100 * stage.milliseconds.median / frame.median));
  }
  if (result.stages.empty()) text += "  Only the view 'shaded' has stages that can be timed.\n";
  text += bench_line("  per shaded pixel", estimate_text(result.per_pixel(result.frame_estimate)) + " ns");
  if (result.work_ms) {
    text += bench_line("work", estimate_text(*result.work_ms) + " ms", " a frame's processor time on one thread");
    text += bench_line("  per shaded pixel", estimate_text(result.per_pixel(*result.work_ms)) + " ns");
  }
  if (const auto& counts = result.instructions) {
    text += bench_line("instructions", std::to_string(counts->frames[0].instructions),
                       fmt::format(" with {}, from {}", counts->isa, counts->source));
    text += bench_line("  per shaded pixel", fmt::format("{:.2f}", counts->frames[0].per_pixel()));
  }
  text += bench_line("load", fmt::format("{:.2f} ms", result.load_ms), " measured once");
  return text +
         bench_line("first frame", fmt::format("{:.2f} ms", result.first_frame_ms), " measured once, with preparation");
}

std::string bench_notes(const BenchResult& result) {
  std::string text;
  if (result.shadow_maps_cached > 0) {
    text +=
        fmt::format("Shadow maps are cached: {} of {} cost these frames nothing. --redraw-shadows times them too.\n",
                    result.shadow_maps_cached, result.shadow_maps);
  }
  if (result.machine.is_busy()) {
    text += fmt::format(
        "The machine is busy: the frame's threads spent {:.0f}% of their time waiting for a core. That is in the "
        "times\n"
        "of the frame and its stages, and not in the work.\n",
        100 * result.machine.waiting);
  }
  text += noise_notes(result.machine.pace.unsteadiness, result.frames, "--frames");
  if (!text.empty() && !result.instructions && result.machine.pace.unsteadiness > kNoticeableNoise) {
    text += "--instructions gives a count that no noise disturbs.\n";
  }
  return text.empty() ? "" : "\n" + text;
}

std::string change_line(const BenchChange& change) {
  const auto& [name, before, after, doubt] = change;
  std::string share;
  if (before != 0) {
    const double ratio = after / before;
    const double factor = 1 + doubt.value_or(0);
    const std::string range = fmt::format(", give or take {:.0f} points", std::ceil(100 * ratio * (1 - 1 / factor)));
    share = fmt::format(" ({:+.1f}%{})", 100 * (ratio - 1), doubt && after != 0 ? range : "");
  }
  return fmt::format("  {} went from {} to {}{}\n", printable(name), csv_number(before), csv_number(after), share);
}

}  // namespace

std::string bench_table(const BenchResult& result) {
  std::string text;
  for (const auto& [name, value] : result.conditions) {
    if (!value.empty()) text += fmt::format("{:16}{}\n", name, printable(value));
  }
  text += fmt::format("{:16}{}\n", "pixel revision", result.pixel_revision);
  text += fmt::format("{:16}{}\n{:16}{}\n\n", "threads", result.threads, "frames", result.frames);
  text += time_lines(result) + "\n";
  for (const auto& [name, count] : result.counts) text += bench_line(spaced(name), csv_number(count));
  return text + bench_notes(result);
}

std::string comparison_text(const BenchComparison& comparison) {
  std::string text = "\nAgainst the earlier run:\n";
  for (const std::string& condition : comparison.other_conditions) text += "  " + printable(condition) + "\n";
  for (const BenchChange& change : comparison.changes) text += change_line(change);
  if (comparison.changes.empty()) text += "  nothing changed beyond the noise\n";
  for (const auto& [name, least] : comparison.resolutions) {
    text += std::isfinite(least) ? fmt::format("  cannot tell a change of under {:.0f}% in {}\n", 100 * least, name)
                                 : fmt::format("  cannot tell about {}: a run was too noisy or too short\n", name);
  }
  return text;
}

std::string bench_csv(const BenchResult& result) {
  std::vector<std::string> names;
  std::vector<std::string> values;
  const auto add = [&](const std::string& name, double value) {
    names.push_back(name);
    values.push_back(csv_number(value));
  };
  const auto add_text = [&](const std::string& name, const std::string& value) {
    names.push_back(name);
    values.push_back(csv_text(value));
  };
  const auto add_interval = [&](const std::string& name, const Estimate& estimate) {
    add(name + ".low", estimate.low);
    add(name + ".high", estimate.high);
  };
  for (const auto& [name, value] : result.conditions) add_text(name, value);
  add("pixel_revision", result.pixel_revision);
  add("threads", result.threads);
  add("frames", result.frames);
  add("frame_ms.min", result.frame_ms.min);
  add("frame_ms.p25", result.frame_ms.p25);
  add("frame_ms.median", result.frame_ms.median);
  add("frame_ms.p75", result.frame_ms.p75);
  add("frame_ms.max", result.frame_ms.max);
  add("ns_per_shaded_pixel", result.per_pixel(result.frame_estimate).median);
  add("load_ms", result.load_ms);
  add("first_frame_ms", result.first_frame_ms);
  for (const auto& [name, count] : result.counts) add(name, count);
  for (const auto& [name, stage] : result.stages) add("stages_ms." + name, stage.milliseconds.median);

  // Columns keep their places, so newer ones go to the end.
  add_interval("frame_ms", result.frame_estimate);
  for (const auto& [name, stage] : result.stages) add_interval("stages_interval_ms." + name, stage.milliseconds);
  if (result.work_ms) {
    add("work_ms.median", result.work_ms->median);
    add_interval("work_ms", *result.work_ms);
  }
  add("shadow_maps", result.shadow_maps);
  add("shadow_maps_cached", result.shadow_maps_cached);
  add("machine.yardstick_us", result.machine.pace.yardstick_us);
  add("machine.unsteadiness", result.machine.pace.unsteadiness);
  add("machine.waiting", result.machine.waiting);
  if (const auto& counts = result.instructions) {
    add("instructions.per_frame", static_cast<double>(counts->frames[0].instructions));
    add("instructions.per_shaded_pixel", counts->frames[0].per_pixel());
    add_text("instructions.isa", counts->isa);
    add_text("instructions.source", counts->source);
  }
  return fmt::format("{}\n{}\n", fmt::join(names, ","), fmt::join(values, ","));
}

}  // namespace tessera::app
