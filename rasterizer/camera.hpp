#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <glm/vec3.hpp>

namespace tessera {

enum class Projection : std::uint8_t { perspective, orthographic };

/// A viewpoint in world space. The picture's shape gives the horizontal extent.
struct Camera {
  std::string name;
  glm::dvec3 eye{0, 0, 0};
  glm::dvec3 forward{0, 0, -1};
  glm::dvec3 up{0, 1, 0};
  Projection projection = Projection::perspective;
  double fov = 45;         ///< Perspective: the vertical field of view, in degrees.
  double half_height = 1;  ///< Orthographic: from the picture's centre to its top, in scene units.
  /// Distances along `forward`. Without them the near plane fits the scene, and there is no far plane.
  std::optional<double> near;
  std::optional<double> far;
};

}  // namespace tessera
