#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tessera/rasterizer/geometry/view.hpp>
#include <tessera/renderer/settings.hpp>
#include <tessera/shading/light/environment.hpp>

namespace tessera {

/// A frame's lights: the settings' or the default rig, and then the scene's own.
class LightRig {
 public:
  /// Prepares the environment if it has changed.
  void update_environment(const LightSettings& given, Isa isa);
  void update_lights(const Settings& settings, const std::vector<Light>& scene_lights);
  /// Fills `lighting` for this view, without shadows.
  void place(const View& view);

  const std::vector<Light>& lights() const { return lights_; }
  /// The kernels' form of each light.
  std::vector<PunctualLight>& placed() { return placed_; }
  Lighting& lighting() { return lighting_; }

 private:
  std::vector<Light> lights_;
  std::vector<PunctualLight> placed_;
  std::vector<Float4> reaches_;
  std::string environment_name_ = "none";
  std::shared_ptr<const FloatImage> environment_image_;
  std::optional<Environment> environment_;
  EnvironmentMaps maps_{};
  Lighting lighting_{};
};

}  // namespace tessera
