#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/timing/bench_run.hpp"

namespace tessera::app {

struct BenchChange {
  std::string name;
  double before = 0;
  double after = 0;
  /// For a time: `after` may be too high or too low by a factor of 1 plus this.
  std::optional<double> doubt;
};

struct BenchComparison {
  std::vector<std::string> other_conditions;  ///< Such as "isa was avx2".
  std::vector<BenchChange> changes;
  /// For the frame and the work, if they show no change: the least slowdown that would have shown, as a share. It is
  /// infinite if none would have.
  Named<double> resolutions;
};

/// Lists each count that differs, and each time that moved by more than the machine's noise can explain.
BenchComparison compare_benches(const BenchResult& before, const BenchResult& after);

}  // namespace tessera::app
