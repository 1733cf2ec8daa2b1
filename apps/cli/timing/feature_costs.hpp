#pragma once

#include <map>
#include <optional>
#include <string>

#include <tessera/renderer/cost.hpp>

#include "cli/timing/statistics.hpp"

// What the command line adds to the library's table of costs. Each figure is per pixel, by the name of its row.
namespace tessera::app {

using TextbookCosts = std::map<std::string, Estimate>;

struct RowInstructions {
  std::string source, isa;
  std::map<std::string, double> rows;
};

struct FeatureCosts {
  CostReport engine;
  TextbookCosts textbook;
  std::optional<RowInstructions> instructions;
};

/// Times the textbook renderer on the engine's wall, in nanoseconds at the pace of `engine`. It is slow, so it gets
/// no more rounds than an interval needs.
TextbookCosts measure_textbook_costs(const std::vector<SceneSetting>& flags, const CostReport& engine);

/// Counts on one instruction set: the one that the settings name, or else the fastest that can be counted.
RowInstructions count_row_instructions(const CostOptions& options);

}  // namespace tessera::app
