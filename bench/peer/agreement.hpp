#pragma once

#include <tessera/core/image.hpp>

namespace tessera::peer {

/// How alike two pictures are, over the pixels that are not black in both. A pixel's error is that of its worst
/// channel, in 8-bit levels.
struct Agreement {
  double mean_error = 0;
  double outlier_share = 0;  ///< Of pixels whose error is over 16.

  /// OpenGL leaves mip selection and filter precision to the driver, so textured pictures cannot be equal.
  bool holds() const { return mean_error <= 2 && outlier_share <= 0.01; }
};

Agreement compare_pictures(const ByteImage& a, const ByteImage& b);

/// Each channel's difference, eight times as bright.
ByteImage difference_picture(const ByteImage& a, const ByteImage& b);

}  // namespace tessera::peer
