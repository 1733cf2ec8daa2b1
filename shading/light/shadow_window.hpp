#pragma once

// Tuning for the shadow filter. Away from a shadow's edge all its texels agree, and nothing needs weighting. And most
// of a map is never read, and need not be drawn.

#include <tessera/core/vector.hpp>
#include <tessera/shading/inputs/context.hpp>

namespace tessera::inline TESSERA_ISA {

/// For each lane, 4x4 depths of a shadow map.
template <Lanes F>
class ShadowWindow {
 public:
  /// `corners` holds the place of each lane's top left texel.
  ShadowWindow(const ShadowMap& map, const std::int32_t* corners) {
    Vec4<Int<F>> rows[4];
    load_unsorted_rows<F>(map.depths, corners, map.size, rows);
#pragma GCC unroll 4
    for (int y = 0; y < 4; ++y) rows_[y] = from_bits<F>(rows[y]);
  }

  /// Asks early for the windows of a block's four corners, which hold most of the others' cache lines.
  [[gnu::always_inline]] static void prefetch(const ShadowMap& map, const std::int32_t* corners) {
    if constexpr (kLanes<F> != 1) {
      const int lanes[] = {0, 3, kLanes<F> - 4, kLanes<F> - 1};
#pragma GCC unroll 16
      for (int n = 0; n < 16; ++n) builtin::prefetch(map.depths + corners[lanes[n / 4]] + n % 4 * map.size);
    }
  }

  Vec4<F> row(int y) const { return transpose(rows_[y]); }
  F nearest() const {
    return extreme([](F a, F b) { return max(a, b); });
  }
  F farthest() const {
    return extreme([](F a, F b) { return min(a, b); });
  }

 private:
  template <class Pick>
  F extreme(Pick pick) const {
    const auto of_four = [&](F a, F b, F c, F d) { return pick(pick(a, b), pick(c, d)); };
    const auto down = [&](F Vec4<F>::*x) { return of_four(rows_[0].*x, rows_[1].*x, rows_[2].*x, rows_[3].*x); };
    const Vec4<F> columns =
        transpose(Vec4<F>{down(&Vec4<F>::x), down(&Vec4<F>::y), down(&Vec4<F>::z), down(&Vec4<F>::w)});
    return of_four(columns.x, columns.y, columns.z, columns.w);
  }

  Vec4<F> rows_[4];
};

/// Has the tiles of an unfinished map drawn before they are read. Neighbouring pixels mostly read the same one.
template <Lanes F>
class ShadowTiles {
 public:
  explicit ShadowTiles(UnfinishedMap* map) : map_(map) {}

  /// Returns the windows' corners, with the lanes that are not `wanted` moved to one that is.
  Vec2<Int<F>> need(const Vec2<Int<F>>& corner, Mask<F> wanted) {
    if (map_ == nullptr || !any(wanted)) return corner;
    const Int<F> packed = corner.y << 16 | corner.x;
    const Int<F> first_tile = packed & kTileMask;
    const Int<F> last_tile = (packed + 0x30003) & kTileMask;
    const LaneArray<F> corners(packed);
    for (std::uint32_t lanes = lane_bits(wanted && (first_tile != first_ || last_tile != last_)); lanes != 0;) {
      const std::int32_t at = corners.lane[pop_lane(lanes)];
      map_->draw(*map_, at & 0xFFFF, at >> 16);
      first_ = at & kTileMask;
      last_ = (at + 0x30003) & kTileMask;
      lanes &= lane_bits(first_tile != first_ || last_tile != last_);
    }
    const Int<F> safe = select(wanted, packed, Int<F>(corners.lane[builtin::lowest_bit(lane_bits(wanted))]));
    return {safe & 0xFFFF, safe >> 16};
  }

 private:
  static constexpr std::int32_t kTileMask = ~(((1 << UnfinishedMap::kTileBits) - 1) * 0x10001);

  UnfinishedMap* map_;
  std::int32_t first_ = -1, last_ = -1;  ///< The tiles of the last window that was asked for.
};

}  // namespace tessera::inline TESSERA_ISA
