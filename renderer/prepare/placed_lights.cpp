#include <algorithm>
#include <limits>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/vector.hpp>
#include <tessera/renderer/prepare/placed_lights.hpp>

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

Lighting PlacedLights::place(const Lighting& surroundings, std::span<const Light> lights,
                             std::span<const LightShadows> shadows, float shadow_bias, const View& view) {
  // Rounding must never cull a light that adds something.
  constexpr float kReachMargin = 1.001F;
  Lighting lighting = surroundings;
  lights_.clear();
  reaches_.clear();
  for (std::size_t i = 0; i < lights.size(); ++i) {
    PunctualLight& placed = lights_.emplace_back(place_light(lights[i], view.eye));
    if (!shadows.empty()) {
      placed.shadow_maps = shadows[i].maps;
      placed.shadow_map_count = shadows[i].count;
      placed.shadow_bias = shadow_bias;
    }
    const bool has_range = !placed.directional && lights[i].range > 0;
    reaches_.push_back(with_w(placed.position, has_range ? kReachMargin / placed.inverse_range_squared
                                                         : std::numeric_limits<float>::infinity()));
    lighting.any_range |= has_range;
    lighting.needs_position |= !placed.directional || placed.shadow_map_count > 0;
  }
  reaches_.insert(reaches_.end(), kMaxLanes, {0, 0, 0, -1});
  lighting.lights = lights_.data();
  lighting.light_count = static_cast<int>(lights_.size());
  lighting.reaches = reaches_.data();
  lighting.eye = to_float3(view.eye);
  lighting.clip_from_position = to_rows(view.clip_from_relative());
  return lighting;
}

}  // namespace tessera
