#include <tessera/core/exact_double.hpp>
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

/// The last cascade holds every caster. Each before it is added only if it is much finer.
std::vector<View> cascades(const Light& light, const View& camera, const Box& casters, int size) {
  constexpr std::size_t kMostCascades = 4;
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

  std::vector<View> views = {around(all)};
  const Box depths = casters.through(camera.view_from_world());
  double distance = depths.high.z;
  for (int step = 0; step < 4 && views.size() < kMostCascades && distance > std::max(depths.low.z, 0.0); ++step) {
    const Box seen = seen_up_to(camera, distance, whole.view_from_world());
    const Box both = {glm::max(seen.low, all.low), glm::min(seen.high, all.high)};
    if (!both.empty() && around(both).half_extent.x < views.front().half_extent.x / 2) {
      views.insert(views.begin(), around(both));
    }
    distance /= 3;
  }
  return views;
}

View looking(const Light& light, const glm::dvec3& direction, double tangent, int size, const Box& casters) {
  View view = fit_view({.eye = light.position, .forward = direction}, {size, size}, casters);
  view.half_extent = glm::dvec2(with_margin(tangent, size));
  return view;
}

}  // namespace

std::vector<View> shadow_views(const Light& light, const View& camera, const Box& casters, int size) {
  constexpr double kWidestSpot = 65;
  if (light.type == LightType::directional) return cascades(light, camera, casters, size);
  if (light.type == LightType::spot && light.outer_angle <= kWidestSpot) {
    return {
        looking(light, light.direction, exact::tan(exact::radians(std::max(light.outer_angle, 0.01F))), size, casters)};
  }
  std::vector<View> views;
  for (int face = 0; face < 6; ++face) {
    glm::dvec3 direction(0);
    direction[face / 2] = face % 2 == 0 ? 1 : -1;
    views.push_back(looking(light, direction, 1, std::max(size / 4, 16), casters));
  }
  return views;
}

}  // namespace tessera
