#pragma once

#include <tessera/renderer/prepare/prepared_scene.hpp>

namespace tessera {

/// A camera, and how far ahead of it lies the point that it looks at and orbits.
struct AimedCamera {
  Camera camera;
  double target_distance = 1;
};

/// The settings' camera; what they leave open comes from the scene's, or frames the whole scene.
AimedCamera choose_camera(const Settings& settings, const PreparedScene& scene);

/// The settings that leave nothing of this camera open.
CameraSettings settings_for(const AimedCamera& aimed);

}  // namespace tessera
