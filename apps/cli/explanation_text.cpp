#include "cli/explanation_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tessera/core/files.hpp>

namespace tessera::app {
namespace {

/// Whole numbers, such as edge values and triangle numbers, keep every digit.
std::string number_text(double number) {
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
  return is_whole ? fmt::format("{:.0f}", number) : fmt::format("{:.6g}", number);
}

std::string values_text(const std::vector<NamedValue>& values) {
  std::string text;
  for (const NamedValue& value : values) {
    text += fmt::format("  {:26}", value.name);
    for (const double number : value.numbers) text += fmt::format(" {:>11}", number_text(number));
    text += "\n";
  }
  return text;
}

/// "visible", or "visible (samples 0, 2); outside edge 1 (samples 1, 3)".
std::string fates_text(const std::vector<std::string>& fates) {
  std::vector<std::string> groups;
  for (auto fate = fates.begin(); fate != fates.end(); ++fate) {
    if (std::find(fates.begin(), fate, *fate) != fate) continue;
    std::vector<std::size_t> samples;
    for (std::size_t sample = 0; sample < fates.size(); ++sample) {
      if (fates[sample] == *fate) samples.push_back(sample);
    }
    if (samples.size() == fates.size()) return *fate;
    groups.push_back(fmt::format("{} (sample{} {})", *fate, samples.size() > 1 ? "s" : "", fmt::join(samples, ", ")));
  }
  return fmt::format("{}", fmt::join(groups, "; "));
}

bool shows(const Candidate& candidate) {
  return std::any_of(candidate.fates.begin(), candidate.fates.end(),
                     [](const std::string& fate) { return fate == "visible" || fate == "blended"; });
}

std::string candidate_text(const Candidate& candidate) {
  return fmt::format("\nTriangle {} of object {}: {}\n  node \"{}\", mesh \"{}\", material \"{}\"\n{}",
                     candidate.triangle, candidate.object, fates_text(candidate.fates), printable(candidate.node),
                     printable(candidate.mesh), printable(candidate.material), values_text(candidate.values));
}

}  // namespace

std::string explanation_text(const Explanation& story) {
  const std::size_t count = story.candidates.size();
  std::string text = fmt::format("Pixel {},{} lies in the bounding box of {} triangle{}.\n", story.pixel.x,
                                 story.pixel.y, count, count == 1 ? "" : "s");
  // Those that show come last, next to the stages that shade them.
  for (const bool showing : {false, true}) {
    for (const Candidate& candidate : story.candidates) {
      if (shows(candidate) == showing) text += candidate_text(candidate);
    }
  }
  for (const Stage& stage : story.stages) {
    const std::string subject = stage.subject.empty() ? "" : ": " + printable(stage.subject);
    text += fmt::format("\n{}{}\n{}", stage.name, subject, values_text(stage.values));
  }
  return text + fmt::format("\nRGBA {} {} {} {}\n", story.rgba.x, story.rgba.y, story.rgba.z, story.rgba.w);
}

}  // namespace tessera::app
