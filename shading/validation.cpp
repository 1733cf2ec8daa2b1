#include <cmath>
#include <initializer_list>
#include <string_view>

#include <fmt/core.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/shading/validation.hpp>

namespace tessera {
namespace {

struct Numbers {
  const char* name;
  std::initializer_list<double> values;
};

void require_finite(std::string_view kind, const std::string& owner, std::initializer_list<Numbers> members) {
  for (const auto& [name, values] : members) {
    for (const double value : values) {
      if (!std::isfinite(value))
        throw DataError(fmt::format("{} '{}': {} is not finite", kind, printable(owner), name));
    }
  }
}

void validate_map(const Material& material, const TextureMap& map) {
  validate_texture(*map.image);
  if (map.channel < 0 || map.channel > 3 || map.uv_set < 0) {
    throw DataError(fmt::format("material '{}': a map reads channel {} with UV set {}", printable(material.name),
                                map.channel, map.uv_set));
  }
  const auto& [u, v] = map.transform;
  require_finite("material", material.name, {{"a map's transform", {u[0], u[1], u[2], v[0], v[1], v[2]}}});
}

}  // namespace

void validate_texture(const TextureImage& image) {
  const auto shape = [&] {
    return fmt::format("a texture of {}x{} with {} channels", image.width, image.height, image.channels);
  };
  if (image.width < 1 || image.height < 1 || image.channels < 1 || image.channels > 4) {
    throw DataError(shape() + " is impossible: it needs at least one texel, of 1 to 4 channels");
  }
  if (image.width > kMaxTextureSide || image.height > kMaxTextureSide) {
    throw LimitError(fmt::format("{} is past the limit of {} a side", shape(), kMaxTextureSide));
  }
  const std::size_t wanted = static_cast<std::size_t>(image.width) * image.height * image.channels;
  const std::size_t given = image.samples16.empty() ? image.samples8.size() : image.samples16.size();
  if (given != wanted) throw DataError(fmt::format("{} needs {} samples, but has {}", shape(), wanted, given));
}

void validate_material(const Material& material) {
  const Material& m = material;
  require_finite("material", m.name,
                 {{"base_color", {m.base_color.x, m.base_color.y, m.base_color.z}},
                  {"alpha or its cutoff", {m.alpha, m.alpha_cutoff}},
                  {"metallic", {m.metallic}},
                  {"roughness", {m.roughness}},
                  {"glossiness or shininess", {m.glossiness, m.shininess}},
                  {"ior", {m.ior}},
                  {"specular or its colour", {m.specular, m.specular_color.x, m.specular_color.y, m.specular_color.z}},
                  {"anisotropy or its rotation", {m.anisotropy, m.anisotropy_rotation}},
                  {"emissive", {m.emissive.x, m.emissive.y, m.emissive.z}},
                  {"a map's scale or strength", {m.normal_scale, m.occlusion_strength, m.height_scale}},
                  {"the clearcoat", {m.clearcoat, m.clearcoat_roughness, m.clearcoat_normal_scale}},
                  {"the sheen", {m.sheen_color.x, m.sheen_color.y, m.sheen_color.z, m.sheen_roughness}},
                  {"transmission or thickness", {m.transmission, m.thickness}},
                  {"the attenuation",
                   {m.attenuation_distance, m.attenuation_color.x, m.attenuation_color.y, m.attenuation_color.z}}});
  for (const TextureMap& map : m.maps) {
    if (map.image) validate_map(m, map);
  }
}

void validate_light(const Light& light) {
  require_finite("light", light.name,
                 {{"position", {light.position.x, light.position.y, light.position.z}},
                  {"direction", {light.direction.x, light.direction.y, light.direction.z}},
                  {"color", {light.color.x, light.color.y, light.color.z}},
                  {"intensity", {light.intensity}},
                  {"range", {light.range}},
                  {"the cone", {light.inner_angle, light.outer_angle}}});
}

}  // namespace tessera
