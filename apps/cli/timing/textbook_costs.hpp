#pragma once

#include <map>
#include <string>
#include <vector>

#include <tessera/scene/scene.hpp>

namespace tessera::app {

/// Nanoseconds per pixel, by the name of the engine's row.
using TextbookCosts = std::map<std::string, double>;

/// Times the textbook renderer on the engine's wall. It is slow, so it takes the median of at most three rounds.
TextbookCosts measure_textbook_costs(const std::vector<SceneSetting>& flags, int rounds);

}  // namespace tessera::app
