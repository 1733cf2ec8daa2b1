#pragma once

#include <tessera/core/lanes.hpp>
#include <tessera/rasterizer/geometry/screen.hpp>

namespace tessera {

/// One value per pixel of a tile. Pixels are stored in strips four wide, each from top to bottom, so that any 4, 8 or
/// 16 consecutive slots are a compact block.
template <class T>
struct alignas(64) Plane {
  T at[kTilePixels];
  /// Without it, one pixel's values in all planes would compete for the same few cache lines.
  char stagger[320];
};
inline constexpr int kStripWidth = 4;

inline namespace TESSERA_ISA {

inline int slot_of(int x, int y) { return (x & -kStripWidth) * kTileSize + y * kStripWidth + (x & (kStripWidth - 1)); }

template <class Integer>
Vec2<Integer> pixel_of(Integer slot) {
  return {((slot >> 6) & 60) | (slot & 3), (slot >> 2) & 63};
}

/// The columns and rows of the tiles that hold a part of these pixels.
inline Rect tiles_touching(const Rect& pixels) {
  const Vec2<int> first = {pixels.x >> kTileBits, pixels.y >> kTileBits};
  const Vec2<int> last = {(pixels.x + pixels.width - 1) >> kTileBits, (pixels.y + pixels.height - 1) >> kTileBits};
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

/// A block is the pixels that one register holds.
template <Lanes F>
inline constexpr int kBlockWidth = kLanes<F> == 1 ? 1 : kStripWidth;
template <Lanes F>
inline constexpr int kBlockHeight = kLanes<F> / kBlockWidth<F>;

/// Calls `visit(slot)` with the first slot of each block that touches `area`.
template <Lanes F, class Visit>
void for_each_block(const Rect area, Visit visit) {
  for (int x = area.x & -kBlockWidth<F>; x < area.x + area.width; x += kBlockWidth<F>) {
    const int end = slot_of(x, area.y + area.height);
    for (int slot = slot_of(x, area.y & -kBlockHeight<F>); slot < end; slot += kBlockHeight<F> * kStripWidth) {
      visit(slot);
    }
  }
}

/// Which pixels of the block at `slot` lie in `area`.
template <Lanes F>
Mask<F> lies_in(const Rect& area, int slot) {
  const auto [x, y] = pixel_of(lane_numbers<F>() + slot);
  return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/// Called for each block of a tile, this asks for all the cache lines that `copy_to_image` will write.
template <Lanes F, class To>
[[gnu::always_inline]] inline void prefetch_image(const TileTriangles& tile, int slot, const To* image,
                                                  const Rect& region) {
  const Vec2<int> block = pixel_of(slot);
  const int y = tile.origin.y + block.y + block.x / kStripWidth % kBlockHeight<F> - region.y;
  builtin::prefetch(image + (std::int64_t{y} * region.width + (tile.origin.x + block.x - region.x)));
}

/// Copies the scissored pixels of a tile into an image that holds `region` of the picture, in rows.
template <class From, class To>
void copy_to_image(const Plane<From>& plane, const TileTriangles& tile, To* image, const Rect& region) {
  static_assert(sizeof(From) == sizeof(To));
  const Rect area = tile.scissor;
  const int end = area.x + area.width;
  for (int y = area.y; y < area.y + area.height; ++y) {
    To* to = image + std::int64_t{tile.origin.y + y - region.y} * region.width + (tile.origin.x + area.x - region.x);
    if (area.width == kTileSize) {
#pragma GCC unroll 16
      for (int x = 0; x < kTileSize; x += kStripWidth) {
        builtin::copy_bytes(to + x, plane.at + slot_of(x, y), kStripWidth * sizeof(To));
      }
    } else {
      for (int x = area.x; x < end; ++x) builtin::copy_bytes(to++, plane.at + slot_of(x, y), sizeof(To));
    }
  }
}

}  // namespace TESSERA_ISA
}  // namespace tessera
