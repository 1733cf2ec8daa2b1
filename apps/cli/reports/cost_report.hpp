#pragma once

#include <string>

#include "cli/timing/contest.hpp"
#include "cli/timing/feature_costs.hpp"

namespace tessera::app {

std::string cost_table(const FeatureCosts& costs);
std::string cost_table(const ContestResult& result);

/// Bar charts in SVG.
std::string cost_chart(const FeatureCosts& costs);
std::string cost_chart(const ContestResult& result);

/// A line of names, and a line for each time.
std::string cost_csv(const FeatureCosts& costs);
std::string cost_csv(const ContestResult& result);

}  // namespace tessera::app
