#pragma once

#include <vector>

#include <tessera/core/platform/buffer.hpp>
#include <tessera/renderer/tile/frame.hpp>

namespace tessera {

/// Lets the passes of one frame share their shading. What lies behind glass is the final picture wherever there is no
/// glass, and the picture that bloom blurs is the final one before its resolve.
class KeptTiles {
 public:
  /// Forgets the last frame. Nothing is kept of a picture so large that its samples might take over a GiB.
  void start_frame(Vec2<int> size, int samples, bool wanted);
  /// What the passes so far have kept.
  enum class Holding : std::uint8_t { nothing, behind_glass, everything };
  void end_pass(Holding holding) { holding_ = is_keeping_ ? holding : Holding::nothing; }

  /// Draws a tile of the whole picture, from its kept samples if they still hold. Else, with `keep`, it keeps them.
  void draw(const FrameKernels& kernels, const Frame& frame, const TileTriangles& tile, int number, Workspace& work,
            bool keep);

 private:
  struct Tile {
    KeptSamples samples;
    Buffer<float> colors;  ///< Only the part that is used gets pages.
    std::int64_t fragments = 0, lanes_issued = 0;
  };

  std::vector<Tile> tiles_;
  bool is_keeping_ = false;
  Holding holding_ = Holding::nothing;
};

}  // namespace tessera
