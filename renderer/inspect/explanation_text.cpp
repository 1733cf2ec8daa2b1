#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>
#include <tessera/renderer/explanation.hpp>
#include <tessera/renderer/views.hpp>

namespace tessera {
namespace {

/// Whole numbers, such as edge values and triangle numbers, keep every digit.
std::string number_text(double number) {
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
  if (is_whole) return fmt::format("{:.0f}", number + 0.0);
  return std::abs(number) < 0.001 ? fmt::format("{:.5g}", number) : fmt::format("{:.6g}", number);
}

std::string row_text(const NamedValue& value, std::string_view remark) {
  std::string text = fmt::format("  {:24}", value.name);
  for (const double number : value.numbers) text += fmt::format(" {:>11}", number_text(number));
  return remark.empty() ? text + "\n" : fmt::format("{:62}   {}\n", text, remark);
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
  return std::ranges::any_of(candidate.fates,
                             [](const std::string& fate) { return fate == "visible" || fate == "blended"; });
}

std::string_view candidate_remark(std::string_view name) {
  if (name == "vertex-0-screen") return "Pixels, and reversed depth: 1 is the near plane.";
  if (name == "clipped-0-screen") return "The corners that clipping leaves.";
  if (name == "area") return "In pixels; negative if clockwise.";
  if (name == "edge-0") return "Per sample; positive inside.";
  return name == "screen-depth" ? "Per sample; the greatest wins." : "";
}

/// Says what each value means, where it first appears.
class Glossary {
 public:
  std::string_view introduce(const std::string& name) {
    if (std::ranges::find(introduced_, name) != introduced_.end()) return {};
    introduced_.push_back(name);
    const auto view = std::ranges::find(views_table(), name, &ViewInfo::name);
    return view == views_table().end() ? candidate_remark(name) : view->help;
  }

 private:
  std::vector<std::string> introduced_;
};

std::string candidate_text(const Candidate& candidate, Glossary& glossary) {
  std::vector<std::string> names;
  for (const auto& [kind, name] :
       {std::pair{"node", candidate.node}, {"mesh", candidate.mesh}, {"material", candidate.material}}) {
    names.push_back(name.empty() ? fmt::format("unnamed {}", kind) : fmt::format("{} \"{}\"", kind, printable(name)));
  }
  std::string text = fmt::format("\nTriangle {} of object {}: {}\n  {}\n", candidate.triangle, candidate.object,
                                 fates_text(candidate.fates), fmt::join(names, ", "));
  for (const NamedValue& value : candidate.values) text += row_text(value, glossary.introduce(value.name));
  return text;
}

std::string values_text(std::span<const NamedValue> values, Glossary& glossary) {
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const NamedValue& value = values[i];
    const bool has_bytes = i + 1 < values.size() && values[i + 1].name == value.name + "-srgb";
    text += has_bytes ? row_text(value, fmt::format("from sRGB {:3}", fmt::join(values[++i].numbers, " ")))
                      : row_text(value, glossary.introduce(value.name));
  }
  return text;
}

/// Samples that one fragment covers go through the same numbers, and are told once.
bool repeats_for_another_sample(const Stage& stage, const Stage& next) {
  const auto same = [](const NamedValue& a, const NamedValue& b) { return a.numbers == b.numbers; };
  return next.name == stage.name && next.subject.starts_with("sample ") && next.subject > stage.subject &&
         std::ranges::equal(stage.values, next.values, same);
}

std::string stages_text(std::span<const Stage> stages, Glossary& glossary) {
  std::string text;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    std::string subject = printable(stages[i].subject);
    for (; i + 1 < stages.size() && repeats_for_another_sample(stages[i], stages[i + 1]); ++i) {
      subject = "samples" + subject.substr(subject.find(' ')) + "," + stages[i + 1].subject.substr(sizeof "sample" - 1);
    }
    text += fmt::format("\n{}{}{}\n{}", stages[i].name, subject.empty() ? "" : ": ", subject,
                        values_text(stages[i].values, glossary));
  }
  return text;
}

}  // namespace

std::string explanation_text(const Explanation& story) {
  const std::size_t count = story.candidates.size();
  std::string text = fmt::format("Pixel {},{} lies in the bounding box of {} triangle{}.\n", story.pixel.x,
                                 story.pixel.y, count, count == 1 ? "" : "s");
  Glossary glossary;
  // Those that show come last, next to the stages that shade them.
  for (const bool showing : {false, true}) {
    for (const Candidate& candidate : story.candidates) {
      if (shows(candidate) == showing) text += candidate_text(candidate, glossary);
    }
  }
  return text + stages_text(story.stages, glossary) +
         fmt::format("\nRGBA {} {} {} {}\n", story.rgba.x, story.rgba.y, story.rgba.z, story.rgba.w);
}

}  // namespace tessera
