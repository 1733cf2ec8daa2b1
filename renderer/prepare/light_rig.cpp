#include <algorithm>
#include <iterator>
#include <limits>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/renderer/default_rig.hpp>
#include <tessera/renderer/prepare/light_rig.hpp>
#include <tessera/scene/environment/environments.hpp>

namespace tessera {
namespace {

/// Even right beside a light, its irradiance stays finite. Infinity times zero would depend on what is skipped.
constexpr float kMostIntensity = 1e18F;

PunctualLight place_light(const Light& light, const glm::dvec3& eye) {
  PunctualLight placed = {
      .directional = light.type == LightType::directional,
      .position = to_float3(light.position - eye),
      .to_light = to_float3(-unit_or(light.direction, {0, 0, -1})),
      .intensity = each(light.color * light.intensity, [](float x) { return min(x, kMostIntensity); }),
      .cone_offset = 1};
  if (light.range > 0) placed.inverse_range_squared = 1 / max(square(light.range), kTiny);
  if (light.type == LightType::spot) {
    const double outer = exact::cos(exact::radians(light.outer_angle));
    const double scale = 1 / std::max(exact::cos(exact::radians(light.inner_angle)) - outer, 1e-3);
    placed.cone_scale = static_cast<float>(scale);
    placed.cone_offset = static_cast<float>(-outer * scale);
  }
  return placed;
}

}  // namespace

void LightRig::update_environment(const LightSettings& given, Isa isa) {
  const std::string name = given.environment.value_or(uses_default_rig(given) ? kDefaultEnvironment : "none");
  if (name == environment_name_ && given.environment_image == environment_image_) return;
  environment_.reset();
  environment_name_ = "none";
  environment_image_.reset();
  if (given.environment_image) {
    environment_.emplace(environment_from(*given.environment_image), isa);
  } else if (name != "none") {
    environment_.emplace(load_environment(name), isa);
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
  lights_.insert(lights_.end(), scene_lights.begin(), scene_lights.end());

  if (environment_) {
    maps_ = environment_->maps(given.environment_rotation, given.environment_intensity,
                               settings.terms.environment_method == EnvironmentMethod::reference);
  }
  const Hemisphere hemisphere = given.hemisphere.value_or(Hemisphere{});
  lighting_ = {.environment = environment_ ? &maps_ : nullptr,
               .ambient = given.ambient.value_or(Float3{}),
               .has_hemisphere = given.hemisphere.has_value(),
               .sky = hemisphere.sky,
               .ground = hemisphere.ground};
}

void LightRig::place(const View& view) {
  // Rounding must never cull a light that adds something.
  constexpr float kReachMargin = 1.001F;
  placed_.clear();
  reaches_.clear();
  for (const Light& light : lights_) {
    const PunctualLight& placed = placed_.emplace_back(place_light(light, view.eye));
    const bool has_range = !placed.directional && light.range > 0;
    reaches_.push_back(with_w(placed.position, has_range ? kReachMargin / placed.inverse_range_squared
                                                         : std::numeric_limits<float>::infinity()));
    lighting_.any_range |= has_range;
    lighting_.needs_position |= !placed.directional;
  }
  reaches_.insert(reaches_.end(), kMaxLanes, {0, 0, 0, -1});
  lighting_.lights = placed_.data();
  lighting_.light_count = static_cast<int>(placed_.size());
  lighting_.reaches = reaches_.data();
  lighting_.eye = to_float3(view.eye);
  lighting_.clip_from_position = to_rows(view.clip_from_relative());
}

}  // namespace tessera
