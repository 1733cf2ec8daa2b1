#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include <tessera/renderer/prepare/outline_fit.hpp>

// Points are in the camera's axes here: x to the right, y up and z ahead, with the target as the origin.
namespace tessera {
namespace {

template <class Visit>
void for_each_vertex_in_view(const PreparedScene& scene, const glm::dmat4& view_from_world, const Visit& visit) {
  std::vector<bool> seen;
  for (const Instance& instance : scene.pose().instances) {
    const glm::dmat4 view_from_object = view_from_world * instance.transform;
    seen.assign(instance.mesh->positions.size(), false);
    for (const std::uint32_t index : instance.mesh->indices) {
      if (!seen[index]) visit(transformed(view_from_object, to_double(instance.mesh->positions[index])));
      seen[index] = true;
    }
  }
}

/// The four sides of a frustum with these slopes, each pushed in until it touches the scene. The result holds where
/// they cross z = 0, and the scene's own range of z.
Box touching_sides(const PreparedScene& scene, const glm::dmat4& view_from_world, const glm::dvec2& slopes) {
  Box sides;
  for_each_vertex_in_view(scene, view_from_world, [&](const glm::dvec3& point) {
    const glm::dvec3 widening(slopes * point.z, 0);
    sides.low = glm::min(sides.low, point + widening);
    sides.high = glm::max(sides.high, point - widening);
  });
  return sides;
}

/// Slides the eye along x or y until the two outermost vertices lie equally far from the middle of the picture.
double centred_eye(const PreparedScene& scene, const glm::dmat4& view_from_world, const glm::dvec3& eye, int axis) {
  struct Outermost {
    double slope = -std::numeric_limits<double>::infinity();
    double across = 0, depth = 1;
  };
  std::array<Outermost, 2> ends;
  for_each_vertex_in_view(scene, view_from_world, [&](const glm::dvec3& point) {
    const double depth = point.z - eye.z;
    const double slope = (point[axis] - eye[axis]) / depth;
    if (slope > ends[0].slope) ends[0] = {slope, point[axis], depth};
    if (-slope > ends[1].slope) ends[1] = {-slope, point[axis], depth};
  });
  return (ends[0].across * ends[1].depth + ends[1].across * ends[0].depth) / (ends[0].depth + ends[1].depth);
}

}  // namespace

AimedCamera fit_outline(AimedCamera aimed, const PreparedScene& scene, const Settings& settings) {
  Camera& camera = aimed.camera;
  const CameraSettings& given = settings.camera;
  View view = fit_view(camera, settings.size, scene.bounds());
  view.eye += view.forward * aimed.target_distance;
  const glm::dmat4 view_from_world = view.view_from_world();
  const glm::dvec2 slopes = view.half_extent * (1 - 2 * given.margin.value_or(0));
  const bool perspective = given.projection != Projection::orthographic;

  // Opposite sides meet at the eye. An orthographic picture is as wide as a perspective one would be at the target.
  const Box sides = touching_sides(scene, view_from_world, perspective ? slopes : glm::dvec2(0));
  const glm::dvec2 middle = given.target ? glm::dvec2(0) : glm::dvec2(sides.centre());
  const glm::dvec2 distances = glm::max(glm::dvec2(sides.high) - middle, middle - glm::dvec2(sides.low)) / slopes;
  const double clear_of_nearest = scene.bounds().radius() / 16 - std::min(sides.low.z, 0.0);
  glm::dvec3 eye(middle, -std::max({distances.x, distances.y, clear_of_nearest}));
  if (perspective && !given.target) {
    const int axis_with_room = distances.x < distances.y ? 0 : 1;
    eye[axis_with_room] = centred_eye(scene, view_from_world, eye, axis_with_room);
  }

  camera.eye = view.eye + view.right * eye.x + view.up * eye.y + view.forward * eye.z;
  aimed.target_distance = -eye.z;
  return aimed;
}

}  // namespace tessera
