#pragma once

#include <tessera/rasterizer/fragments/queue.hpp>

namespace tessera {

/// What a block of pixels shows.
enum class BlockKind : std::uint8_t {
  empty,  ///< No triangle.
  whole,  ///< Within each pixel, all samples see the same.
  split,  ///< An edge runs through a pixel.
};

using ColorPlanes = Vec4<Plane<float>>;

/// The colours of a tile's samples, as they wait for the resolve.
struct ColorBuffer {
  /// Premultiplied radiance. A block that is not split keeps only its first sample.
  ColorPlanes samples[kMaxSamples];
  /// At the first slot of each block.
  Plane<BlockKind> kinds;
  Plane<bool> shows_background;
};

inline namespace TESSERA_ISA {

inline void start_block(ColorBuffer& colors, int slot, const BlockSummary& block) {
  const BlockKind unsplit = block.covered_lanes != 0 ? BlockKind::whole : BlockKind::empty;
  colors.kinds.at[slot] = block.is_split ? BlockKind::split : unsplit;
  colors.shows_background.at[slot] = block.shows_background;
}

template <Lanes F>
Vec4<F> load(const ColorPlanes& planes, int slot) {
  return {load<F>(planes.x.at + slot), load<F>(planes.y.at + slot), load<F>(planes.z.at + slot),
          load<F>(planes.w.at + slot)};
}

template <Lanes F>
void store(ColorPlanes& planes, int slot, const Vec4<F>& color) {
  store(planes.x.at + slot, color.x);
  store(planes.y.at + slot, color.y);
  store(planes.z.at + slot, color.z);
  store(planes.w.at + slot, color.w);
}

}  // namespace TESSERA_ISA
}  // namespace tessera
