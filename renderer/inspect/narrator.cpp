#include <algorithm>
#include <span>
#include <string_view>

#include <tessera/renderer/inspect/narrator.hpp>
#include <tessera/shading/material_table.hpp>
#include <tessera/shading/srgb.hpp>

namespace tessera {
namespace {

constexpr std::pair<std::string_view, const char*> kStoredNames[] = {{"texel-upper-left", "texel-upper-left-srgb"},
                                                                     {"texel-upper-right", "texel-upper-right-srgb"},
                                                                     {"texel-lower-left", "texel-lower-left-srgb"},
                                                                     {"texel-lower-right", "texel-lower-right-srgb"}};

Map map_of(int channel) {
  int map = kMapCount - 1;
  while (first_channel(static_cast<Map>(map)) > channel) --map;
  return static_cast<Map>(map);
}

int bit_of(Map map) { return 1 << static_cast<int>(map); }

int maps_in(const TextureGroup& group) {
  int maps = 0;
  for (const TexelPlane& plane : std::span(group.planes, group.plane_count)) {
    for (const int channel : std::span(plane.channels, plane.channel_count)) maps |= bit_of(map_of(channel));
  }
  return maps;
}

/// The kernels name a plane, or the group that starts with it, by its first channel.
std::pair<const TextureGroup*, const TexelPlane*> find_plane(const MaterialConstants& material, int channel) {
  for (const TextureGroup& group : std::span(material.groups, material.group_count)) {
    for (const TexelPlane& plane : std::span(group.planes, group.plane_count)) {
      if (plane.channels[0] == channel) return {&group, &plane};
    }
  }
  return {};
}

}  // namespace

void Narrator::stage(const char* name, int subject) {
  if (plane_ != nullptr) tell_texels();
  const std::string_view stage = name;
  if (stage == "interpolate") begin_fragment(subject);
  if (stage == "texels") {
    plane_ = find_plane(*material_, subject).second;
  } else {
    listener_.stage(name, stage == "texture" ? maps_in(*find_plane(*material_, subject).first) : subject);
  }
}

void Narrator::note(const char* name, const double* numbers, int count) {
  if (plane_ == nullptr) return listener_.note(name, numbers, count);
  std::copy_n(numbers, count, texel_notes_.emplace_back(Note{name, count, {}}).numbers);
}

void Narrator::begin_fragment(int triangle) {
  const BinnedTriangle& binned = tile_.triangles[triangle];
  const Draw& draw = driver_.draw_list().draws()[binned.draw];
  const DrawConstants& constants = driver_.draw_list().constants()[binned.draw];
  material_ = &constants.context->material;
  listener_.stage("fragment", triangle);
  if (driver_.vertex_lights().empty() || driver_.vertex_lights()[binned.draw].records == nullptr) return;

  // The tile's own batch is in use.
  if (!batch_) batch_ = std::make_unique<Batch>();
  const bool back = ((binned.corners & kClockwise) != 0) != draw.mirrored;
  VertexLighting::retell(draw, constants, binned.triangle, back, driver_.view(), driver_.settings().shading, *batch_,
                         *this);
}

void Narrator::tell_texels() {
  for (int first = 0; first < plane_->channel_count;) {
    const Map map = map_of(plane_->channels[first]);
    const int channels = map_info(map).channels;
    listener_.stage("texels", bit_of(map));
    for (const Note& note : texel_notes_) {
      const bool is_texel = note.count == 4;
      listener_.note(note.name, is_texel ? note.numbers + first : note.numbers, is_texel ? channels : note.count);
      if (map_info(map).content == MapContent::color &&
          driver_.settings().display.lighting_space == ColorSpace::linear) {
        tell_stored_bytes(note, map);
      }
    }
    first += channels;
  }
  plane_ = nullptr;
  texel_notes_.clear();
}

/// Texels are decoded at load, with enough bits that encoding one again gives back the file's bytes.
void Narrator::tell_stored_bytes(const Note& texel, Map map) {
  for (const auto& [decoded_name, stored_name] : kStoredNames) {
    if (decoded_name != texel.name) continue;
    const bool is_weighted = map == Map::base_color && material_->color_is_weighted;
    const double weight = is_weighted ? (texel.numbers[3] + kLeastColorWeight) / (1 + kLeastColorWeight) : 1;
    double bytes[3];
    for (int c = 0; c < 3; ++c) {
      bytes[c] = floor(255 * encode_srgb(saturate(static_cast<float>(texel.numbers[c] / weight))) + 0.5F);
    }
    listener_.note(stored_name, bytes, 3);
  }
}

}  // namespace tessera
