// How much light a surface sends to the eye: for each light, the BRDF times the irradiance times N.L.

#include <algorithm>
#include <cmath>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// A white matte surface under a light of irradiance 1. Slanting light is spread more thinly, by N.L, and the pi keeps
/// the surface from sending out more than it gets.
float lambert(vec3 N, vec3 L) { return std::max(dot(N, L), 0.0F) / kPi; }

/// A highlight that is brightest where N would mirror L into V (Blinn 1977). As it narrows, it brightens.
float blinn_phong(vec3 N, vec3 L, vec3 V, float shininess) {
  const vec3 H = normalize(L + V);
  return (shininess + 2) / (8 * kPi) * std::pow(std::max(dot(N, H), 0.0F), shininess);
}

/// D: a rough surface is many tiny mirrors, and this is the density of those that face H (Walter et al. 2007).
float ggx_distribution(float NoH, float roughness) {
  const float alpha = roughness * roughness;
  const float spread = (1 - NoH) * (1 + NoH) + alpha * alpha * NoH * NoH;
  return alpha * alpha / (kPi * spread * spread);
}

/// G: the share of those mirrors that others hide from neither the light nor the eye (Heitz 2014).
float smith_masking(float NoL, float NoV, float roughness) {
  const float alpha = roughness * roughness;
  const auto hidden = [&](float cosine) {
    const float tangent_squared = (1 - cosine * cosine) / (cosine * cosine);
    return (std::sqrt(1 + alpha * alpha * tangent_squared) - 1) / 2;
  };
  return 1 / (1 + hidden(NoL) + hidden(NoV));
}

/// F: the share of light that each mirror reflects. It is f0 head on, and all of it at a grazing angle (Schlick 1994).
vec3 schlick_fresnel(vec3 f0, float VoH) { return f0 + (1.0F - f0) * std::pow(1 - VoH, 5.0F); }

/// The specular BRDF of all the mirrors together (Cook and Torrance 1982).
vec3 cook_torrance(float D, float G, vec3 F, float NoL, float NoV) { return D * G * F / (4 * NoL * NoV); }

namespace {

vec3 to_eye(const Camera& camera, vec3 position) {
  return normalize(camera.projection == Projection::perspective ? vec3(camera.eye) - position : -vec3(camera.forward));
}

/// The share of a lamp's light that gets to a point: the inverse-square law, its range, and a spot light's cone.
float attenuation(const Light& light, vec3 position) {
  if (light.type == LightType::directional) return 1;
  const vec3 way = position - vec3(light.position);
  float share = 1 / dot(way, way);
  if (light.range > 0) share *= std::max(1 - std::pow(length(way) / light.range, 4.0F), 0.0F);
  if (light.type == LightType::point) return share;

  const float cosine = dot(normalize(way), normalize(vec3(light.direction)));
  const float outer = std::cos(glm::radians(light.outer_angle));
  const float inner = std::cos(glm::radians(light.inner_angle));
  const float inside = std::clamp((cosine - outer) / std::max(inner - outer, 0.001F), 0.0F, 1.0F);
  return share * inside * inside;
}

/// What the eye gets from a light of irradiance 1.
Reflection reflect_light(const Steps& steps, const Surface& surface, vec3 L, vec3 V) {
  const vec3 N = surface.N;
  const vec3 diffuse(steps.lambert(N, L));
  const float NoL = std::min(dot(N, L), 1.0F);
  if (surface.brdf == Brdf::lambert || NoL <= 0) return {diffuse, vec3(0)};

  if (surface.brdf == Brdf::blinn_phong) {
    const float shininess = 2 / std::pow(surface.roughness, 4.0F) - 2;
    return {diffuse * surface.matte, surface.specular * steps.blinn_phong(N, L, V, shininess) * NoL};
  }

  const vec3 H = normalize(L + V);
  const float NoV = std::clamp(dot(N, V), 0.0001F, 1.0F);
  const vec3 f0 = mix(surface.specular, surface.base_color, surface.metallic);
  const float D = steps.ggx_distribution(std::clamp(dot(N, H), 0.0F, 1.0F), surface.roughness);
  const float G = steps.smith_masking(NoL, NoV, surface.roughness);
  const vec3 F = steps.schlick_fresnel(f0, std::clamp(dot(V, H), 0.0F, 1.0F));
  // What is not mirrored enters the surface. It scatters back out, unless a metal absorbs it.
  return {diffuse * (1.0F - F) * (1 - surface.metallic), steps.cook_torrance(D, G, F, NoL, NoV) * NoL};
}

}  // namespace

Reflection light_surface(const Frame& frame, const Surface& surface) {
  if (surface.brdf == Brdf::unlit) return {vec3(1), vec3(0)};
  const vec3 V = to_eye(frame.world.camera, surface.position);
  Reflection sum = {frame.world.ambient * surface.occlusion, vec3(0)};
  for (std::size_t i = 0; i < frame.world.lights.size(); ++i) {
    const Light& light = frame.world.lights[i];
    const bool is_sun = light.type == LightType::directional;
    const vec3 L = normalize(is_sun ? -vec3(light.direction) : vec3(light.position) - surface.position);
    vec3 irradiance = to_glm(light.color) * light.intensity * attenuation(light, surface.position);
    if (frame.shadow_maps[i]) irradiance *= light_visibility(frame.steps, *frame.shadow_maps[i], surface, L);

    const Reflection reflection = reflect_light(frame.steps, surface, L, V);
    sum.diffuse += reflection.diffuse * irradiance;
    sum.specular += reflection.specular * irradiance;
  }
  return sum;
}

/// Phong shading lights every pixel. Gouraud shading lights only the corners, and flat shading only the centre.
void light_corners(const Frame& frame, const Object& object, Triangle& triangle) {
  auto& [a, b, c] = triangle;
  if (length(cross(b.position - a.position, c.position - a.position)) == 0) return;
  Vertex centre = mix_corners(vec3(1.0F / 3), triangle);
  centre.normal = frame.steps.face_normal(a.position, b.position, c.position);
  const bool front = dot(centre.normal, to_eye(frame.world.camera, centre.position)) > 0;

  if (frame.options.shading == Shading::flat) {
    a.light = b.light = c.light = light_surface(frame, surface_at(frame, object, {centre, front}));
  } else {
    for (Vertex& corner : triangle) corner.light = light_surface(frame, surface_at(frame, object, {corner, front}));
  }
}

}  // namespace tessera::textbook
