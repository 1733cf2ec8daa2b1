#include "cli/timing/bench_comparison.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace tessera::app {
namespace {

/// Two runs differ by this much even on a steady machine, for their code and data lie at other addresses.
constexpr double kLeastChange = 0.03;
/// The yardstick follows a frame only roughly. On a very unsteady machine, runs of one build still differ by up to
/// this.
constexpr double kYardstickError = 0.1;
/// A thread that shares its core must fill its caches again after each wait, which the yardstick is too small to
/// notice.
constexpr double kCostOfSharing = 0.05;
/// Hardware counters add a few instructions for each interrupt.
constexpr double kLeastInstructionChange = 0.001;

template <class Value>
const Value* find_named(const Named<Value>& list, const std::string& name) {
  const auto entry = std::find_if(list.begin(), list.end(), [&](const auto& pair) { return pair.first == name; });
  return entry == list.end() ? nullptr : &entry->second;
}

std::vector<std::string> other_conditions(const BenchResult& before, const BenchResult& after) {
  std::vector<std::string> lines;
  for (const auto& [name, value] : after.conditions) {
    const std::string* earlier = find_named(before.conditions, name);
    if (earlier != nullptr && *earlier != value) lines.push_back(fmt::format("{} was '{}'", name, *earlier));
  }
  if (before.pixel_revision != after.pixel_revision)
    lines.push_back(fmt::format("pixel_revision was {}", before.pixel_revision));
  if (before.threads != after.threads) lines.push_back(fmt::format("threads was {}", before.threads));
  if (before.work_ms && before.machine.yardstick_kind != after.machine.yardstick_kind)
    lines.push_back(fmt::format("the yardstick was '{}'", before.machine.yardstick_kind));
  return lines;
}

/// How many times as long the yardstick took in the later run, if it was the same code on the same kind of CPU.
std::optional<double> pace_ratio(const BenchResult& before, const BenchResult& after) {
  const auto cpu_of = [](const BenchResult& result) {
    const std::string* cpu = find_named(result.conditions, "cpu");
    return cpu != nullptr ? *cpu : "";
  };
  if (!before.work_ms || before.machine.yardstick_kind != after.machine.yardstick_kind) return std::nullopt;
  if (cpu_of(before) != cpu_of(after)) return std::nullopt;
  return after.machine.pace.yardstick_us / before.machine.pace.yardstick_us;
}

/// By what share the machine's speed varied within the two runs and between them.
double drift_between(const BenchResult& before, const BenchResult& after) {
  const double pace = pace_ratio(before, after).value_or(1);
  return before.machine.pace.unsteadiness + after.machine.pace.unsteadiness + std::max(pace, 1 / pace) - 1;
}

void compare_work(const BenchResult& before, const BenchResult& after, BenchComparison& comparison) {
  if (!before.work_ms || !after.work_ms) return;
  const std::optional<double> pace = pace_ratio(before, after);
  const double drift = drift_between(before, after);
  const double of_machine = pace ? std::min(kLeastChange + drift / 2, kYardstickError) : kLeastChange + drift;
  const double earlier = before.work_ms->median;
  const double now = after.work_ms->median / pace.value_or(1);
  const double doubt =
      std::max(of_machine, std::hypot(relative_width(*before.work_ms), relative_width(*after.work_ms))) +
      ((now > earlier ? after : before).machine.is_busy() ? kCostOfSharing : 0);
  if (std::max(now / earlier, earlier / now) > 1 + doubt) {
    comparison.changes.push_back({"work_ms", earlier, now, doubt});
  } else {
    comparison.resolutions.emplace_back("work_ms", doubt);
  }
}

/// What a frame would have taken with the machine to itself. Waiting only adds time, and threads at best share the
/// work.
Estimate undisturbed_frame(const BenchResult& result) {
  Estimate frame = result.frame_estimate;
  if (result.machine.is_busy())
    frame.low = std::min(frame.low, result.work_ms.value_or(Estimate{}).low / result.threads);
  return frame;
}

void compare_wall_times(const BenchResult& before, const BenchResult& after, BenchComparison& comparison) {
  const double margin = 1 + kLeastChange + drift_between(before, after);
  const auto compare = [&](const std::string& name, const Estimate& earlier, const Estimate& now) {
    const bool is_apart = now.low > earlier.high * margin || now.high * margin < earlier.low;
    if (!is_apart || std::abs(now.median - earlier.median) <= kLeastChange * before.frame_ms.median) return false;
    const double doubt = margin - 1 + std::hypot(relative_width(earlier), relative_width(now));
    comparison.changes.push_back({name, earlier.median, now.median, doubt});
    return true;
  };
  const Estimate earlier = undisturbed_frame(before);
  const Estimate now = undisturbed_frame(after);
  const bool is_busy = before.machine.is_busy() || after.machine.is_busy();
  if (!compare("frame_ms", earlier, now)) {
    const double resolution = margin * (1 + relative_width(earlier)) * (1 + relative_width(now)) - 1;
    comparison.resolutions.emplace_back("frame_ms", is_busy ? HUGE_VAL : resolution);
  }
  if (is_busy) return;

  // A stage that one run lacks took no time there.
  for (const auto& [name, stage] : after.stages) {
    const StageTiming* known = find_named(before.stages, name);
    compare("stages_ms." + name, known != nullptr ? known->milliseconds : Estimate{}, stage.milliseconds);
  }
  for (const auto& [name, stage] : before.stages) {
    if (find_named(after.stages, name) == nullptr) compare("stages_ms." + name, stage.milliseconds, {});
  }
}

void compare_instructions(const BenchResult& before, const BenchResult& after, BenchComparison& comparison) {
  if (!before.instructions || !after.instructions) return;
  if (before.instructions->isa != after.instructions->isa ||
      before.instructions->source != after.instructions->source) {
    comparison.other_conditions.push_back(
        fmt::format("instructions were counted for {} by {}", before.instructions->isa, before.instructions->source));
  }
  const auto earlier = static_cast<double>(before.instructions->frames.at(0).instructions);
  const auto now = static_cast<double>(after.instructions->frames.at(0).instructions);
  if (std::abs(now - earlier) > kLeastInstructionChange * earlier) {
    comparison.changes.push_back({"instructions.per_frame", earlier, now});
  }
}

}  // namespace

BenchComparison compare_benches(const BenchResult& before, const BenchResult& after) {
  BenchComparison comparison = {other_conditions(before, after)};
  compare_work(before, after, comparison);
  compare_wall_times(before, after, comparison);
  compare_instructions(before, after, comparison);
  for (const auto& [name, now] : after.counts) {
    const double* earlier = find_named(before.counts, name);
    if (earlier != nullptr && *earlier != now) comparison.changes.push_back({name, *earlier, now});
  }
  return comparison;
}

}  // namespace tessera::app
