#include <utility>

#include <tessera/scene/posing/properties.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera {

std::size_t expected_width(const AnimationChannel& channel) {
  using enum AnimatedProperty;
  switch (channel.property) {
    case morph_weights: return 0;
    case map_offset:
    case map_scale: return 2;
    case translation:
    case scale:
    case emissive_color:
    case light_color: return 3;
    case rotation:
    case base_color: return 4;
    case material_field: return material_table()[channel.part].color != nullptr ? 3 : 1;
    default: return 1;
  }
}

bool has_valid_parts(const AnimationChannel& channel) {
  using enum AnimatedProperty;
  if (channel.part < 0) return false;
  switch (channel.property) {
    case material_field: return std::cmp_less(channel.part, material_table().size());
    case emissive_color:
    case emissive_strength: return channel.rest.size() == 4;
    case map_offset:
    case map_rotation:
    case map_scale: return channel.part < kMapCount && channel.rest.size() == 5;
    default: return true;
  }
}

}  // namespace tessera
