#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/shading/light/environment.hpp>

namespace tessera {

/// A frame's lights: the settings' or the default rig, and then the scene's own.
class LightRig {
 public:
  /// Prepares the environment if it has changed.
  void update_environment(const LightSettings& given, Isa isa);
  void update_lights(const Settings& settings, const std::vector<Light>& scene_lights);

  const std::vector<Light>& lights() const { return lights_; }
  /// The light that does not depend on the view: the environment, ambient light and the hemisphere.
  const Lighting& surroundings() const { return surroundings_; }
  /// About the environment's files.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::vector<Light> lights_;
  std::string environment_name_ = "none";
  std::shared_ptr<const FloatImage> environment_image_;
  std::optional<Environment> environment_;
  std::vector<std::string> warnings_;
  EnvironmentMaps maps_{};
  Lighting surroundings_{};
};

}  // namespace tessera
