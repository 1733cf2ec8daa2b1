#include "viewer/picture/navigation.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <tessera/renderer/default_rig.hpp>

// The C library's sines are safe here: what they give becomes a setting, which a command line spells exactly.

namespace tessera::viewer {
namespace {

/// A camera's axes. The pole is what it orbits about.
struct Bearings {
  glm::dvec3 eye, target, ahead, right, up, pole;
  double distance;
};

Bearings bearings_of(const CameraSettings& camera) {
  const glm::dvec3 eye = camera.eye.value_or(glm::dvec3(0, 0, 1));
  const glm::dvec3 target = camera.target.value_or(glm::dvec3(0));
  const glm::dvec3 given_up = glm::normalize(camera.up.value_or(glm::dvec3(0, 1, 0)));
  const glm::dvec3 ahead = glm::normalize(target - eye);
  const glm::dvec3 right = glm::normalize(glm::cross(ahead, given_up));
  // A camera that is tilted but not rolled orbits about the world's vertical.
  const bool is_level = std::abs(right.y) < 1e-4 && given_up.y > 1e-4;
  return {eye,
          target,
          ahead,
          right,
          glm::cross(right, ahead),
          is_level ? glm::dvec3(0, 1, 0) : given_up,
          glm::length(target - eye)};
}

/// Keeps the digits that matter at this distance, so that the command line stays readable.
glm::dvec3 tidied(const glm::dvec3& point, double distance) {
  const double scale = std::pow(10.0, 5 - std::floor(std::log10(distance)));
  return glm::round(point * scale) / scale + 0.0;
}

void aim(CameraSettings& camera, const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& pole) {
  const double distance = glm::length(target - eye);
  const double least = 1e-9 * std::max(glm::length(target), 1e-9);
  if (!(distance > least && distance < 1e20)) return;
  camera.eye = tidied(eye, distance);
  camera.target = tidied(target, distance);
  camera.up = pole;
}

glm::dvec3 swung(const glm::dvec3& arm, const Bearings& view, glm::dvec2 degrees) {
  constexpr double kHighest = glm::radians(89.0);
  const double height = glm::dot(arm, view.pole);
  const glm::dvec3 flat = arm - view.pole * height;
  const double elevation =
      std::clamp(std::atan2(height, glm::length(flat)) + glm::radians(degrees.y), -kHighest, kHighest);
  const glm::dvec3 out = glm::length(flat) > 1e-9 * std::abs(height) ? glm::normalize(flat) : view.right;
  const double turn = glm::radians(degrees.x);
  const glm::dvec3 turned = out * std::cos(turn) + glm::cross(view.pole, out) * std::sin(turn);
  return (turned * std::cos(elevation) + view.pole * std::sin(elevation)) * glm::length(arm);
}

}  // namespace

bool is_resolved(const CameraSettings& camera) {
  return camera.eye && camera.target && camera.up && camera.fov && camera.camera.empty() &&
         camera.orbit == glm::dvec2(0);
}

void orbit_camera(CameraSettings& camera, glm::dvec2 degrees) {
  const Bearings view = bearings_of(camera);
  aim(camera, view.target + swung(view.eye - view.target, view, degrees), view.target, view.pole);
}

void turn_camera(CameraSettings& camera, glm::dvec2 degrees) {
  const Bearings view = bearings_of(camera);
  aim(camera, view.eye, view.eye + swung(view.target - view.eye, view, degrees), view.pole);
}

void move_camera(CameraSettings& camera, const glm::dvec3& heights) {
  const Bearings view = bearings_of(camera);
  const double height = 2 * view.distance * std::tan(glm::radians(camera.fov.value_or(45) / 2));
  const glm::dvec3 step = (view.right * heights.x + view.up * heights.y + view.ahead * heights.z) * height;
  aim(camera, view.eye + step, view.target + step, view.pole);
}

void zoom_camera(CameraSettings& camera, double factor) {
  const Bearings view = bearings_of(camera);
  aim(camera, view.target + (view.eye - view.target) * factor, view.target, view.pole);
}

void swing_light(LightSettings& lights, const CameraSettings& camera, glm::dvec2 degrees) {
  if (uses_default_rig(lights)) {
    lights.environment = lights.environment.value_or(kDefaultEnvironment);
    lights.lights.insert(lights.lights.begin(), default_key_light());
    lights.default_rig.reset();
  }
  if (lights.lights.empty()) {
    lights.environment_rotation = static_cast<float>(std::remainder(lights.environment_rotation + degrees.x, 360));
    return;
  }
  const Bearings view = bearings_of(camera);
  Light& light = lights.lights.front();
  if (light.type == LightType::directional) {
    light.direction = tidied(-swung(-glm::normalize(light.direction), view, degrees), 1);
  } else if (light.position != view.target) {
    light.position = tidied(view.target + swung(light.position - view.target, view, degrees), view.distance);
    if (light.type == LightType::spot) light.direction = tidied(glm::normalize(view.target - light.position), 1);
  }
}

}  // namespace tessera::viewer
