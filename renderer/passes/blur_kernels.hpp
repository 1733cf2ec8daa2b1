#pragma once

#include <tessera/core/isa_kinds.hpp>
#include <tessera/shading/inputs/context.hpp>

namespace tessera {

/// One level of a chain, as seen from the level above or below it: the mean of four bilinear lookups for each texel.
struct Resampling {
  FloatChain chain;
  int from_level;
  Vec2<int> size;   ///< Of the level that is made.
  float low, high;  ///< Where the lookups lie, in its texels from the top left corner of each.
  /// How much of the result goes into a texel, whose old value makes up the rest. Without `mixes` it is replaced.
  float share;
  bool mixes;
};

struct BlurKernels {
  void (*resample_row)(const Resampling& job, int y, Float4* row);
};

}  // namespace tessera
