#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <tessera/renderer/pictures/inventory.hpp>
#include <tessera/renderer/settings/setting_text.hpp>

namespace tessera::detail {
namespace {

glm::dvec3 model_size(const Inventory& inventory) {
  const auto model = inventory.find(kWholeModel);
  if (model == inventory.end() || !model->second.contains("size")) return glm::dvec3(0);
  return ValueText<glm::dvec3>::parse(model->second.at("size"), {}).value_or(glm::dvec3(0));
}

/// The factor by which the model grew, if it grew or shrank alike on all axes.
std::optional<double> uniform_growth(const glm::dvec3& before, const glm::dvec3& after) {
  const double factor = glm::length(after) / glm::length(before);
  const bool is_uniform = glm::length(after - before * factor) < 1e-3 * glm::length(after);
  return is_uniform && std::abs(factor - 1) > 0.01 ? std::optional(factor) : std::nullopt;
}

std::string describe_fact(const std::string& name, const std::string& before, const std::string& after) {
  if (before.empty() || after.empty()) return fmt::format("its {} is {}", name, after.empty() ? "gone" : "new");
  if (name == "position") return fmt::format("it moved from {} to {}", before, after);
  if (before.starts_with(kHashMark) || after.starts_with(kHashMark)) return fmt::format("its {} changed", name);
  return fmt::format("its {} went from {} to {}", name, before, after);
}

/// A change of units moves or reshapes every node, and those would drown the one line that matters.
bool follows_from_units(const std::string& fact) {
  return fact == "position" || fact == "scale" || fact == "shape" || fact == "animation";
}

std::vector<std::string> changed_facts(const std::string& subject, const Facts& before, const Facts& after,
                                       bool has_other_units) {
  const auto value = [&](const Facts& facts, const std::string& name) {
    return facts.contains(name) ? facts.at(name) : default_fact(subject, name);
  };
  Facts named = before;
  named.insert(after.begin(), after.end());
  std::vector<std::string> changes;
  for (const auto& [name, ignored] : named) {
    if (value(before, name) == value(after, name) || name == "size") continue;
    if (has_other_units && follows_from_units(name)) continue;
    changes.push_back(describe_fact(name, value(before, name), value(after, name)));
  }
  return changes;
}

}  // namespace

std::vector<std::string> describe_changes(const Inventory& before, const Inventory& after) {
  std::vector<std::string> sentences;
  if (before.empty() || after.empty()) return sentences;
  const std::optional<double> growth = uniform_growth(model_size(before), model_size(after));
  if (growth) {
    sentences.push_back(fmt::format("{} is {:.4g} times as large: have its units changed?", kWholeModel, *growth));
  }
  for (const auto& [subject, facts] : after) {
    if (!before.contains(subject)) continue;
    const std::vector<std::string> changes = changed_facts(subject, before.at(subject), facts, growth.has_value());
    if (!changes.empty()) sentences.push_back(fmt::format("{}: {}", subject, fmt::join(changes, "; ")));
  }
  for (const auto& [subject, facts] : before) {
    if (!after.contains(subject)) sentences.push_back(subject + " is gone");
  }
  for (const auto& [subject, facts] : after) {
    if (!before.contains(subject)) sentences.push_back(subject + " is new");
  }
  return sentences;
}

}  // namespace tessera::detail
