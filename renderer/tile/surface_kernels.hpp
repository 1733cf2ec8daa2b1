#pragma once

#include <tessera/renderer/tile/frame.hpp>

namespace tessera {

/// The first stages of a tile, with no light: what each pixel's centre sees. Both take a tile with one sample.
struct SurfaceKernels {
  /// Fills `Workspace::visibility`, with blended triangles taken for solid.
  void (*find_nearest)(const Frame& frame, const TileTriangles& tile, Workspace& work);
  /// Hands the visible fragments to `Frame::reader`, with `Batch::point` and, on request, `Batch::surface`.
  void (*find_surfaces)(const Frame& frame, const TileTriangles& tile, Workspace& work, bool with_material);
};

}  // namespace tessera
