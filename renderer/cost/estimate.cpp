#include <algorithm>
#include <limits>

#include <tessera/renderer/timing.hpp>

namespace tessera::detail {
namespace {

double median_of_samples(std::span<const double> samples) {
  std::vector<double> sorted(samples.begin(), samples.end());
  std::ranges::sort(sorted);
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

/// Neighbours in time share the machine's mood, so a thousand of them are no better than a few dozen groups.
std::vector<double> medians_of_groups(std::span<const double> samples) {
  constexpr std::size_t kMostGroups = 30;
  const std::size_t groups = std::min(samples.size(), kMostGroups);
  std::vector<double> medians(groups);
  for (std::size_t i = 0; i < groups; ++i) {
    const std::size_t first = i * samples.size() / groups;
    medians[i] = median_of_samples(samples.subspan(first, (i + 1) * samples.size() / groups - first));
  }
  return medians;
}

/// The sign test: each sample lies below the true median as a fair coin falls. The result is the greatest k for which
/// k or fewer of `count` do so with a chance of at most 2.5%, or -1 if there is none.
int samples_to_trim(int count) {
  double exactly = 1;
  for (int i = 0; i < count; ++i) exactly /= 2;
  double at_most = exactly;
  int k = 0;
  for (; at_most <= 0.025; ++k) {
    exactly *= static_cast<double>(count - k) / (k + 1);
    at_most += exactly;
  }
  return k - 1;
}

}  // namespace

bool Estimate::is_bounded() const { return high < std::numeric_limits<double>::infinity(); }

Estimate estimate_of(std::span<const double> samples) {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  std::vector<double> groups = medians_of_groups(samples);
  std::ranges::sort(groups);
  const double median = median_of_samples(samples);
  const int trimmed = samples_to_trim(static_cast<int>(groups.size()));
  if (trimmed < 0) return {median, -kEndless, kEndless};
  return {median, std::min(groups[trimmed], median), std::max(groups[groups.size() - 1 - trimmed], median)};
}

}  // namespace tessera::detail
