#include <algorithm>
#include <array>

#include <tessera/core/exact_double.hpp>
#include <tessera/scene/posing/gltf_values.hpp>

namespace tessera {
namespace {

float clamped(double value, FieldRange range = {}) {
  return static_cast<float>(std::clamp(value, range.min, range.max));
}

/// Within the range for which the exact sine and cosine hold.
double bounded_angle(double radians) { return std::clamp(radians, -1e6, 1e6); }

}  // namespace

void set_gltf_field(Material& material, const MaterialField& field, std::span<const double> value) {
  const FieldRange range = field.gltf_range;
  if (field.color != nullptr) {
    material.*field.color = {clamped(value[0], range), clamped(value[1], range), clamped(value[2], range)};
  } else if (field.number == &Material::anisotropy_rotation) {
    material.anisotropy_rotation = static_cast<float>(exact::degrees(bounded_angle(value[0])));
  } else if (field.number == &Material::ior && value[0] == 0) {
    material.ior = 0;  // It stands for an infinite index, which reflects everything.
  } else {
    material.*field.number = clamped(value[0], range);
  }
}

void set_gltf_base_color(Material& material, std::span<const double> rgba) {
  material.base_color = {clamped(rgba[0]), clamped(rgba[1]), clamped(rgba[2])};
  material.alpha = clamped(rgba[3]);
}

void set_gltf_emission(Material& material, std::span<const double> parts) {
  const std::array emission{parts[0] * parts[3], parts[1] * parts[3], parts[2] * parts[3]};
  set_gltf_field(material, find_material_field("emissive"), emission);
}

UvTransform gltf_uv_transform(std::span<const double> parts) {
  const double cosine = exact::cos(bounded_angle(parts[2]));
  const double sine = exact::sin(bounded_angle(parts[2]));
  const double scale_u = parts[3];
  const double scale_v = parts[4];
  return {{static_cast<float>(cosine * scale_u), static_cast<float>(sine * scale_v), static_cast<float>(parts[0])},
          {static_cast<float>(-sine * scale_u), static_cast<float>(cosine * scale_v), static_cast<float>(parts[1])}};
}

}  // namespace tessera
