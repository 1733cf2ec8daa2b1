#pragma once

#include <vector>

#include <tessera/rasterizer/rays/tree_builder.hpp>
#include <tessera/renderer/paths/traced_scene.hpp>
#include <tessera/renderer/prepare/prepared_scene.hpp>

namespace tessera {

/// Every triangle of a posed scene in one tree. They are moved to the origin and scaled to fit the unit ball, so
/// neither the scene's place nor its size matters.
struct RayGeometry {
  RayGeometry() = default;
  /// Throws LimitError if there are too many.
  explicit RayGeometry(const PreparedScene& scene);

  glm::dvec3 centre{0};
  double unit = 1;
  std::vector<std::int32_t> first_triangles;  ///< Per object, or -1 if it is left out.
  std::vector<RayTriangle> triangles;
  std::vector<TriangleSource> sources;
  BuiltRayTree built;
};

}  // namespace tessera
