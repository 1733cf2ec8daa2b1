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

/// Blended fragments may lie over pixels that are counted already.
inline void count_blended_pixels(Tally& tally, int slot, std::uint32_t lanes) {
  std::uint16_t& covered = tally.covered_lanes.at[slot];
  tally.pixels += builtin::count_bits(lanes & ~std::uint32_t{covered});
  covered |= lanes;
}

}  // namespace TESSERA_ISA
}  // namespace tessera
