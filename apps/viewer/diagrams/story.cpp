#include "viewer/diagrams/story.hpp"

#include <algorithm>

namespace tessera::viewer {

std::span<const double> numbers_of(const std::vector<NamedValue>& values, std::string_view name) {
  for (const NamedValue& value : values) {
    if (value.name == name) return value.numbers;
  }
  return {};
}

std::span<const double> numbers_of(const Explanation& story, std::string_view name) {
  for (const Stage& stage : story.stages) {
    if (const auto numbers = numbers_of(stage.values, name); !numbers.empty()) return numbers;
  }
  return {};
}

std::optional<glm::vec3> vector_of(const Explanation& story, std::string_view name) {
  const std::span<const double> numbers = numbers_of(story, name);
  if (numbers.size() != 3) return std::nullopt;
  return glm::vec3(numbers[0], numbers[1], numbers[2]);
}

int samples_shown(const Candidate& candidate) {
  return static_cast<int>(std::ranges::count_if(candidate.fates, shows));
}

}  // namespace tessera::viewer
