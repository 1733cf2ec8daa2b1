#pragma once

#include <tessera/rasterizer/fragments/fragments.hpp>

namespace tessera {

/// How much a tile shaded, for the frame's statistics.
struct Tally {
  int fragments, pixels;
  Plane<std::uint16_t> covered_lanes;  ///< At the first slot of each block.
};

inline namespace TESSERA_ISA {

inline void count_block(Tally& tally, int slot, std::uint32_t covered_lanes) {
  tally.covered_lanes.at[slot] = static_cast<std::uint16_t>(covered_lanes);
  tally.pixels += builtin::count_bits(covered_lanes);
}

/// Blended fragments come in whole blocks, and may lie over pixels that are counted already.
template <Lanes F>
void count_blended(Tally& tally, const Fragments& fragments) {
  for (int i = 0; i < fragments.count; i += kLanes<F>) {
    const std::uint32_t lanes = lane_bits(load<F>(fragments.samples + i) > 0);
    std::uint16_t& covered = tally.covered_lanes.at[fragments.slot[i]];
    tally.fragments += builtin::count_bits(lanes);
    tally.pixels += builtin::count_bits(lanes & ~std::uint32_t{covered});
    covered |= lanes;
  }
}

}  // namespace TESSERA_ISA
}  // namespace tessera
