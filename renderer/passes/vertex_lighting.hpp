#pragma once

#include <span>
#include <vector>

#include <tessera/renderer/passes/draw_list.hpp>
#include <tessera/renderer/tile/tile_workers.hpp>

namespace tessera {

/// Flat and Gouraud shading: light is gathered once per face or vertex, and the pixels only tint it.
class VertexLighting {
 public:
  /// Lights every face or vertex of the list's draws. The result has an entry per draw, and lasts until the next call.
  std::span<const VertexLight> light(const DrawList& list, const View& view, ShadingRate rate, TileWorkers& workers,
                                     Isa isa);

  /// Lights one triangle's face or three corners again, for a recorder. The draw's shader must be a recording one.
  static void retell(const Draw& draw, const DrawConstants& constants, int triangle, bool back, const View& view,
                     ShadingRate rate, Batch& batch, Recorder& recorder);

 private:
  struct Task {
    int draw, cluster;
    std::size_t first_record;
  };
  std::vector<Task> tasks_;
  Buffer<Float4> records_;
  std::vector<VertexLight> lights_;
};

}  // namespace tessera
