#pragma once

#include <cstdint>

#include <glm/mat4x4.hpp>

#include <tessera/rasterizer/geometry/clustered_mesh.hpp>
#include <tessera/rasterizer/geometry/screen.hpp>

namespace tessera {

enum class Pass : std::uint8_t { opaque, masked, blended };
enum class Faces : std::uint8_t { front, back, both };

/// A mesh to draw. A frame's draws are in the order of their passes.
struct Draw {
  const ClusteredMesh* mesh = nullptr;
  glm::dmat4 world_from_object{1};
  /// The transform has a negative determinant, so front faces wind clockwise.
  bool mirrored = false;
  Faces faces = Faces::front;
  Pass pass = Pass::opaque;
  DepthLift front_lift{}, back_lift{};

  bool keeps(bool clockwise) const {
    return faces == Faces::both || (faces == Faces::front) == (clockwise == mirrored);
  }
  const DepthLift& lift(bool clockwise) const { return clockwise == mirrored ? front_lift : back_lift; }
};

}  // namespace tessera
