#pragma once

#include <cstdint>

#include <tessera/core/vector_types.hpp>

namespace tessera {

/// Screen positions are fixed-point numbers, in 1/256 of a pixel from the picture's top left corner, with y down.
inline constexpr int kSubpixelBits = 8;
inline constexpr int kSubpixels = 1 << kSubpixelBits;

/// Triangles are clipped only beyond this many pixels from the picture's centre. Positions then differ by at most 2^23,
/// which a float holds exactly, and an edge function changes by less than 2^30 across a tile.
inline constexpr int kGuardBand = 16384;

/// The edge functions of a triangle no wider or taller than this fit in 32 bits.
inline constexpr int kSmallTriangle = 64 * kSubpixels;

inline constexpr int kTileBits = 6;
inline constexpr int kTileSize = 1 << kTileBits;
inline constexpr int kTilePixels = kTileSize * kTileSize;

/// Loads and stores may run this far past the last element in use.
inline constexpr int kMaxLanes = 16;
inline constexpr int kMaxSamples = 8;

/// Where a pixel's samples lie, in subpixels. Their mean is the pixel's centre.
struct SamplePattern {
  int count;
  int margin;  ///< No sample is closer to the pixel's border.
  Vec2<int> at[kMaxSamples];
};

/// The standard patterns of Direct3D and Vulkan.
inline constexpr SamplePattern kOneSample = {1, 128, {{128, 128}}};
inline constexpr SamplePattern kFourSamples = {4, 32, {{96, 32}, {224, 96}, {32, 160}, {160, 224}}};
inline constexpr SamplePattern kEightSamples = {
    8, 16, {{144, 80}, {112, 176}, {208, 144}, {80, 48}, {48, 208}, {16, 112}, {176, 240}, {240, 16}}};

/// How clip space maps to the screen.
struct Viewport {
  Vec2<int> centre;  ///< In subpixels; also half the picture's size.
  Float2 guard;      ///< The guard band, as the largest |x/w| and |y/w|. Powers of two, so that tests are exact.
  Rect scissor;      ///< Only these pixels are drawn.
  SamplePattern samples;
  float far_depth;  ///< Depth is reversed: 1 at the near plane, and falling to this.
};

struct ScreenVertex {
  std::int32_t x, y;
  float depth;
  float inverse_w;  ///< 0 marks a vertex outside the guard band or nearer than the near plane.
};

/// A triangle as a tile receives it.
struct BinnedTriangle {
  std::int32_t first_vertex;  ///< Among the frame's screen vertices.
  std::int32_t corners;       ///< Three bytes that count from `first_vertex`, and the flags below.
  std::int32_t draw;
  std::int32_t triangle;  ///< Its number in the mesh.
};
inline constexpr std::int32_t kClockwise = 1 << 24;
/// A piece of a clipped triangle. It has three screen vertices of its own, each with a ClipCorner.
inline constexpr std::int32_t kClipped = 1 << 25;

/// Corner k of a piece of a clipped triangle.
struct ClipCorner {
  float weights[3];     ///< Its place in the whole triangle.
  std::int32_t source;  ///< The screen vertex of the whole triangle's corner k.
};

/// Decides between surfaces that lie in each other. A depth becomes depth * scale + offset, plus a number of its own
/// rounding errors. With none of those, there is no lift at all.
struct DepthLift {
  float errors, scale, offset;
};

/// The triangles that touch one tile, in the order in which they were submitted: opaque, then masked, then blended.
struct TileTriangles {
  Vec2<int> origin;  ///< The tile's top left pixel.
  Rect scissor;      ///< Its pixels that are drawn, counted from `origin`.
  SamplePattern samples;
  float far_depth;
  const BinnedTriangle* triangles;
  int opaque_end, masked_end, blended_end;
  const ScreenVertex* vertices;
  const std::int32_t* first_vertices;  ///< Per draw: where in `vertices` those of its mesh start.
  int first_clipped_vertex;
  const ClipCorner* clip_corners;  ///< For the vertices from `first_clipped_vertex` on.
  /// Per draw, for its counter-clockwise triangles and then its clockwise ones. Null if no draw is lifted.
  const DepthLift* lifts;
};

}  // namespace tessera
