#include "cli/timing/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace tessera::app {

Spread spread_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const auto quantile = [&](double share) {
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], rank - std::floor(rank));
  };
  return {values.front(), quantile(0.25), quantile(0.5), quantile(0.75), values.back()};
}

Estimate estimate_at_pace(const std::vector<Lap>& laps, double yardstick_us) {
  std::vector<double> times;
  times.reserve(laps.size());
  for (const Lap& lap : laps) times.push_back(lap.at_pace(yardstick_us));
  return estimate_of(times);
}

double relative_width(const Estimate& estimate) {
  return estimate.median > 0 ? (estimate.high - estimate.low) / 2 / estimate.median : 0;
}

}  // namespace tessera::app
