#pragma once

// Internal: what `tessera bench` and `tessera cost` measure with. docs/measuring.md gives the method.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tessera/renderer/cost.hpp>
#include <tessera/renderer/renderer.hpp>

namespace tessera::detail {

/// A median, and an interval that holds the true one with a confidence of at least 95%.
struct Estimate {
  double median = 0;
  double low = 0;
  double high = 0;

  /// With fewer than `kFewestSamples`, the interval has no ends.
  bool is_bounded() const;
  /// `factor` must be above 0.
  Estimate operator*(double factor) const { return {median * factor, low * factor, high * factor}; }
};

inline constexpr int kFewestSamples = 6;

/// There must be at least one sample, and they must be in the order in which they were taken.
Estimate estimate_of(std::span<const double> samples);

/// One timed piece of work.
struct Lap {
  double milliseconds = 0;
  /// How long the yardstick took meanwhile. That is a fixed loop, which slows with the machine as a frame does.
  double yardstick_us = 1;

  /// The milliseconds that it would have taken while the yardstick took `microseconds`.
  double at_pace(double microseconds) const { return milliseconds * microseconds / yardstick_us; }
};

/// How the machine behaved over many laps.
struct Pace {
  double yardstick_us = 1;  ///< The median.
  /// The distance from the yardstick's 10th to its 90th percentile, as a share of the median.
  double unsteadiness = 0;
};

/// Times can be compared by their yardsticks only if this text, and the CPU, are the same.
std::string yardstick_kind();

class Yardstick;

/// Measures the calling thread's processor time, to which waiting for a core adds nothing.
class Stopwatch {
 public:
  Stopwatch();
  ~Stopwatch();
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;

  /// Draws a frame, and clears the renderer's progress callback. On several threads, the time is that of the wall
  /// clock.
  Lap time_frame(Renderer& renderer, Picture& picture, const Settings& settings, const Outputs& outputs);
  Lap time(const std::function<void()>& work);

  /// Of all laps so far. There must have been one.
  Pace pace() const;

 private:
  void start();
  /// Ends a slice of the lap, runs the yardstick, and starts the next slice.
  void split();
  Lap finish();

  std::unique_ptr<Yardstick> yardstick_;
  std::vector<double> paces_;
  double slice_start_us_ = 0, last_yardstick_us_ = 0;
  double lap_us_ = 0, lap_yardsticks_ = 0;
};

struct CostFrame {
  Scene scene;
  Settings settings;
};

/// A row of `measure_costs`: the cost of `with`, less that of `without` if there is one.
struct CostExperiment {
  std::string name;
  CostFrame with;
  std::optional<CostFrame> without;
};

std::vector<CostExperiment> cost_experiments(const CostOptions& options);

}  // namespace tessera::detail
