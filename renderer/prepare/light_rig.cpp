#include <algorithm>
#include <iterator>
#include <limits>

#include <tessera/renderer/default_rig.hpp>
#include <tessera/renderer/prepare/baked_studio.hpp>
#include <tessera/renderer/prepare/light_rig.hpp>
#include <tessera/scene/environment/environments.hpp>

namespace tessera {

void LightRig::update_environment(const LightSettings& given, Isa isa) {
  const std::string name = given.environment.value_or(uses_default_rig(given) ? kDefaultEnvironment : "none");
  if (name == environment_name_ && given.environment_image == environment_image_) return;
  environment_.reset();
  environment_name_ = "none";
  environment_image_.reset();
  warnings_.clear();
  if (given.environment_image) {
    environment_.emplace(environment_from(*given.environment_image), isa);
  } else if (name == "studio" && !baked_studio().picture.empty()) {
    environment_.emplace(baked_studio(), isa);
  } else if (name != "none") {
    environment_.emplace(load_environment(name, &warnings_), isa);
  }
  environment_image_ = given.environment_image;
  environment_name_ = name;
}

void LightRig::update_lights(const Settings& settings, const std::vector<Light>& scene_lights) {
  const LightSettings& given = settings.light;
  // Light is summed by type, as flags list it, so that a picture's notes can repeat it to the bit.
  lights_.clear();
  for (const LightType type : {LightType::directional, LightType::point, LightType::spot}) {
    std::ranges::copy_if(given.lights, std::back_inserter(lights_),
                         [&](const Light& light) { return light.type == type; });
  }
  if (uses_default_rig(given)) lights_.push_back(default_key_light());
  if (given.scene_light_intensity > 0) {
    for (const Light& light : scene_lights) {
      float& intensity = lights_.emplace_back(light).intensity;
      intensity = std::min(intensity * given.scene_light_intensity, std::numeric_limits<float>::max());
    }
  }

  if (environment_) {
    maps_ = environment_->maps(given.environment_rotation, given.environment_intensity,
                               settings.terms.environment_method == EnvironmentMethod::reference);
    if (settings.tracing.indirect != Indirect::unshadowed) maps_.chances = environment_->chances();
  }
  const Hemisphere hemisphere = given.hemisphere.value_or(Hemisphere{});
  surroundings_ = {.environment = environment_ ? &maps_ : nullptr,
                   .ambient = given.ambient.value_or(Float3{}),
                   .has_hemisphere = given.hemisphere.has_value(),
                   .sky = hemisphere.sky,
                   .ground = hemisphere.ground};
}

}  // namespace tessera
