#include "cli/reports/bench_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>

namespace tessera::app {
namespace {

/// Frames of one run share the machine's mood, so their spread understates how much two runs differ.
constexpr double kLeastChange = 0.03;

template <class Value>
const Value* find_named(const Named<Value>& list, const std::string& name) {
  const auto entry = std::find_if(list.begin(), list.end(), [&](const auto& pair) { return pair.first == name; });
  return entry == list.end() ? nullptr : &entry->second;
}

std::string spaced(std::string name) {
  std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

std::string amount(double value) { return fmt::format("{:.{}f}", value, value == std::floor(value) ? 0 : 3); }

std::string csv_text(const std::string& text) {
  std::string quoted = "\"";
  for (const char character : printable(text)) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + "\"";
}

}  // namespace

BenchComparison compare_benches(const BenchResult& before, const BenchResult& after) {
  BenchComparison comparison;
  for (const auto& [name, value] : after.conditions) {
    const std::string* earlier = find_named(before.conditions, name);
    if (earlier != nullptr && *earlier != value) {
      comparison.other_conditions.push_back(fmt::format("{} was '{}'", name, *earlier));
    }
  }
  if (before.pixel_revision != after.pixel_revision)
    comparison.other_conditions.push_back(fmt::format("pixel_revision was {}", before.pixel_revision));
  if (before.threads != after.threads)
    comparison.other_conditions.push_back(fmt::format("threads was {}", before.threads));

  const auto compare_time = [&](const std::string& name, StageTiming earlier, StageTiming now) {
    const double noise = std::max(earlier.noise + now.noise, kLeastChange * before.frame_ms.median);
    if (std::abs(now.median - earlier.median) > noise) comparison.changes.push_back({name, earlier.median, now.median});
  };
  compare_time("frame_ms", {before.frame_ms.median, before.frame_ms.noise()},
               {after.frame_ms.median, after.frame_ms.noise()});
  // A stage that one run lacks took no time there.
  for (const auto& [name, now] : after.stages) {
    const StageTiming* earlier = find_named(before.stages, name);
    compare_time("stages_ms." + name, earlier != nullptr ? *earlier : StageTiming{}, now);
  }
  for (const auto& [name, earlier] : before.stages) {
    if (find_named(after.stages, name) == nullptr) compare_time("stages_ms." + name, earlier, {});
  }
  for (const auto& [name, now] : after.counts) {
    const double* earlier = find_named(before.counts, name);
    if (earlier != nullptr && *earlier != now) comparison.changes.push_back({name, *earlier, now});
  }
  return comparison;
}

std::string bench_table(const BenchResult& result) {
  std::string text;
  for (const auto& [name, value] : result.conditions) {
    if (!value.empty()) text += fmt::format("{:16}{}\n", name, printable(value));
  }
  const Spread& frame = result.frame_ms;
  text += fmt::format("{:16}{}\n", "pixel revision", result.pixel_revision);
  text += fmt::format("{:16}{}\n{:16}{}\n\n", "threads", result.threads, "frames", result.frames);
  text += fmt::format("{:22}{:10.2f} ms   min {:.2f}, middle half {:.2f} to {:.2f}, max {:.2f}\n", "frame",
                      frame.median, frame.min, frame.p25, frame.p75, frame.max);
  double all_stages = 0;
  for (const auto& [name, stage] : result.stages) all_stages += stage.median;
  for (const auto& [name, stage] : result.stages) {
    text += fmt::format("  {:20}{:10.2f} ms {:5.1f}%\n", name, stage.median, 100 * stage.median / all_stages);
  }
  text += fmt::format("{:22}{:10.2f} ns\n", "per shaded pixel", result.ns_per_shaded_pixel);
  text += fmt::format("{:22}{:10.2f} ms\n", "load", result.load_ms);
  text += fmt::format("{:22}{:10.2f} ms   with preparation\n\n", "first frame", result.first_frame_ms);
  for (const auto& [name, count] : result.counts) text += fmt::format("{:22}{:>10}\n", spaced(name), amount(count));
  return text;
}

std::string comparison_text(const BenchComparison& comparison) {
  std::string text = "\nAgainst the earlier run:\n";
  for (const std::string& condition : comparison.other_conditions) text += "  " + printable(condition) + "\n";
  for (const auto& [name, before, after] : comparison.changes) {
    const std::string share = before == 0 ? "" : fmt::format(" ({:+.1f}%)", 100 * (after - before) / before);
    text += fmt::format("  {} went from {} to {}{}\n", printable(name), amount(before), amount(after), share);
  }
  return comparison.changes.empty() ? text + "  nothing changed beyond the noise\n" : text;
}

std::string bench_csv(const BenchResult& result) {
  std::vector<std::string> names;
  std::vector<std::string> values;
  const auto add = [&](const std::string& name, double value) {
    names.push_back(name);
    values.push_back(amount(value));
  };
  for (const auto& [name, value] : result.conditions) {
    names.push_back(name);
    values.push_back(csv_text(value));
  }
  add("pixel_revision", result.pixel_revision);
  add("threads", result.threads);
  add("frames", result.frames);
  add("frame_ms.min", result.frame_ms.min);
  add("frame_ms.p25", result.frame_ms.p25);
  add("frame_ms.median", result.frame_ms.median);
  add("frame_ms.p75", result.frame_ms.p75);
  add("frame_ms.max", result.frame_ms.max);
  add("ns_per_shaded_pixel", result.ns_per_shaded_pixel);
  add("load_ms", result.load_ms);
  add("first_frame_ms", result.first_frame_ms);
  for (const auto& [name, count] : result.counts) add(name, count);
  for (const auto& [name, stage] : result.stages) add("stages_ms." + name, stage.median);
  return fmt::format("{}\n{}\n", fmt::join(names, ","), fmt::join(values, ","));
}

}  // namespace tessera::app
