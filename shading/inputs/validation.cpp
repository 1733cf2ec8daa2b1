#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <string_view>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/text.hpp>
#include <tessera/shading/inputs/validation.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera {
namespace {

constexpr double kAny = std::numeric_limits<double>::max();

struct Numbers {
  std::string_view name;
  std::initializer_list<double> values;
  double least = 0, most = kAny;
};

std::string titled(std::string_view kind, const std::string& name) {
  return name.empty() ? fmt::format("a {}", kind) : fmt::format("{} '{}'", kind, printable(name));
}

void require_in_range(std::string_view kind, const std::string& owner, std::initializer_list<Numbers> members) {
  for (const auto& [name, values, least, most] : members) {
    for (const double value : values) {
      if (value >= least && value <= most) continue;
      const std::string fault = !std::isfinite(value) ? "not finite"
                                : value < least       ? fmt::format("{:g}, below {}", value, least)
                                                      : fmt::format("{:g}, above {}", value, most);
      std::string member(name);
      std::ranges::replace(member, '-', '_');
      throw DataError(fmt::format("{}: {} is {}", titled(kind, owner), member, fault));
    }
  }
}

void validate_map(const Material& material, const TextureMap& map) {
  validate_texture(*map.image);
  if (map.channel < 0 || map.channel > 3 || map.uv_set < 0) {
    throw DataError(fmt::format("{}: a map reads channel {} with UV set {}", titled("material", material.name),
                                map.channel, map.uv_set));
  }
  const auto& [u, v] = map.transform;
  require_in_range("material", material.name, {{"a map's transform", {u[0], u[1], u[2], v[0], v[1], v[2]}, -kAny}});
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
  for (const MaterialField& field : material_table()) {
    // An unlit colour is light, and no reflectance.
    const bool is_light = field.color == &Material::base_color && material.workflow == Workflow::unlit;
    const Float3 value = field.get(material);
    require_in_range("material", material.name,
                     {{field.name, {value.x, value.y, value.z}, field.limits.min, is_light ? kAny : field.limits.max}});
  }
  for (const TextureMap& map : material.maps) {
    if (map.image) validate_map(material, map);
  }
}

void validate_light(const Light& light) {
  require_in_range("light", light.name,
                   {{"position", {light.position.x, light.position.y, light.position.z}, -kAny},
                    {"direction", {light.direction.x, light.direction.y, light.direction.z}, -kAny},
                    {"color", {light.color.x, light.color.y, light.color.z}},
                    {"intensity", {light.intensity}},
                    {"range", {light.range}},
                    {"outer_angle", {light.outer_angle}, 0, 90},
                    {"inner_angle", {light.inner_angle}, 0, light.outer_angle}});
  if (light.type != LightType::point && light.direction == glm::dvec3(0)) {
    throw DataError(titled("light", light.name) + ": 0,0,0 is not a direction");
  }
}

}  // namespace tessera
