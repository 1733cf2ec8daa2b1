#pragma once

// Tuning for the shadow filter. Away from a shadow's edge all its texels agree, and nothing needs weighting.

#include <tessera/core/vector.hpp>
#include <tessera/shading/inputs/context.hpp>

namespace tessera::inline TESSERA_ISA {

/// For each lane, 4x4 depths of a shadow map.
template <Lanes F>
class ShadowWindow {
 public:
  /// `corners` holds the place of each lane's top left texel.
  ShadowWindow(const ShadowMap& map, const std::int32_t* corners) {
#pragma GCC unroll 4
    for (int y = 0; y < 4; ++y) rows_[y] = from_bits<F>(load_unsorted<F>(map.depths + y * map.size, corners));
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

}  // namespace tessera::inline TESSERA_ISA
