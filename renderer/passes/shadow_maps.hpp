#pragma once

#include <vector>

#include <tessera/renderer/passes/draw_list.hpp>
#include <tessera/renderer/prepare/light_rig.hpp>
#include <tessera/renderer/tile/tile_workers.hpp>

namespace tessera {

/// Draws the lights' shadow maps with the frame's own rasterizer. A map is kept for as long as the scene and the
/// light's view stay the same, which for all but the finer cascades is whatever the camera does.
class ShadowMaps {
 public:
  /// Also attaches the maps to the rig's placed lights.
  void update(LightRig& rig, const PreparedScene& scene, std::span<const ShadingContext> contexts, const View& camera,
              int size, TileWorkers& workers, Isa isa);

 private:
  struct Depths {
    View view;
    int revision = -1;
    Buffer<float> texels;
  };

  void draw(Depths& depths, TileWorkers& workers, Isa isa);

  std::vector<Depths> depths_;
  std::vector<ShadowMap> maps_;
  DrawList casters_;
  Bins bins_;
};

}  // namespace tessera
