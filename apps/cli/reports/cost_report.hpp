#pragma once

#include <string>

#include <tessera/renderer/cost.hpp>

#include "cli/timing/textbook_costs.hpp"

namespace tessera::app {

std::string cost_table(const CostReport& report, const TextbookCosts& textbook = {});

/// A bar chart in SVG, with a panel for each instruction set.
std::string cost_chart(const CostReport& report, const TextbookCosts& textbook = {});

}  // namespace tessera::app
