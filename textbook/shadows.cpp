// A point is in shadow if the sun sees something else in front of it (Williams 1978).

#include <algorithm>
#include <cmath>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// A texel holds one depth for a whole patch of a surface. Without the bias, half of that patch would shadow itself.
bool is_lit(float depth, float stored, float bias) { return depth - bias <= stored; }

namespace {

/// The pipeline once more, with no colour.
void draw_depths(const Frame& frame, const Model& model, ShadowMap& map) {
  const Steps& steps = frame.steps;
  const Material& material = model.object->material;
  const ivec2 size(map.depths.width);
  for (const Triangle& whole : model.triangles) {
    const auto triangle = project_and_cull(steps, to_clip_space(whole, map.view_projection), size, Faces::both);
    if (!triangle) continue;

    for (const ivec2 texel : bounding_box(*triangle, size)) {
      const vec2 centre = vec2(texel) + 0.5F;
      const vec3 edges = edge_values(steps, *triangle, centre);
      if (!covers(steps, *triangle, edges)) continue;

      const vec3 weights = steps.barycentrics(edges[0], edges[1], edges[2]);
      if (material.alpha_mode == AlphaMode::mask) {
        const Surface surface = surface_at(frame, *model.object, make_fragment(steps, *triangle, weights, centre));
        if (surface.alpha < material.alpha_cutoff) continue;
      }
      float& nearest = map.depths.at(texel.x, texel.y);
      nearest = std::min(nearest, dot(weights, triangle->depths));
    }
  }
}

}  // namespace

/// Draws the world from the sun, and keeps only the depths. Other lights get no map.
std::optional<ShadowMap> draw_shadow_map(const Frame& frame, const Light& light, const std::vector<Model>& models) {
  const int size = frame.options.shadow_size;
  if (size == 0 || light.type != LightType::directional || !light.casts_shadow) return std::nullopt;

  const auto casts = [](const Model& model) {
    return model.object->casts_shadow && model.object->material.alpha_mode != AlphaMode::blend &&
           !model.triangles.empty();
  };
  if (std::ranges::none_of(models, casts)) return std::nullopt;
  Box bounds;
  for (const Model& model : models) {
    if (!casts(model)) continue;
    bounds.add(model.bounds.low);
    bounds.add(model.bounds.high);
  }

  // A sun's rays are parallel, so it sees a box: here, a cube around all that casts a shadow. Nothing needs clipping.
  const float radius = bounds.radius() * 1.05F;
  const vec3 direction = normalize(vec3(light.direction));
  const vec3 up = std::abs(direction.y) < 0.99F ? vec3(0, 1, 0) : vec3(0, 0, 1);
  const mat4 view = frame.steps.view_matrix(bounds.centre() - direction * radius, bounds.centre(), up);
  const mat4 view_projection = orthographic_matrix(vec2(radius), 0, 2 * radius) * view;

  ShadowMap map = {view_projection, 2 * radius / static_cast<float>(size), {size, size, 1.0F}};
  for (const Model& model : models) {
    if (casts(model)) draw_depths(frame, model, map);
  }
  return map;
}

/// The share of the light that arrives. Testing 3x3 texels softens the shadow's edge (Reeves et al. 1987).
float light_visibility(const Steps& steps, const ShadowMap& map, const Surface& surface, vec3 L) {
  if (dot(surface.smooth_normal, L) <= 0) return 0;
  // The more a surface slants, the nearer to the sun its neighbouring texels are. So the test moves off it.
  const float slant = length(cross(surface.smooth_normal, L));
  const vec3 lifted = surface.position + surface.smooth_normal * (2.2F * slant * map.texel_size);
  const auto size = static_cast<float>(map.depths.width);
  const vec3 at = steps.to_screen(map.view_projection * vec4(lifted, 1), vec2(size));
  const bool is_on_map = at.x >= 1 && at.y >= 1 && at.x < size - 1 && at.y < size - 1;
  if (!is_on_map) return 1;

  const float depth = std::min(at.z, 1.0F);
  const float bias = 1 / size;  // The map is as deep as it is wide, so this is one texel.
  float lit = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (steps.is_lit(depth, map.depths.at(static_cast<int>(at.x) + dx, static_cast<int>(at.y) + dy), bias)) ++lit;
    }
  }
  return lit / 9;
}

}  // namespace tessera::textbook
