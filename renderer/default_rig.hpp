#pragma once

#include <tessera/renderer/settings.hpp>

// What lights a scene whose settings name no light. Naming these two gives the same picture.
namespace tessera {

inline constexpr const char* kDefaultEnvironment = "studio";

/// From the upper left front, where the studio has its main soft box.
inline Light default_key_light() {
  return {.name = "key", .direction = {0.5, -0.7, -0.5}, .color = {1, 0.97F, 0.92F}, .intensity = 2};
}

/// Unless `default_rig` decides, true until the settings give an environment or any kind of light. A scene's own lights
/// do not count.
inline bool uses_default_rig(const LightSettings& lights) {
  return lights.default_rig.value_or(!lights.environment && !lights.environment_image && lights.lights.empty() &&
                                     !lights.ambient && !lights.hemisphere);
}

}  // namespace tessera
