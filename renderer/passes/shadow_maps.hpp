#pragma once

#include <array>
#include <span>
#include <vector>

#include <tessera/renderer/passes/draw_list.hpp>
#include <tessera/renderer/passes/lazy_shadow_map.hpp>
#include <tessera/renderer/passes/shadow_casters.hpp>
#include <tessera/renderer/passes/shadow_views.hpp>
#include <tessera/renderer/prepare/placed_lights.hpp>
#include <tessera/renderer/tile/tile_workers.hpp>

namespace tessera {

/// Draws the lights' shadow maps with the frame's own rasterizer. A map is kept for as long as the scene and the
/// light's view stay the same, which for all but the finer cascades is whatever the camera does.
class ShadowMaps {
 public:
  /// The maps of each light, which last until the next call. With `lazily`, a new cascade gets only the tiles
  /// that are read.
  std::span<const LightShadows> update(std::span<const Light> lights, const PreparedScene& scene,
                                       std::span<const ShadingContext> contexts, const View& camera, int size,
                                       bool lazily, TileWorkers& workers, Isa isa);
  /// The next `update` draws every map afresh, in the memory that it has.
  void forget();

  /// Of the maps that `update` gave since `start_frame`.
  struct Counts {
    int maps = 0;
    int kept = 0;
  };
  void start_frame() { counts_ = {}; }
  Counts counts() const { return counts_; }

 private:
  struct Depths {
    /// All that the texels depend on.
    struct Key {
      View view;
      int revision = -1;
      float range = 0;
      bool mask_coverage = false;

      bool operator==(const Key&) const = default;
    } key;
    Buffer<float> texels;
    bool is_whole = false;
  };

  /// Moves the depths for `key` into this slot, if they are still there.
  Depths& take_slot(std::size_t slot, const Depths::Key& key);
  void draw(const View& view, Buffer<float>& texels, TileWorkers& workers, Isa isa);

  std::vector<Depths> depths_;
  std::vector<ShadowMap> maps_;
  std::vector<LightShadows> per_light_;
  ShadowCasters casters_;
  std::vector<View> views_;
  DrawList list_, sun_list_;
  std::array<LazyShadowMap, kMostCascades> lazy_maps_;
  Bins bins_;
  Counts counts_;
};

}  // namespace tessera
