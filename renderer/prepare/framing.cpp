#include <algorithm>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/renderer/prepare/framing.hpp>
#include <tessera/renderer/prepare/outline_fit.hpp>
#include <tessera/scene/loading/selection.hpp>

namespace tessera {
namespace {

const Camera* scene_camera(const CameraSettings& settings, const std::vector<Camera>& cameras) {
  const std::string& name = settings.camera;
  if (name == "auto") return nullptr;
  if (name.empty()) return cameras.empty() || (settings.eye && settings.target) ? nullptr : cameras.data();
  std::vector<std::string> names(cameras.size());
  std::ranges::transform(cameras, names.begin(), &Camera::name);
  return &cameras[select_by_name_or_number(names, name, "camera")];
}

/// In a picture that is narrower than the camera's frame, the frame keeps its width and gains height.
void keep_whole_frame(Camera& camera, Vec2<int> size) {
  constexpr double kRoundedAspect = 1.001;  // Files write 1.778 for 16:9.
  const double gain = camera.aspect * size.y / (size.x * camera.pixel_aspect);
  if (gain < kRoundedAspect) return;
  camera.half_height *= gain;
  camera.fov = std::min(2 * exact::degrees(exact::atan2(gain * exact::tan(exact::radians(camera.fov / 2)), 1)), 179.0);
}

/// Rodrigues' formula.
glm::dvec3 rotated(const glm::dvec3& v, const glm::dvec3& axis, double degrees) {
  const double cosine = exact::cos(exact::radians(degrees));
  return v * cosine + glm::cross(axis, v) * exact::sin(exact::radians(degrees)) +
         axis * (glm::dot(axis, v) * (1 - cosine));
}

/// From +Z, unless every face would be seen edge on or culled from there. Then from where the first one shows.
glm::dvec3 framing_direction(const PreparedScene& scene) {
  const glm::dvec3 front(0, 0, 1);
  std::optional<glm::dvec3> first_normal;
  for (std::size_t number = 0; number < scene.objects().size(); ++number) {
    if (scene.is_ground(number) || scene.is_stroke(number)) continue;
    const Object& object = scene.objects()[number];
    const glm::dmat3 for_normals = glm::transpose(glm::inverse(glm::dmat3(object.instance.transform)));
    const bool two_sided = scene.materials()[object.instance.material].double_sided;
    for (const Cluster& cluster : object.clusters->clusters()) {
      const glm::dvec3 normal = unit_or(for_normals * to_double(cluster.cone_axis), front);
      if ((two_sided ? std::abs(normal.z) : normal.z) + cluster.cone_sine > 0.01) return -front;
      if (!first_normal) first_normal = normal;
    }
  }
  if (!first_normal) return -front;
  return -(first_normal->z < -0.5 ? *first_normal : glm::normalize(*first_normal + front));
}

/// How far back the eye must stand to see the bounds from every side that a turn about +Y brings, with a margin.
double framing_distance(const Box& bounds, const glm::dvec3& target, const glm::dvec2& half_extent, bool level) {
  constexpr double kMargin = 1.05;
  const glm::dvec3 reach = glm::max(glm::abs(bounds.high - target), glm::abs(bounds.low - target));
  const auto for_sphere = [](double radius, double tangent) { return radius * std::sqrt(1 + 1 / (tangent * tangent)); };
  const double around_sphere = for_sphere(glm::length(reach), std::min(half_extent.x, half_extent.y));
  const double radius = glm::length(glm::dvec2(reach.x, reach.z));
  const double around_cylinder = std::max(for_sphere(radius, half_extent.x), reach.y / half_extent.y + radius);
  const double distance = kMargin * (level ? std::min(around_sphere, around_cylinder) : around_sphere);
  return distance > 0 ? distance : 1;
}

void orbit(AimedCamera& aimed, const glm::dvec2& degrees) {
  Camera& camera = aimed.camera;
  const glm::dvec3 target = camera.eye + camera.forward * aimed.target_distance;
  const glm::dvec3 pole = unit_or(camera.up, {0, 1, 0});
  const glm::dvec3 left = unit_or(glm::cross(pole, camera.forward), {-1, 0, 0});
  camera.forward = rotated(rotated(camera.forward, left, degrees.y), pole, degrees.x);
  camera.up = rotated(rotated(pole, left, degrees.y), pole, degrees.x);
  camera.eye = target - camera.forward * aimed.target_distance;
}

}  // namespace

AimedCamera choose_camera(const Settings& settings, const PreparedScene& scene) {
  const CameraSettings& given = settings.camera;
  const Box bounds = scene.bounds().empty() ? Box{glm::dvec3(-1), glm::dvec3(1)} : scene.bounds();
  const Camera* own = scene_camera(given, scene.cameras());

  AimedCamera aimed = {own != nullptr ? *own : Camera{.forward = framing_direction(scene)}};
  Camera& camera = aimed.camera;
  camera.fov = given.fov.value_or(camera.fov);
  camera.lens_shift += given.lens_shift;
  camera.pixel_aspect *= given.pixel_aspect;
  if (!given.fov) keep_whole_frame(camera, settings.size);
  const double tangent = exact::tan(exact::radians(camera.fov / 2));
  glm::dvec3 target = given.target.value_or(bounds.centre());
  if (own == nullptr) {
    const glm::dvec2 half_extent = {tangent * settings.size.x / settings.size.y * camera.pixel_aspect, tangent};
    const bool level = camera.forward.y == 0 && given.orbit.y == 0 && !given.up;
    camera.eye = target - camera.forward * framing_distance(bounds, target, half_extent, level);
  } else if (!given.target) {
    const double ahead = glm::dot(bounds.centre() - camera.eye, camera.forward);
    target = camera.eye + camera.forward * std::max({ahead, bounds.radius() / 4, 1e-30});
  }

  camera.eye = given.eye.value_or(camera.eye);
  if (given.eye || given.target) camera.forward = unit_or(target - camera.eye, camera.forward);
  // A tilted camera's own up would roll the picture when the eye moves.
  const bool moves = given.eye || given.target || given.orbit != glm::dvec2(0);
  if (moves && std::abs(glm::cross(camera.forward, camera.up).y) < 1e-6 && camera.up.y > 1e-6) camera.up = {0, 1, 0};
  camera.up = given.up.value_or(camera.up);
  aimed.target_distance = glm::length(target - camera.eye);
  if (given.orbit != glm::dvec2(0)) orbit(aimed, given.orbit);
  if (given.margin && own == nullptr && !given.eye && !scene.bounds().empty() && bounds.radius() > 0) {
    aimed = fit_outline(aimed, scene, settings);
  }

  // An orthographic picture is as tall as the perspective one would be at the target.
  if (camera.projection == Projection::perspective || given.fov) camera.half_height = aimed.target_distance * tangent;
  camera.projection = given.projection.value_or(camera.projection);
  if (moves) camera.near_plane = camera.far_plane = std::nullopt;
  if (given.near_plane) camera.near_plane = given.near_plane;
  if (given.far_plane) camera.far_plane = given.far_plane;
  if (camera.projection == Projection::perspective && camera.near_plane <= 0.0) camera.near_plane.reset();
  if (camera.near_plane && camera.far_plane && *camera.near_plane >= *camera.far_plane) {
    throw SettingError(
        fmt::format("near: {} is not less than the camera's far, {}", *camera.near_plane, *camera.far_plane));
  }
  return aimed;
}

CameraSettings settings_for(const AimedCamera& aimed) {
  const auto& [camera, distance] = aimed;
  const bool perspective = camera.projection == Projection::perspective;
  return {.eye = camera.eye,
          .target = camera.eye + camera.forward * distance,
          .up = camera.up,
          .fov = perspective ? camera.fov : 2 * exact::degrees(exact::atan2(camera.half_height, distance)),
          .projection = camera.projection,
          .lens_shift = camera.lens_shift,
          .pixel_aspect = camera.pixel_aspect,
          .near_plane = camera.near_plane,
          .far_plane = camera.far_plane};
}

}  // namespace tessera
