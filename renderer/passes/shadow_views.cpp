#include <algorithm>
#include <array>
#include <cmath>

#include <tessera/core/exact_double.hpp>
#include <tessera/rasterizer/geometry/clipping.hpp>
#include <tessera/renderer/passes/shadow_views.hpp>

namespace tessera {
namespace {

/// Texels around what a map must hold: for the filter, and for lifting the point off its surface.
constexpr int kMarginTexels = 7;

double with_margin(double half_extent, int size) { return half_extent * size / (size - 2 * kMarginTexels); }

/// The box around what the camera sees up to `distance`, in the light's space.
Box seen_up_to(const View& camera, double distance, const glm::dmat4& light_from_world) {
  Box box;
  for (const double depth : {0.0, distance}) {
    for (int corner = 0; corner < 4; ++corner) {
      const glm::dvec2 signs = {corner % 2 == 0 ? 1 : -1, corner < 2 ? 1 : -1};
      const glm::dvec2 across =
          (camera.centre + camera.half_extent * signs) * (camera.projection == Projection::perspective ? depth : 1);
      const glm::dvec3 offset = camera.right * across.x + camera.up * across.y;
      box.add(transformed(light_from_world, camera.eye + camera.forward * depth + offset));
    }
  }
  return box;
}

/// The distance of the farthest part of a box that is in the picture, or 0 if none is.
double farthest_in_view(const View& camera, const Box& box) {
  constexpr int kFaces[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
  Viewport picture = camera.viewport(1, {});
  picture.guard = {1, 1};
  double farthest = 0;
  for (int triangle = 0; triangle < 12; ++triangle) {
    std::array<Float4, 3> clip{};
    glm::dvec3 distances;
    for (int k = 0; k < 3; ++k) {
      const glm::dvec3 offset = box.corner(kFaces[triangle / 2][(k + triangle % 2 * 2) % 4]) - camera.eye;
      const glm::dvec4 corner = camera.clip_from_relative() * glm::dvec4(offset, 1);
      clip[k] = to_float4(corner, corner.w);
      distances[k] = glm::dot(offset, camera.forward);
    }
    const ClippedPolygon seen = clip_triangle(clip, picture);
    for (int i = 0; i < seen.count; ++i) farthest = std::max(farthest, glm::dot(to_double(seen.weights[i]), distances));
  }
  return std::min(farthest, camera.far_plane);
}

/// Where the cascades start: at the far end of the scene, unless most of that depth is out of sight. Then they start
/// as for a scene of which half is seen, whatever lies out there.
double first_distance(const View& camera, const Box& casters, double far_end) {
  const double seen = farthest_in_view(camera, casters);
  return seen > 0 && far_end > 4 * seen ? 2 * seen : far_end;
}

/// Within what distance of the camera there is something to show a shadow: a whole object, or else the whole thickness
/// of a scene that is flat.
double nearest_detail(const View& camera, const PreparedScene& scene, double closer_than) {
  const Box& all = scene.bounds();
  const glm::dvec3 sides = all.high - all.low;
  const double gap = glm::distance(camera.eye, glm::clamp(camera.eye, all.low, all.high));
  double nearest = 2 * (gap + std::min({sides.x, sides.y, sides.z}));
  for (const Object& object : scene.objects()) {
    if (object.bounds.empty()) continue;
    const double reach = glm::distance(camera.eye, object.bounds.centre()) + object.bounds.radius();
    if (reach < std::min(nearest, closer_than) && farthest_in_view(camera, object.bounds) > 0) nearest = reach;
  }
  return nearest;
}

/// The last cascade holds every caster. Each before it reaches a third as far, and is added only if it is much finer.
void fit_cascades(const Light& light, const View& camera, const PreparedScene& scene, int size,
                  std::vector<View>& views) {
  constexpr int kUsualCascades = 4;
  const Box& casters = scene.bounds();
  const glm::dvec3 direction = unit_or(light.direction, {0, 0, -1});
  View whole = fit_view({.eye = casters.centre() - direction * (2 * casters.radius()),
                         .forward = direction,
                         .projection = Projection::orthographic},
                        {size, size}, casters);
  const Box all = casters.through(whole.view_from_world());
  const auto around = [&](const Box& box) {
    View view = whole;
    view.centre = box.centre();
    const double side = std::max({box.high.x - box.low.x, box.high.y - box.low.y, casters.radius() * 1e-6});
    view.half_extent = glm::dvec2(with_margin(side / 2, size));
    return view;
  };

  views.push_back(around(all));
  const Box depths = casters.through(camera.view_from_world());
  const double near_end = std::max(depths.low.z, 0.0);
  double distance = first_distance(camera, casters, depths.high.z);
  const auto add_cascade = [&] {
    const Box seen = seen_up_to(camera, distance, whole.view_from_world());
    const Box both = {glm::max(seen.low, all.low), glm::min(seen.high, all.high)};
    if (!both.empty() && around(both).half_extent.x < views.front().half_extent.x / 2) {
      views.insert(views.begin(), around(both));
    }
    distance /= 3;
  };
  for (int step = 0; step < kUsualCascades && views.size() < kUsualCascades && distance > near_end; ++step)
    add_cascade();

  // With the horizon in view, even the finest of those can be far too coarse for what stands near the camera.
  if (distance / 3 <= near_end || camera.projection == Projection::orthographic) return;
  const double detail = nearest_detail(camera, scene, distance / 3);
  if (detail <= 0 || detail >= distance / 3) return;
  while (views.size() < kMostCascades && distance > detail) add_cascade();
}

View looking(const Light& light, const glm::dvec3& direction, double tangent, int size, const Box& casters) {
  View view = fit_view({.eye = light.position, .forward = direction}, {size, size}, casters);
  view.half_extent = glm::dvec2(with_margin(tangent, size));
  return view;
}

}  // namespace

void shadow_views(const Light& light, const View& camera, const PreparedScene& scene, int size,
                  std::vector<View>& views) {
  constexpr double kWidestSpot = 65;
  const Box& casters = scene.bounds();
  views.clear();
  if (light.type == LightType::directional) return fit_cascades(light, camera, scene, size, views);
  if (light.type == LightType::spot && light.outer_angle <= kWidestSpot) {
    return views.push_back(
        looking(light, light.direction, exact::tan(exact::radians(std::max(light.outer_angle, 0.01F))), size, casters));
  }
  for (int face = 0; face < 6; ++face) {
    glm::dvec3 direction(0);
    direction[face / 2] = face % 2 == 0 ? 1 : -1;
    views.push_back(looking(light, direction, 1, std::max(size / 4, 16), casters));
  }
}

}  // namespace tessera
