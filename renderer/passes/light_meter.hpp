#pragma once

#include <tessera/core/image.hpp>

namespace tessera {

/// The side of the picture that is metered.
inline constexpr int kMeterSide = 128;

struct MeterReading {
  float exposure = 1;        ///< Brings all but the brightest twentieth of the lit pixels below white.
  float upper_quartile = 0;  ///< A quarter of the lit pixels are at least this bright.
};

/// A pixel counts with its brightest channel, and black and empty ones do not count. Ranks, unlike a mean, ignore a few
/// glints however bright they are, and depend on no order of summing.
MeterReading meter_light(const FloatImage& picture);

}  // namespace tessera
