#pragma once

#include <string>

#include "cli/timing/bench_comparison.hpp"

namespace tessera::app {

std::string bench_table(const BenchResult& result);
std::string comparison_text(const BenchComparison& comparison);
/// A line of names and a line of values.
std::string bench_csv(const BenchResult& result);

}  // namespace tessera::app
