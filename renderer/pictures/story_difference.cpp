#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>
#include <tessera/renderer/pictures/story_difference.hpp>

namespace tessera::detail {
namespace {

bool shows_in_pixel(const Candidate& candidate) {
  return std::ranges::any_of(candidate.fates, [](const auto& fate) { return fate == "visible" || fate == "blended"; });
}

/// The nodes that the pixel shows.
std::string nodes_shown(const Explanation& story) {
  std::set<std::string> names;
  for (const Candidate& candidate : story.candidates) {
    if (!shows_in_pixel(candidate)) continue;
    names.insert(candidate.node.empty() ? "a node with no name" : fmt::format("\"{}\"", printable(candidate.node)));
  }
  return names.empty() ? "none" : fmt::to_string(fmt::join(names, " and "));
}

/// The stages, after one for the vertices of each triangle that shows. Their later values are left out: those depend
/// on the near plane, which is fitted to the whole scene.
std::vector<Stage> steps_of(const Explanation& story) {
  std::vector<Stage> steps;
  for (const Candidate& candidate : story.candidates) {
    if (!shows_in_pixel(candidate)) continue;
    Stage step = {"geometry", fmt::format("object {}", candidate.object), {{"triangle", {1.0 * candidate.triangle}}}};
    for (const NamedValue& value : candidate.values) {
      if (value.name.ends_with("-object") || value.name.ends_with("-world")) step.values.push_back(value);
    }
    steps.push_back(std::move(step));
  }
  steps.insert(steps.end(), story.stages.begin(), story.stages.end());
  return steps;
}

/// `slack` is a share of the largest number.
bool numbers_agree(const std::vector<double>& a, const std::vector<double>& b, double slack) {
  double largest = 0;
  for (const double number : a) largest = std::isfinite(number) ? std::max(largest, std::abs(number)) : largest;
  return std::ranges::equal(a, b, [&](double x, double y) {
    return x == y || std::abs(x - y) <= slack * largest || (std::isnan(x) && std::isnan(y));
  });
}

std::optional<StoryDifference> first_difference_beyond(const std::vector<Stage>& a, const std::vector<Stage>& b,
                                                       double slack) {
  const auto text = [&](const NamedValue& value) {
    return slack > 0 ? fmt::format("{:.6g}", fmt::join(value.numbers, ","))
                     : fmt::format("{:.9g}", fmt::join(value.numbers, ","));
  };
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i].name != b[i].name) return StoryDifference{.name = "the next stage", .a = a[i].name, .b = b[i].name};
    for (const NamedValue& value : a[i].values) {
      const auto other = std::ranges::find(b[i].values, value.name, &NamedValue::name);
      const bool is_missing = other == b[i].values.end();
      if (!is_missing && numbers_agree(value.numbers, other->numbers, value.name == "triangle" ? 0 : slack)) continue;
      return StoryDifference{a[i].name, printable(a[i].subject), value.name, text(value),
                             is_missing ? "none" : text(*other)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<StoryDifference> first_difference(const Explanation& a, const Explanation& b) {
  if (nodes_shown(a) != nodes_shown(b)) {
    return StoryDifference{.stage = "geometry", .name = "node", .a = nodes_shown(a), .b = nodes_shown(b)};
  }
  constexpr double kRounding = 1e-4;
  const std::vector<Stage> first = steps_of(a);
  const std::vector<Stage> second = steps_of(b);
  const std::optional<StoryDifference> clear = first_difference_beyond(first, second, kRounding);
  return clear ? clear : first_difference_beyond(first, second, 0);
}

}  // namespace tessera::detail
