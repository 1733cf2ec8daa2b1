#pragma once

#include <span>
#include <vector>

#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/shading/inputs/context.hpp>
#include <tessera/shading/light.hpp>

namespace tessera {

/// One light's shadow maps, in the order in which a lookup tries them.
struct LightShadows {
  const ShadowMap* maps = nullptr;
  int count = 0;
};

/// Lights in the kernels' form, with the eye as their origin.
class PlacedLights {
 public:
  /// `surroundings` with the lights added, valid until the next call. `shadows` is empty, or has an entry per light.
  Lighting place(const Lighting& surroundings, std::span<const Light> lights, std::span<const LightShadows> shadows,
                 float shadow_bias, const View& view);

 private:
  std::vector<PunctualLight> lights_;
  std::vector<Float4> reaches_;
};

}  // namespace tessera
