#pragma once

#include <cmath>
#include <cstdint>
#include <random>

#include <tessera/core/math/host_algebra.hpp>

namespace tessera::test {

/// Seeded numbers that are the same with every standard library, so that a failure can be replayed.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  double between(double low, double high) { return low + (high - low) * (static_cast<double>(engine_()) / 0x1p32); }
  int whole(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  float unit() { return static_cast<float>(between(0, 1)); }

  /// Uniform over the part of the sphere above `lowest_z`.
  glm::dvec3 direction(double lowest_z = -1) {
    const double z = between(lowest_z, 1);
    const double azimuth = between(0, 2 * M_PI);
    return {std::sqrt(1 - z * z) * std::cos(azimuth), std::sqrt(1 - z * z) * std::sin(azimuth), z};
  }

 private:
  std::mt19937 engine_;
};

}  // namespace tessera::test
