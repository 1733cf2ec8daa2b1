#include <algorithm>
#include <cmath>
#include <set>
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

std::string samples_text(const std::vector<std::size_t>& samples) {
  return fmt::format("(sample{} {})", samples.size() > 1 ? "s" : "", fmt::join(samples, ", "));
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
    groups.push_back(*fate + " " + samples_text(samples));
  }
  return fmt::format("{}", fmt::join(groups, "; "));
}

bool shows(const Candidate& candidate) {
  return std::ranges::any_of(candidate.fates,
                             [](const std::string& fate) { return fate == "visible" || fate == "blended"; });
}

/// Says what each value means, where it or its like for another vertex first appears.
class Glossary {
 public:
  std::string_view introduce(const std::string& name) {
    const auto view = std::ranges::find(views_table(), name, &ViewInfo::name);
    return view != views_table().end() && introduced_.insert(view->help).second ? view->help : std::string_view();
  }

 private:
  std::set<std::string_view> introduced_;
};

std::string headline(const Candidate& candidate) {
  std::vector<std::string> names;
  for (const auto& [kind, name] :
       {std::pair{"node", candidate.node}, {"mesh", candidate.mesh}, {"material", candidate.material}}) {
    names.push_back(name.empty() ? fmt::format("unnamed {}", kind) : fmt::format("{} \"{}\"", kind, printable(name)));
  }
  return fmt::format("Triangle {} of object {}: {}\n  {}\n", candidate.triangle, candidate.object,
                     fates_text(candidate.fates), fmt::join(names, ", "));
}

std::string candidate_text(const Candidate& candidate, Glossary& glossary) {
  std::string text = "\n" + headline(candidate);
  for (const NamedValue& value : candidate.values) text += row_text(value, glossary.introduce(value.name));
  return text;
}

/// The colour, and what made it.
std::string answer_text(const Explanation& story) {
  std::string text = fmt::format("Pixel {},{} is RGBA {} {} {} {}. It shows:\n", story.pixel.x, story.pixel.y,
                                 story.rgba.x, story.rgba.y, story.rgba.z, story.rgba.w);
  for (const Candidate& candidate : story.candidates) {
    if (shows(candidate)) text += headline(candidate);
  }
  std::vector<std::size_t> open;
  for (std::size_t sample = 0; sample < story.samples.size(); ++sample) {
    const auto fills = [&](const Candidate& c) { return sample < c.fates.size() && c.fates[sample] == "visible"; };
    if (std::ranges::none_of(story.candidates, fills)) open.push_back(sample);
  }
  if (open.empty()) return text;
  return text + "The background" + (open.size() == story.samples.size() ? "" : " " + samples_text(open)) + "\n";
}

/// The fates of a triangle that does not show, from the one that comes closest to showing.
constexpr std::string_view kDefeats[] = {"masked",  "behind",      "fill rule", "clipped",
                                         "outside", "back-facing", "no area"};

/// "4, 5 of object 0; 17 of object 2; and 30 more".
std::string triangles_text(std::span<const Candidate* const> candidates) {
  constexpr std::size_t kMostNamed = 8;
  const std::size_t named = std::min(candidates.size(), kMostNamed);
  std::string text;
  for (std::size_t i = 0; i < named; ++i) {
    const bool ends_object = i + 1 == named || candidates[i + 1]->object != candidates[i]->object;
    text += std::to_string(candidates[i]->triangle);
    if (ends_object) text += fmt::format(" of object {}", candidates[i]->object);
    if (i + 1 < named) text += ends_object ? "; " : ", ";
  }
  return named == candidates.size() ? text : fmt::format("{}; and {} more", text, candidates.size() - named);
}

/// A line for each way to lose, however many triangles there are.
std::string losers_text(const Explanation& story, Telling telling) {
  std::vector<const Candidate*> losers;
  for (const Candidate& candidate : story.candidates) {
    if (!shows(candidate)) losers.push_back(&candidate);
  }
  if (losers.empty()) return "";
  std::string text = fmt::format("\n{} triangle{} the pixel in a bounding box, and lost{}:\n", losers.size(),
                                 losers.size() == 1 ? " has" : "s have",
                                 telling == Telling::all ? "" : " (explain --all gives the numbers)");
  for (const std::string_view defeat : kDefeats) {
    const auto rest = std::stable_partition(losers.begin(), losers.end(), [&](const Candidate* loser) {
      return std::ranges::any_of(loser->fates, [&](const std::string& fate) { return fate.starts_with(defeat); });
    });
    if (rest == losers.begin()) continue;
    text += fmt::format("  {:13} {}\n", defeat, triangles_text(std::span(losers.begin(), rest)));
    losers.erase(losers.begin(), rest);
  }
  return text;
}

std::string camera_text(const OpenGlCamera& camera) {
  std::string text = fmt::format("\nThe camera in OpenGL's terms, with the near plane at {} and the far plane at {}\n",
                                 number_text(camera.near_plane),
                                 std::isinf(camera.far_plane) ? "infinity" : number_text(camera.far_plane));
  for (const auto& [name, m] : {std::pair{"view matrix", camera.view}, {"projection matrix", camera.projection}}) {
    for (int r = 0; r < 4; ++r) text += row_text({r == 0 ? name : "", {m[0][r], m[1][r], m[2][r], m[3][r]}}, "");
  }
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

/// A line for the light that a path finds, and the objects that it meets.
std::string path_text(const Stage& path) {
  std::vector<std::string> stops;
  const auto objects = std::ranges::find(path.values, "path-objects", &NamedValue::name);
  for (const double object : objects != path.values.end() ? objects->numbers : std::vector<double>()) {
    stops.push_back(object < 0 ? "sky" : number_text(object));
  }
  return row_text({"path " + path.subject, path.values.back().numbers}, fmt::to_string(fmt::join(stops, " > ")));
}

std::string stages_text(std::span<const Stage> stages, Telling telling, Glossary& glossary) {
  std::string text;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if (stages[i].name == "path" && telling != Telling::all) {
      if (stages[i].subject == "0")
        text += "\npaths: the light that each finds, and the objects that it meets (explain --all gives their rays)\n";
      text += path_text(stages[i]);
      continue;
    }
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

std::string explanation_text(const Explanation& story, Telling telling) {
  std::string text = answer_text(story) + losers_text(story, telling);
  if (!story.candidates.empty()) text += camera_text(story.camera);
  Glossary glossary;
  // Those that show come last, next to the stages that shade them.
  for (const Candidate& candidate : story.candidates) {
    if (telling == Telling::all && !shows(candidate)) text += candidate_text(candidate, glossary);
  }
  for (const Candidate& candidate : story.candidates) {
    if (shows(candidate)) text += candidate_text(candidate, glossary);
  }
  return text + stages_text(story.stages, telling, glossary) +
         fmt::format("\nRGBA {} {} {} {}\n", story.rgba.x, story.rgba.y, story.rgba.z, story.rgba.w);
}

}  // namespace tessera
