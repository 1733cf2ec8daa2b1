#pragma once

#include <string>

#include <tessera/renderer/cost.hpp>

namespace tessera::app {

std::string cost_table(const CostReport& report);

/// A bar chart in SVG, with a panel for each instruction set.
std::string cost_chart(const CostReport& report);

}  // namespace tessera::app
