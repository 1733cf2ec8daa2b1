#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <tessera/core/math/host_algebra.hpp>
#include <tessera/rasterizer/camera.hpp>
#include <tessera/rasterizer/geometry/screen.hpp>

namespace tessera {

/// A camera fitted to a picture and to a scene.
struct View {
  Projection projection = Projection::perspective;
  glm::dvec3 eye{0};
  glm::dvec3 right{1, 0, 0};
  glm::dvec3 up{0, 1, 0};
  glm::dvec3 forward{0, 0, -1};
  /// The picture spans `centre` plus and minus `half_extent`: in scene units, and in perspective one unit away.
  glm::dvec2 centre{0};
  glm::dvec2 half_extent{1};
  double near_plane = 1;
  double far_plane = 0;  ///< May be infinite in perspective.
  Vec2<int> size{1, 1};

  /// From the world, with the eye as its origin. The picture is |x| and |y| up to w, with y up; depth is z / w.
  /// In perspective, w is the distance in units of `near` and z is 1, so that no scene is too large or too small.
  glm::dmat4 clip_from_relative() const;
  glm::dmat4 clip_from_object(const glm::dmat4& world_from_object) const;
  /// To distances along `right`, `up` and `forward`.
  glm::dmat4 view_from_world() const;
  Viewport viewport(int samples, const Rect& scissor) const;
  /// The same view, with every sample moved right and down by a fraction of a pixel.
  View jittered(const glm::dvec2& pixels) const;

  bool operator==(const View&) const = default;
};

/// Throws DataError for a camera that has no picture: one with a number that is not finite, or with no extent.
void validate_camera(const Camera& camera);

/// Clip planes that the camera leaves open are chosen so that they cut nothing off `scene`.
View fit_view(const Camera& camera, Vec2<int> size, const Box& scene);

}  // namespace tessera
