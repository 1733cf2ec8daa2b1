#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/timing/statistics.hpp"

namespace tessera::app {

/// In the order of the report.
template <class Value>
using Named = std::vector<std::pair<std::string, Value>>;

/// The median time of a stage, and its noise, in milliseconds.
struct StageTiming {
  double median = 0;
  double noise = 0;
};

struct BenchResult {
  Named<std::string> conditions;  ///< What ran: the scene, its settings, the version, the CPU and instruction set.
  int pixel_revision = 0;
  int threads = 1;
  int frames = 0;
  Spread frame_ms;
  Named<StageTiming> stages;
  Named<double> counts;  ///< The same in every run: triangles, fragments, overdraw and so on.
  double ns_per_shaded_pixel = 0;
  double load_ms = 0;
  double first_frame_ms = 0;  ///< With all that it prepares.
};

struct BenchChange {
  std::string name;
  double before = 0;
  double after = 0;
};

struct BenchComparison {
  std::vector<std::string> other_conditions;  ///< Such as "isa was avx2".
  std::vector<BenchChange> changes;
};

/// Lists each count that differs, and each time that moved by more than the two runs' noise together and by over 3% of
/// the frame.
BenchComparison compare_benches(const BenchResult& before, const BenchResult& after);

std::string bench_table(const BenchResult& result);
std::string comparison_text(const BenchComparison& comparison);
/// A line of names and a line of values.
std::string bench_csv(const BenchResult& result);

}  // namespace tessera::app
