#pragma once

#include <string>
#include <vector>

namespace tessera::app {

struct CostRow {
  std::string name;
  std::vector<double> nanoseconds;  ///< Per pixel, for each of the report's instruction sets.
};

struct CostReport {
  std::string cpu;
  std::string size;
  int threads = 1;
  int rounds = 0;
  std::vector<std::string> isas;
  std::vector<CostRow> models;    ///< A whole frame, for each shading rate and BRDF.
  std::vector<CostRow> features;  ///< What each adds to the same frame without it.
};

std::string cost_table(const CostReport& report);

/// A bar chart in SVG, with a panel for each instruction set.
std::string cost_chart(const CostReport& report);

}  // namespace tessera::app
