#pragma once

#include <span>
#include <vector>

#include <tessera/rasterizer/geometry/bins.hpp>
#include <tessera/renderer/prepare/prepared_scene.hpp>

namespace tessera {

/// Which objects a pass draws. `all_solid` is everything, with blended objects taken for opaque.
enum class Selection : std::uint8_t { everything, all_solid, behind_glass, shadow_casters };

/// A pass's draws in the rasterizer's form and in the tile kernels', side by side.
class DrawList {
 public:
  /// Opaque and masked objects keep their order. Blended ones go from far to near, each with its back faces first.
  void build(const PreparedScene& scene, std::span<const ShadingContext> contexts, Selection selection, Culling culling,
             const View& view);

  std::span<const Draw> draws() const { return draws_; }
  std::span<const DrawConstants> constants() const { return constants_; }

 private:
  std::vector<Draw> draws_;
  std::vector<DrawConstants> constants_;
  std::vector<std::pair<double, int>> blended_;
};

}  // namespace tessera
