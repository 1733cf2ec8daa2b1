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

template <Lanes F>
struct TexelSquare {
  TexelRow<F> upper, lower;
};

/// Each lane's 2x2 texels. One load fetches a texel and its right-hand neighbour.
template <Lanes F>
TexelSquare<F> fetch_square(const Texel* texels, const Footprints::Level& at, int i) {
  Vec4<Int<F>> rows[2];
  load_unsorted_rows<F>(texels, at.corner + i, kTexelRowPitch, rows);
  const auto row = [&](int y) {
    const Vec4<Int<F>> both = transpose<F>(rows[y]);
    return TexelRow<F>{{both.x, both.y}, {both.z, both.w}};
  };
  return {row(0), row(1)};
}

/// Asks for a register's texels early. Filtering would wait for them a few at a time.
template <Lanes F>
[[gnu::always_inline]] inline void prefetch_texels(const Texel* texels, const Footprints& at, int i) {
  const auto texel = [&](const Footprints::Level& level, int lane, int row) {
    return texels + static_cast<std::uint32_t>(level.corner[i + lane]) + row * kTexelRowPitch;
  };
#pragma GCC unroll 16
  for (int lane = 0; lane < kLanes<F>; ++lane) {
    builtin::prefetch(texel(at.levels[0], lane, 0));
    builtin::prefetch(texel(at.levels[0], lane, 1));
  }
  // In the coarser level, neighbouring lanes share most of their cache lines, so they take turns at the two rows.
  const Footprints::Level& coarser = at.levels[(at.coarser[i] | at.coarser[i + kLanes<F> - 1]) != 0 ? 1 : 0];
#pragma GCC unroll 16
  for (int lane = 0; lane < kLanes<F>; ++lane) builtin::prefetch(texel(coarser, lane, (lane + lane / 4) % 2));
}

struct PlaneTexels {
  const Texel* of[kMaxPlanes];
};

/// The texels of a group's planes, with all made that the first `count` lookups read.
template <Lanes F>
PlaneTexels ask_for_texels(const TextureGroup& group, int plane_count, const Footprints& at, int count, bool prefetch) {
  PlaneTexels texels;
  for (int p = 0; p < plane_count; ++p) {
    texels.of[p] = texels_for(group.planes[p], at, count);
    for (int i = 0; kLanes<F> != 1 && prefetch && i < count; i += kLanes<F>) prefetch_texels<F>(texels.of[p], at, i);
  }
  return texels;
}

}  // namespace tessera::inline TESSERA_ISA
