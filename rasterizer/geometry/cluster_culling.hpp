#pragma once

#include <array>
#include <optional>

#include <tessera/rasterizer/geometry/draw.hpp>
#include <tessera/rasterizer/geometry/view.hpp>

namespace tessera {

/// Rejects the clusters of one draw that lie outside the picture or face away. It works in the mesh's own space.
class ClusterCuller {
 public:
  ClusterCuller(const View& view, const Draw& draw);

  bool outside(const Cluster& cluster) const;
  bool faces_away(const Cluster& cluster) const;

 private:
  std::array<glm::dvec4, 5> planes_{};
  /// A point in perspective, and else a direction. Empty if back faces are drawn.
  std::optional<glm::dvec4> eye_;
};

}  // namespace tessera
