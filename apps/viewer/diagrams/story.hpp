#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <glm/vec3.hpp>

#include <tessera/renderer/explanation.hpp>

// Look-ups in a pixel's story.
namespace tessera::viewer {

/// Empty if there is no such value.
std::span<const double> numbers_of(const std::vector<NamedValue>& values, std::string_view name);
/// The first of that name in any stage.
std::span<const double> numbers_of(const Explanation& story, std::string_view name);
std::optional<glm::vec3> vector_of(const Explanation& story, std::string_view name);

/// Whether a sample with this fate adds to the pixel.
inline bool shows(std::string_view fate) { return fate == "visible" || fate == "blended"; }
int samples_shown(const Candidate& candidate);

}  // namespace tessera::viewer
