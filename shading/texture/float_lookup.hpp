#pragma once

#include <tessera/core/lanes/columns.hpp>
#include <tessera/shading/inputs/context.hpp>
#include <tessera/shading/texture/grid_fetch.hpp>

namespace tessera::inline TESSERA_ISA {

/// Where a lookup falls in a grid: the left entry of each of two rows, and the weights across and down.
template <Lanes F>
struct GridPlace {
  Int<F> upper, lower;
  Vec2<F> weights;
};

/// The grid has `pitch` columns and starts at `first`. Whole numbers in `at` are its entries.
template <Lanes F>
GridPlace<F> place_in_grid(Int<F> first, Int<F> pitch, const Vec2<F>& at) {
  const Vec2<Int<F>> cell = {to_int(at.x), to_int(at.y)};
  const Int<F> upper = first + cell.y * pitch + cell.x;
  return {upper, upper + pitch, {at.x - to_float(cell.x), at.y - to_float(cell.y)}};
}

/// `level` is a MipLevel's record, and `uv` is within [0, 1].
template <Lanes F>
GridPlace<F> place_in_level(const Vec4<Int<F>>& level, const Vec2<F>& uv) {
  return place_in_grid<F>(level.w, level.z, {uv.x * from_bits(level.x) + 0.5F, uv.y * from_bits(level.y) + 0.5F});
}

/// Both arguments are within [0, 1].
template <Lanes F>
GridPlace<F> place_in_albedo_table(F cosine, F roughness) {
  return place_in_grid<F>(0, AlbedoTable::kColumns + 1,
                          {sqrt(cosine) * float{AlbedoTable::kColumns - 1}, roughness * float{AlbedoTable::kRows - 1}});
}

template <Lanes F>
Vec4<F> interpolate_grid(const Float4* grid, const std::int32_t* upper, const std::int32_t* lower,
                         const Vec2<F>& weights) {
  return is_shared<F>(upper) ? interpolate_shared_cell(grid + upper[0], grid + lower[0], weights)
                             : interpolate_cells(grid, upper, lower, weights);
}

template <Lanes F>
Vec4<F> interpolate_grid(const Float4* grid, const GridPlace<F>& place) {
  return interpolate_grid(grid, LaneArray<F>(place.upper).lane, LaneArray<F>(place.lower).lane, place.weights);
}

/// The places of a whole batch. Finding them in one loop and reading them in the next is much the quicker way.
class GridPlaces {
 public:
  template <Lanes F>
  void set(int i, const GridPlace<F>& place) {
    store(upper_ + i, place.upper);
    store(lower_ + i, place.lower);
    store(weights_, i, place.weights);
  }

  const std::int32_t* upper_left() const { return upper_; }

  template <Lanes F>
  Vec4<F> read(const Float4* grid, int i) const {
    return interpolate_grid(grid, upper_ + i, lower_ + i, load<F>(weights_, i));
  }

 private:
  alignas(64) std::int32_t upper_[kBatchSize], lower_[kBatchSize];
  Vec2<Column> weights_;
};

template <Lanes F>
Vec4<F> sample_one_level(const FloatChain& chain, int level, const Vec2<F>& uv) {
  return interpolate_grid(chain.texels, place_in_level(broadcast_record<F>(chain.levels + level), uv));
}

/// A lookup in two neighbouring levels of a chain.
template <Lanes F>
struct ChainPlace {
  GridPlace<F> finer, coarser;
  F coarser_weight;
};

template <Lanes F>
ChainPlace<F> place_in_chain(const FloatChain& chain, F level, const Vec2<F>& uv) {
  level = clamp(level, 0.0F, to_float(chain.last_level));
  const LaneArray<F> finer(to_int(level));
  const auto place = [&](const MipLevel* levels) {
    return place_in_level(
        is_shared<F>(finer.lane) ? broadcast_record<F>(levels + finer.lane[0]) : load_records<F>(levels, finer.lane),
        uv);
  };
  return {place(chain.levels), place(chain.levels + 1), level - to_float(to_int(level))};
}

template <Lanes F>
Vec4<F> interpolate_chain(const FloatChain& chain, const ChainPlace<F>& place) {
  return lerp(interpolate_grid(chain.texels, place.finer), interpolate_grid(chain.texels, place.coarser),
              place.coarser_weight);
}

template <Lanes F>
Vec4<F> sample_between_levels(const FloatChain& chain, F level, const Vec2<F>& uv) {
  return interpolate_chain(chain, place_in_chain(chain, level, uv));
}

template <Lanes F>
Vec4<F> look_up_albedo(const AlbedoTable& table, F cosine, F roughness) {
  return interpolate_grid(table.entries, place_in_albedo_table(cosine, roughness));
}

}  // namespace tessera::inline TESSERA_ISA
