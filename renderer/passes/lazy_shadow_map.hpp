#pragma once

// Tuning for shadows. A cascade is redrawn whenever the camera moves, and the points in view read a small part of it.

#include <vector>

#include <tessera/core/platform/once.hpp>
#include <tessera/renderer/tile/tile_workers.hpp>

namespace tessera {

/// Bins a map's casters at once, and draws each tile on the thread that first reads it.
class LazyShadowMap : public UnfinishedMap {
 public:
  LazyShadowMap() : UnfinishedMap{draw_window} {}

  /// All the arguments must last until the frame is finished.
  void start(std::span<const Draw> draws, const Frame& frame, const View& view, float* depths, TileWorkers& workers,
             Isa isa);

 private:
  static void draw_window(UnfinishedMap& map, int x, int y);

  Bins bins_;
  std::vector<Once> tiles_;
  Frame frame_{};
  float* depths_ = nullptr;
  TileWorkers* workers_ = nullptr;
  Isa isa_ = Isa::scalar;
};

}  // namespace tessera
