#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace tessera {

// The library was built with GLM's plain types, and reads a host's structs that way.
static_assert(sizeof(glm::dvec3) == 3 * sizeof(double),
              "Tessera cannot be used with GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");

enum class Projection : std::uint8_t { perspective, orthographic };

/// A viewpoint in world space, unless a scene's node carries it. The picture's shape gives the horizontal extent.
struct Camera {
  std::string name;
  glm::dvec3 eye{0, 0, 0};
  glm::dvec3 forward{0, 0, -1};
  glm::dvec3 up{0, 1, 0};
  Projection projection = Projection::perspective;
  double fov = 45;         ///< Perspective: the vertical field of view, in degrees.
  double half_height = 1;  ///< Orthographic: from the picture's centre to its top, in scene units.
  /// How far the picture's centre lies right of and above `forward`, in picture widths and heights.
  glm::dvec2 lens_shift{0, 0};
  double pixel_aspect = 1;  ///< A pixel's width over its height.
  /// Distances along `forward`. Without them the near plane fits the scene, and there is no far plane.
  std::optional<double> near_plane;
  std::optional<double> far_plane;
  /// For a scene's camera, its frame's width over its height, or 0 if it has none. A narrower picture shows more above
  /// and below the frame, so that nothing is cropped.
  double aspect = 0;
};

}  // namespace tessera
