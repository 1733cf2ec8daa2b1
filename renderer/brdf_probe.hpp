#pragma once

#include <memory>

#include <glm/vec3.hpp>

#include <tessera/renderer/settings.hpp>
#include <tessera/shading/material.hpp>

namespace tessera {

/// Reflected light, by the lobe that sent it.
struct Lobes {
  Float3 diffuse{};
  Float3 specular{};
};

/// A BRDF at one pair of directions.
struct BrdfSample {
  /// The radiance towards V under a light of irradiance 1: the BRDF times N.L.
  Lobes radiance;
  // These are 0 in a BRDF that has no such term.
  float distribution = 0;
  float masking = 0;
  Float3 fresnel{};
};

/// Runs the renderer's own shader on one point, without a scene. The normal is +Z and the tangent +X. L and V are unit
/// vectors that point away from the surface.
class BrdfProbe {
 public:
  /// The settings' overrides apply to the material. Maps, a surface function and the settings' lights play no part.
  BrdfProbe(const Material& material, const Settings& settings);
  ~BrdfProbe();
  BrdfProbe(BrdfProbe&& other) noexcept;
  BrdfProbe& operator=(BrdfProbe&& other) noexcept;

  /// Quicker than making another probe, since it keeps the albedo tables.
  void set(const Material& material, const Settings& settings);

  BrdfSample evaluate(const glm::dvec3& L, const glm::dvec3& V);

  /// Energy out over energy in, for light from L above the surface. Above 1, the BRDF creates light.
  Lobes energy(const glm::dvec3& L);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The direction in the XZ plane at this many degrees from the normal. The mirror direction of `a` is `-a`.
glm::dvec3 direction_at(double degrees);

/// What the display shows for a radiance, from 0 to 1: exposed, tone-mapped and sRGB-encoded as the options say.
Float3 displayed_color(const Float3& radiance, const DisplayOptions& options);

}  // namespace tessera
