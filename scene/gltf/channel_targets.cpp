#include <charconv>
#include <optional>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include <tessera/scene/gltf/channel_targets.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera::gltf {
namespace {

using Channels = std::vector<AnimationChannel>;

/// The end of a JSON pointer, and what lies there.
struct PropertyPlace {
  std::string_view place;
  AnimatedProperty property;
};

constexpr PropertyPlace kNodePlaces[] = {{"/translation", AnimatedProperty::translation},
                                         {"/rotation", AnimatedProperty::rotation},
                                         {"/scale", AnimatedProperty::scale},
                                         {"/weights", AnimatedProperty::morph_weights},
                                         {"/extensions/KHR_node_visibility/visible", AnimatedProperty::visibility}};
constexpr PropertyPlace kEmissionPlaces[] = {
    {"/emissiveFactor", AnimatedProperty::emissive_color},
    {"/extensions/KHR_materials_emissive_strength/emissiveStrength", AnimatedProperty::emissive_strength}};
constexpr PropertyPlace kMapPlaces[] = {{"/extensions/KHR_texture_transform/offset", AnimatedProperty::map_offset},
                                        {"/extensions/KHR_texture_transform/rotation", AnimatedProperty::map_rotation},
                                        {"/extensions/KHR_texture_transform/scale", AnimatedProperty::map_scale}};
constexpr PropertyPlace kLightPlaces[] = {{"/color", AnimatedProperty::light_color},
                                          {"/intensity", AnimatedProperty::light_intensity},
                                          {"/range", AnimatedProperty::light_range},
                                          {"/spot/innerConeAngle", AnimatedProperty::light_inner_angle},
                                          {"/spot/outerConeAngle", AnimatedProperty::light_outer_angle}};
constexpr PropertyPlace kCameraPlaces[] = {{"/perspective/yfov", AnimatedProperty::camera_fov},
                                           {"/perspective/aspectRatio", AnimatedProperty::camera_aspect},
                                           {"/perspective/znear", AnimatedProperty::camera_near},
                                           {"/perspective/zfar", AnimatedProperty::camera_far},
                                           {"/orthographic/xmag", AnimatedProperty::camera_half_width},
                                           {"/orthographic/ymag", AnimatedProperty::camera_half_height},
                                           {"/orthographic/znear", AnimatedProperty::camera_near},
                                           {"/orthographic/zfar", AnimatedProperty::camera_far}};

std::optional<AnimatedProperty> property_at(std::span<const PropertyPlace> places, std::string_view place) {
  for (const PropertyPlace& known : places) {
    if (known.place == place) return known.property;
  }
  return std::nullopt;
}

/// If `pointer` starts with an entry of `list`, takes that off and returns the entry's number.
std::optional<int> take_entry(std::string_view& pointer, std::string_view list) {
  if (!pointer.starts_with(list) || !pointer.substr(list.size()).starts_with('/')) return std::nullopt;
  int number = 0;
  const auto [end, error] = std::from_chars(pointer.data() + list.size() + 1, pointer.data() + pointer.size(), number);
  if (error != std::errc() || number < 0) return std::nullopt;
  pointer.remove_prefix(end - pointer.data());
  return number;
}

/// Nothing for a place that is unknown.
std::optional<Channels> node_channels(int node, std::string_view place) {
  AnimationChannel channel{.node = node};
  if (const auto property = property_at(kNodePlaces, place)) {
    channel.property = *property;
  } else if (const auto morph_target = take_entry(place, "/weights"); morph_target && place.empty()) {
    channel.property = AnimatedProperty::morph_weight;
    channel.part = *morph_target;
  } else {
    return std::nullopt;
  }
  return node < 0 ? Channels() : Channels{channel};
}

/// For a light or a camera.
std::optional<Channels> carried_channels(const std::map<int, int>& numbers, int in_file,
                                         std::optional<AnimatedProperty> property) {
  if (!property) return std::nullopt;
  if (!numbers.contains(in_file)) return Channels();
  return Channels{{.property = *property, .target = numbers.at(in_file)}};
}

std::optional<Channels> material_channels(const Json& json, int number, Workflow workflow, std::string_view place) {
  Channels channels;
  const auto add = [&](AnimatedProperty property, int part, std::span<const double> rest) {
    channels.push_back({.property = property, .target = number, .part = part, .rest = {rest.begin(), rest.end()}});
  };
  if (const auto property = property_at(kEmissionPlaces, place)) {
    add(*property, 0, read_emission(json));
    return channels;
  }
  for (int row = 0; row < std::ssize(material_table()); ++row) {
    const MaterialField& field = material_table()[row];
    if (place.empty() || place != place_in(workflow, field.gltf)) continue;
    add(field.color == &Material::base_color ? AnimatedProperty::base_color : AnimatedProperty::material_field, row,
        {});
    return channels;
  }
  for (const MapInfo& info : kMapTable) {
    const std::string_view texture = place_in(workflow, info.gltf);
    if (texture.empty() || !place.starts_with(texture)) continue;
    if (const auto property = property_at(kMapPlaces, place.substr(texture.size()))) {
      add(*property, static_cast<int>(info.map),
          read_uv_placement(value_at(json, texture).extension("KHR_texture_transform")));
    }
  }
  if (channels.empty()) return std::nullopt;
  return channels;
}

std::optional<Channels> follow_pointer(const Json& root, const Json& pointer, const Numbering& numbering,
                                       const Materials& materials) {
  std::string_view place = pointer.text();
  const auto entry_of = [&](std::string_view list) {
    const std::optional<int> number = take_entry(place, list);
    if (number && !value_at(root, list).at(*number)) pointer.fail(fmt::format("there is no {}/{}", list, *number));
    return number;
  };
  if (const auto node = entry_of("/nodes")) return node_channels(numbering.nodes[*node], place);
  if (const auto camera = entry_of("/cameras"))
    return carried_channels(numbering.cameras, *camera, property_at(kCameraPlaces, place));
  if (const auto light = entry_of("/extensions/KHR_lights_punctual/lights")) {
    return carried_channels(numbering.lights, *light, property_at(kLightPlaces, place));
  }
  const auto number = entry_of("/materials");
  if (!number) return std::nullopt;
  const Material* material = materials.find_used(*number);
  if (material == nullptr) return Channels();
  return material_channels(root["materials"].at(*number), *number, material->workflow, place);
}

}  // namespace

std::vector<AnimationChannel> find_targets(const Document& document, const Json& target, const Numbering& numbering,
                                           const Materials& materials) {
  const Json pointer = target.extension("KHR_animation_pointer")["pointer"];
  const Json node = target["node"];
  // What a program keeps under `extras` is its own affair.
  if (pointer ? pointer.text().find("/extras/") != std::string::npos : !node) return {};
  const Json path = pointer ? pointer : target["path"];
  const std::optional<Channels> channels =
      pointer ? follow_pointer(document.root(), pointer, numbering, materials)
              : node_channels(numbering.nodes[node.index_into(document.root()["nodes"])], "/" + path.text());
  if (!channels) path.fail(fmt::format("\"{}\" is nothing that Tessera animates", path.text()));
  return *channels;
}

}  // namespace tessera::gltf
