#pragma once

#include <vector>

namespace tessera::app {

/// Measurements by rank, which one interrupted frame cannot pull about as it would a mean.
struct Spread {
  double min = 0;
  double p25 = 0;
  double median = 0;
  double p75 = 0;
  double max = 0;

  /// Half the width of the middle half.
  double noise() const { return (p75 - p25) / 2; }
};

/// Quantiles are interpolated linearly. There must be at least one value.
Spread spread_of(std::vector<double> values);

}  // namespace tessera::app
