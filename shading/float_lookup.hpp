#pragma once

#include <tessera/core/vector.hpp>
#include <tessera/shading/context.hpp>

namespace tessera::inline TESSERA_ISA {

/// Interpolates a grid of `pitch` columns that starts at `first`. Whole numbers in `at` are its entries.
template <Lanes F>
Vec4<F> interpolate_grid(const Float4* grid, Int<F> first, Int<F> pitch, const Vec2<F>& at) {
  const Vec2<Int<F>> cell = {to_int(at.x), to_int(at.y)};
  const Int<F> upper_left = first + cell.y * pitch + cell.x;
  const auto row = [&](Int<F> left) {
    const LaneArray<F> index(left);
    return lerp(from_bits<F>(load_records<F>(grid, index.lane)), from_bits<F>(load_records<F>(grid + 1, index.lane)),
                at.x - to_float(cell.x));
  };
  return lerp(row(upper_left), row(upper_left + pitch), at.y - to_float(cell.y));
}

/// `level` is a MipLevel's record, and `uv` is within [0, 1].
template <Lanes F>
Vec4<F> sample_level(const FloatChain& chain, const Vec4<Int<F>>& level, const Vec2<F>& uv) {
  return interpolate_grid<F>(chain.texels, level.w, level.z,
                             {uv.x * from_bits(level.x) + 0.5F, uv.y * from_bits(level.y) + 0.5F});
}

template <Lanes F>
Vec4<F> sample_one_level(const FloatChain& chain, int level, const Vec2<F>& uv) {
  return sample_level(chain, broadcast_record<F>(chain.levels + level), uv);
}

template <Lanes F>
Vec4<F> sample_between_levels(const FloatChain& chain, F level, const Vec2<F>& uv) {
  level = clamp(level, 0.0F, to_float(chain.last_level));
  const LaneArray<F> finer(to_int(level));
  return lerp(sample_level(chain, load_records<F>(chain.levels, finer.lane), uv),
              sample_level(chain, load_records<F>(chain.levels + 1, finer.lane), uv), level - to_float(to_int(level)));
}

/// An AlbedoTable's entry. Both arguments are within [0, 1].
template <Lanes F>
Vec4<F> look_up_albedo(const AlbedoTable& table, F cosine, F roughness) {
  return interpolate_grid<F>(
      table.entries[0], 0, AlbedoTable::kColumns + 1,
      {sqrt(cosine) * float{AlbedoTable::kColumns - 1}, roughness * float{AlbedoTable::kRows - 1}});
}

}  // namespace tessera::inline TESSERA_ISA
