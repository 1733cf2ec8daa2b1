// What a fragment is made of, and which way it faces.

#include <algorithm>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// A mix of unit vectors is shorter than they are, and every cosine taken with it would be too small. The back of a
/// surface faces the other way.
vec3 renormalize(vec3 normal, bool front) { return front ? normalize(normal) : -normalize(normal); }

/// A normal map's texel is a direction in the frame of the tangent, the bitangent and the normal.
vec3 apply_normal_map(vec3 texel, vec3 normal, vec4 tangent) {
  const vec3 bitangent = cross(normal, vec3(tangent)) * tangent.w;
  return mat3(vec3(tangent), bitangent, normal) * (texel * 2.0F - 1.0F);
}

Surface surface_at(const Frame& frame, const Object& object, const Fragment& fragment) {
  const Material& material = object.material;
  const Vertex& point = fragment.point;
  const auto channel = [&](Map map) { return material.map(map).channel; };
  Surface surface;
  surface.position = point.position;

  surface.smooth_normal = surface.N = frame.steps.renormalize(point.normal, fragment.front);
  if (material.has(Map::normal) && frame.options.shading == Shading::phong) {
    const vec3 flat(0.5F, 0.5F, 1);
    const vec3 strength(material.normal_scale, material.normal_scale, 1);
    const vec3 texel = mix(flat, vec3(sample(frame, object, Map::normal, fragment)), strength);
    const vec3 tilted = frame.steps.apply_normal_map(texel, point.normal, point.tangent);
    surface.N = frame.steps.renormalize(tilted, fragment.front);
  }

  const vec3 painted = sample(frame, object, Map::base_color, fragment);
  const float opacity = sample(frame, object, Map::alpha, fragment)[channel(Map::alpha)];
  const float metal = sample(frame, object, Map::metallic, fragment)[channel(Map::metallic)];
  const float rough = sample(frame, object, Map::roughness, fragment)[channel(Map::roughness)];
  const float open = sample(frame, object, Map::occlusion, fragment)[channel(Map::occlusion)];
  const vec3 glow = sample(frame, object, Map::emissive, fragment);
  surface.base_color = to_glm(material.base_color) * painted * vec3(point.color);
  surface.alpha = material.alpha * opacity * point.color.a;
  surface.metallic = material.metallic * metal;
  surface.roughness = material.roughness * rough;
  surface.occlusion = glm::mix(1.0F, open, material.occlusion_strength);
  surface.emission = to_glm(material.emissive) * glow;

  const float mirrored = (material.ior - 1) * (material.ior - 1) / ((material.ior + 1) * (material.ior + 1));
  surface.specular = min(mirrored * to_glm(material.specular_color), 1.0F);
  surface.matte = 1 - largest(surface.specular);
  surface.brdf = frame.options.brdf == Brdf::automatic ? Brdf::ggx : frame.options.brdf;

  if (material.workflow == Workflow::classic) {
    // An OBJ's material was made for Blinn-Phong. Its highlight gets the light that its colour leaves over.
    const vec3 highlight = to_glm(material.specular_color);
    const float left_over = std::max(1 - largest(to_glm(material.base_color)), mirrored);
    surface.specular = largest(highlight) > left_over ? highlight * left_over / largest(highlight) : highlight;
    surface.matte = 1;
    surface.metallic = 0;
    surface.roughness = roughness_of_shininess(material.shininess);
    if (frame.options.brdf == Brdf::automatic) surface.brdf = Brdf::blinn_phong;
  }
  if (material.workflow == Workflow::unlit) {
    surface.brdf = Brdf::unlit;
    surface.emission = vec3(0);
  }
  surface.roughness = std::clamp(surface.roughness, 0.045F, 1.0F);  // A perfect mirror's highlight has no width.
  return surface;
}

}  // namespace tessera::textbook
