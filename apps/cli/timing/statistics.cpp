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

}  // namespace tessera::app
