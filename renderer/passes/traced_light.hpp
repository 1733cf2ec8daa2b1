#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tessera/renderer/passes/light_baker.hpp>
#include <tessera/renderer/passes/ray_geometry.hpp>
#include <tessera/renderer/prepare/light_rig.hpp>
#include <tessera/renderer/prepare/placed_lights.hpp>
#include <tessera/renderer/tile/progress.hpp>

namespace tessera {

/// Sets the scene up for paths. The tree is kept until something moves.
class TracedLight : TracedScene {
 public:
  /// Null if the light is not traced. Else it is valid until the next call.
  const Tracer* update(const PreparedScene& scene, std::span<const ShadingContext> contexts, const LightRig& rig,
                       const Settings& settings, Progress& progress, Isa isa);

 private:
  void place_lights(const LightRig& rig, const Settings& settings);
  void list_objects(const PreparedScene& scene, std::span<const ShadingContext> contexts, const Settings& settings);
  void list_emitters();

  std::optional<int> revision_;
  RayGeometry geometry_;
  PlacedLights placed_lights_;
  Lighting lighting_{};
  std::vector<std::uint8_t> lamp_shadows_;
  std::vector<ShadingContext> contexts_;
  std::vector<TracedObject> objects_;
  std::vector<std::int32_t> emitters_;
  std::vector<double> emitter_powers_;
  std::vector<float> emitter_sums_;
  LightBaker baker_;
  Progress* progress_ = nullptr;
};

}  // namespace tessera
