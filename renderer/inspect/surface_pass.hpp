#pragma once

// Finds the surface at the centre of each pixel with the vector kernels, and hands it over batch by batch.

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include <tessera/renderer/passes/frame_driver.hpp>

namespace tessera {

/// Those fragments of a batch that are what their pixel's centre sees. All lie on one draw.
struct SeenFragments {
  const Frame& frame;
  const TileTriangles& tile;
  const Fragments& fragments;
  const Batch& batch;
  const Visibility& visibility;  ///< Of the centres only in a pass of their own.
  /// In the batch, and in an image of the frame's region.
  struct Place {
    int column, pixel;
  };
  std::span<const Place> rows;  ///< Each is the first of kStripWidth that follow each other in both.
  std::span<const Place> singles;

  const DrawConstants& draw() const { return frame.draws[fragments.draw]; }
  const BinnedTriangle& triangle(int i) const { return tile.triangles[fragments.triangle[i]]; }
  /// In subpixels from the picture's corner.
  Vec2<int> centre(int i) const {
    const Vec2<int> local = pixel_of(fragments.slot[i]);
    return {(tile.origin.x + local.x) * kSubpixels + kSubpixels / 2,
            (tile.origin.y + local.y) * kSubpixels + kSubpixels / 2};
  }

  /// Gives their pixels `value(i)`, where i is the place in the batch. An empty image is one that nobody asked for.
  template <class Pixel, class Value>
  void write(Image<Pixel>& image, Value value) const {
    if (image.pixels.empty()) return;
    Pixel* const first = image.pixels.data();
    for (const auto [i, pixel] : rows) {
      const std::array<Pixel, kStripWidth> row = {value(i), value(i + 1), value(i + 2), value(i + 3)};
      std::memcpy(first + pixel, row.data(), sizeof row);
    }
    for (const auto [i, pixel] : singles) first[pixel] = value(i);
  }
};

/// Fills images that hold the frame's region. Several threads call it at once, each for a tile of its own.
class SurfaceWriter {
 public:
  /// Comes first in each tile, so that the pixels which see nothing say so.
  virtual void clear(const Rect& area) = 0;
  virtual void write(const SeenFragments& seen) = 0;

 protected:
  ~SurfaceWriter() = default;

  template <class Pixel>
  static void fill(Image<Pixel>& image, const Rect& area, const Pixel value) {
    if (image.pixels.empty()) return;
    for (int y = area.y; y < area.y + area.height; ++y) std::fill_n(&image.at(area.x, y), area.width, value);
  }
};

/// A pass of its own, with no light. Without `with_material` it reads no texture but masks, and leaves out
/// `Batch::surface`.
void draw_surfaces(FrameDriver& driver, Settings settings, bool with_material, SurfaceWriter& writer);

/// Takes the place of `FrameDriver::draw`, for a picture that is not supersampled.
void draw_picture_and_surfaces(FrameDriver& driver, Picture& picture, SurfaceWriter& writer);

}  // namespace tessera
