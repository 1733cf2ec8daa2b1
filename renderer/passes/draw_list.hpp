#pragma once

#include <span>
#include <vector>

#include <tessera/rasterizer/geometry/bins.hpp>
#include <tessera/renderer/prepare/coincidence.hpp>

namespace tessera {

/// Which objects a pass draws. `surfaces` leaves out the shadow catcher, which cannot be seen. So does `all_solid`,
/// which also takes blended objects for opaque.
enum class Selection : std::uint8_t { everything, surfaces, all_solid, behind_glass };

/// A pass's draws in the rasterizer's form and in the tile kernels', side by side.
class DrawList {
 public:
  /// Opaque and masked objects keep their order. Blended ones go from far to near, each with its back faces first,
  /// which spares most tiles the sorting of their samples.
  void build(const PreparedScene& scene, std::span<const ShadingContext> contexts, Selection selection, Culling culling,
             const View& view);
  /// The objects with these numbers, for a shadow map. Both faces cast, so that an open mesh has a shadow whichever way
  /// it is turned, and blended objects are drawn as masked.
  void build_casters(const PreparedScene& scene, std::span<const ShadingContext> contexts,
                     std::span<const int> numbers);
  /// Moves the depths of the draws that lie in other surfaces.
  void lift(std::span<const Standing> standings, const View& view, double line_width);

  std::span<const Draw> draws() const { return draws_; }
  std::span<const DrawConstants> constants() const { return constants_; }

 private:
  void add(const PreparedScene& scene, std::span<const ShadingContext> contexts, int number, Faces faces, Pass pass);

  std::vector<Draw> draws_;
  std::vector<DrawConstants> constants_;
  std::vector<std::pair<double, int>> blended_;
};

}  // namespace tessera
