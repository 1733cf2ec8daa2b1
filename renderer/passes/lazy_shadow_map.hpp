#pragma once

// Tuning for shadows. A cascade is redrawn whenever the camera moves, and the points in view read a small part of it.

#include <vector>

#include <tessera/core/platform/once.hpp>
#include <tessera/renderer/tile/tile_workers.hpp>

namespace tessera {

/// Draws each tile of a map on the thread that first reads it.
class LazyShadowMap : public UnfinishedMap {
 public:
  LazyShadowMap() : UnfinishedMap{draw_window} {}

  /// All the arguments must last until the frame is finished.
  void start(std::span<const Draw> draws, const Frame& frame, const View& view, float* depths, TileWorkers& workers,
             Isa isa);

  /// Bins the casters on all threads. Otherwise the first tile that reads the map does, while the others wait.
  void bin_now();

 private:
  void bin();
  static void draw_window(UnfinishedMap& map, int x, int y);

  std::span<const Draw> draws_;
  View view_;
  Once binned_;
  Bins bins_;
  std::vector<Once> tiles_;
  Frame frame_{};
  float* depths_ = nullptr;
  TileWorkers* workers_ = nullptr;
  Isa isa_ = Isa::scalar;
};

}  // namespace tessera
