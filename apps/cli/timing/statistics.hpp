#pragma once

#include <chrono>
#include <vector>

#include <tessera/renderer/timing.hpp>

namespace tessera::app {

using detail::Estimate;
using detail::estimate_of;
using detail::Lap;
using detail::Pace;
using detail::Stopwatch;

/// A machine is called noisy when its speed varies, or its threads wait, by more than this share.
inline constexpr double kNoticeableNoise = 0.05;

/// The time on the wall clock since it was made.
class Timer {
 public:
  double milliseconds() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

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

/// The laps' milliseconds, had the yardstick always taken `yardstick_us`.
Estimate estimate_at_pace(const std::vector<Lap>& laps, double yardstick_us);

/// Half the interval, as a share of the median.
double relative_width(const Estimate& estimate);

}  // namespace tessera::app
