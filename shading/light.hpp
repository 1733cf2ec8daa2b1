#pragma once

#include <cstdint>
#include <string>

#include <glm/vec3.hpp>

#include <tessera/core/vector_types.hpp>

namespace tessera {

enum class LightType : std::uint8_t { directional, point, spot };

/// A punctual light, as in KHR_lights_punctual. It is in world space, unless a scene's node carries it.
struct Light {
  std::string name;
  LightType type = LightType::directional;
  glm::dvec3 position{0, 0, 0};
  glm::dvec3 direction{0, 0, -1};  ///< The way the light travels.
  Float3 color{1, 1, 1};
  /// The irradiance of a surface that faces the light; for a point or spot light, from one unit away.
  float intensity = 1;
  float range = 0;  ///< The light fades to nothing here. 0 means never.
  /// From a spot light's axis, in degrees: where it starts to fade, and where it ends.
  float inner_angle = 0;
  float outer_angle = 45;
  bool casts_shadow = true;

  bool operator==(const Light&) const = default;
};

}  // namespace tessera
