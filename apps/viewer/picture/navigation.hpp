#pragma once

#include <tessera/renderer/settings.hpp>

namespace tessera::viewer {

/// Whether the camera gives its eye, target, up and fov outright. The moves below need that.
bool is_resolved(const CameraSettings& camera);

/// Swings the eye about the target by degrees: to the right, and up. It stops short of the poles.
void orbit_camera(CameraSettings& camera, glm::dvec2 degrees);
/// Swings the target about the eye.
void turn_camera(CameraSettings& camera, glm::dvec2 degrees);
/// Moves eye and target to the right, up and ahead, in heights of the picture at the target.
void move_camera(CameraSettings& camera, const glm::dvec3& heights);
/// Multiplies the distance to the target.
void zoom_camera(CameraSettings& camera, double factor);

/// Swings the first light about the camera's target, or the environment if there is no light. The default rig is
/// spelled out first, and so keeps its environment.
void swing_light(LightSettings& lights, const CameraSettings& camera, glm::dvec2 degrees);

}  // namespace tessera::viewer
