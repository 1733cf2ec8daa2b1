#pragma once

// Tuning for the filters: where texels lie in memory, and how they are fetched.

#include <tessera/core/lanes/columns.hpp>
#include <tessera/shading/texture/packing.hpp>

namespace tessera::inline TESSERA_ISA {

/// Where the lookups of a batch fall: in two mip levels, the 2x2 texels around each point.
struct Footprints {
  using Words = std::int32_t[kBatchSize];
  struct Level {
    alignas(64) Words corner;        ///< The upper left texel.
    alignas(64) Words across, down;  ///< Weights, twice in each word.
  };
  Level levels[2];
  alignas(64) Words coarser;  ///< The weight of the second level.
};

/// A MipLevel in each lane.
template <Lanes F>
struct LevelShape {
  Vec2<F> size;
  Int<F> pitch, first;
};

/// `levels[index]`, and the level after it. Usually all lanes want the same one, and one load serves them.
template <Lanes F>
class LevelFetcher {
 public:
  LevelFetcher(const MipLevel* levels, Int<F> index)
      : levels_(levels), index_(index), is_shared_(all(index == index_.lane[0])) {}

  LevelShape<F> finer() const { return fetch(levels_); }
  LevelShape<F> coarser() const { return fetch(levels_ + 1); }

 private:
  LevelShape<F> fetch(const MipLevel* levels) const {
    const Vec4<Int<F>> record =
        is_shared_ ? broadcast_record<F>(levels + index_.lane[0]) : load_records<F>(levels, index_.lane);
    return {{from_bits(record.x), from_bits(record.y)}, record.z, record.w};
  }

  const MipLevel* levels_;
  LaneArray<F> index_;
  bool is_shared_;
};

/// The place in a TexelPlane of column x and row y of a level, both counted from its border.
template <Lanes F>
Int<F> texel_address(const LevelShape<F>& level, Int<F> x, Int<F> y) {
  return level.first + (x >> kTexelStripBits) * level.pitch + y * kTexelRowPitch + (x & (kTexelStripWidth - 1));
}

/// A plane's texels, with all made that the first `count` lookups read.
inline const Texel* texels_for(const TexelPlane& plane, const Footprints& at, int count) {
  TexelSource& source = *plane.source;
  return source.finished != nullptr ? source.finished : source.make(source, at.levels[0].corner, at.coarser, count);
}

template <Lanes F>
struct TexelRow {
  TexelPairs<F> left, right;
};

/// Row 0 or 1 of each lane's 2x2 texels. One load fetches a texel and its right-hand neighbour.
template <Lanes F>
TexelRow<F> fetch_row(const Texel* texels, const Footprints::Level& at, int i, int row) {
  const Vec4<Int<F>> both = load_records<F>(texels + row * kTexelRowPitch, at.corner + i);
  return {{both.x, both.y}, {both.z, both.w}};
}

/// Asks for a register's texels early. Filtering would wait for them a few at a time.
template <Lanes F>
void prefetch_texels(const Texel* const* planes, int plane_count, const Footprints& at, int i) {
  const Footprints::Level& coarser = at.levels[(at.coarser[i] | at.coarser[i + kLanes<F> - 1]) != 0 ? 1 : 0];
  for (int p = 0; p < plane_count; ++p) {
    const Texel* texels = planes[p];
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes<F>; ++lane) {
      builtin::prefetch(texels + at.levels[0].corner[i + lane]);
      builtin::prefetch(texels + at.levels[0].corner[i + lane] + kTexelRowPitch);
    }
    // In the coarser level, a block's diagonal touches most of the cache lines.
#pragma GCC unroll 4
    for (int lane = 0; lane < kLanes<F>; lane += 5) {
      builtin::prefetch(texels + coarser.corner[i + lane] + lane % 2 * kTexelRowPitch);
    }
  }
}

}  // namespace tessera::inline TESSERA_ISA
