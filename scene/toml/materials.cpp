#include <string>
#include <vector>

#include <tessera/core/image_files.hpp>
#include <tessera/scene/loading/neutral_material.hpp>
#include <tessera/scene/loading/selection.hpp>
#include <tessera/scene/toml/materials.hpp>
#include <tessera/shading/material_table.hpp>
#include <tessera/shading/metals.hpp>

namespace tessera::scene_file {
namespace {

constexpr double kLarge = 1e9;

std::string map_key(Map map) { return map == Map::lightmap ? "lightmap" : fmt::format("{}-map", map_info(map).name); }

template <class Rows>
std::vector<std::string_view> names_of(const Rows& rows, std::vector<std::string_view> names = {}) {
  for (const auto& row : rows) names.push_back(row.name);
  return names;
}

void read_maps(const Section& section, const AssetFiles& files, ImageCache& images, Material& material) {
  const std::vector<double> repeats = section.numbers("uv-scale", 2, -kLarge, kLarge).value_or(std::vector{1.0, 1.0});
  for (const MapInfo& info : kMapTable) {
    const std::string key = map_key(info.map);
    const std::optional<std::string> name = section.text(key);
    if (!name) continue;
    TextureMap& map = material.map(info.map);
    map.image = on_behalf_of(section.require(key), [&] {
      const std::filesystem::path path = files.find(*name);
      if (!images.contains(path)) images[path] = std::make_shared<const TextureImage>(read_texture(path));
      return images[path];
    });
    if (info.map == Map::lightmap) continue;
    map.transform = {{static_cast<float>(repeats[0]), 0, 0}, {0, static_cast<float>(repeats[1]), 0}};
  }
  // A map stands alone, unless the table gives a number to multiply it by. Only heights have no scale of their own.
  for (const MaterialField& field : material_table()) {
    if (field.map && field.map != Map::height && material.has(*field.map)) field.set(material, {1, 1, 1});
  }
}

void read_numbers(const Section& section, Material& material) {
  if (const std::optional<std::size_t> metal = section.choice("metal", names_of(kMetals))) {
    material.base_color = kMetals.at(*metal).f0;
    material.metallic = 1;
  }
  for (const MaterialField& field : material_table()) {
    const auto [min, max] = field.range;
    if (field.number != nullptr) {
      if (const auto value = section.number(field.name, min, max)) material.*field.number = static_cast<float>(*value);
    } else if (const std::optional<glm::dvec3> value = section.color(field.name, min, max)) {
      const glm::vec3 color(*value);
      material.*field.color = {color.x, color.y, color.z};
    }
  }
}

AlphaMode read_alpha_mode(const Section& section, const Material& material) {
  if (const auto mode = section.choice("alpha-mode", {"opaque", "mask", "blend"})) return static_cast<AlphaMode>(*mode);
  if (section.find("alpha-cutoff") != nullptr) return AlphaMode::mask;
  return material.alpha < 1 || material.has(Map::alpha) ? AlphaMode::blend : AlphaMode::opaque;
}

}  // namespace

MaterialChoice read_material(const toml::node& table, const std::string& name, const AssetFiles& files,
                             ImageCache& images) {
  std::vector<std::string> map_keys;
  for (const MapInfo& info : kMapTable) map_keys.push_back(map_key(info.map));
  std::vector<std::string_view> keys =
      names_of(material_table(), {"metal", "alpha-mode", "double-sided", "unlit", "uv-scale"});
  keys.insert(keys.end(), map_keys.begin(), map_keys.end());
  const Section section(table, "a material", keys);
  Material material = neutral_material();
  material.name = name;
  read_maps(section, files, images, material);
  read_numbers(section, material);
  material.alpha_mode = read_alpha_mode(section, material);
  if (section.toggle("unlit").value_or(false)) material.workflow = Workflow::unlit;
  return {material, section.toggle("double-sided")};
}

void edit_material(const toml::node& table, std::vector<Material>& materials) {
  const Section section(table, "[[edit]]", names_of(material_table(), {"material", "metal"}));
  const toml::node& which = section.require("material");
  if (!which.is_string() && !which.is_integer()) fail(which, "material must be a name or a number");
  std::vector<std::string> names;
  names.reserve(materials.size());
  for (const Material& material : materials) names.push_back(material.name);
  const std::int64_t number = which.value_or(std::int64_t{-1});
  if (which.is_integer() && number >= 0 && number < std::ssize(materials))
    return read_numbers(section, materials[number]);
  try {
    const std::string wanted = which.is_string() ? which.as_string()->get() : std::to_string(number);
    read_numbers(section, materials[select_by_name_or_number(names, wanted, "material")]);
  } catch (const SettingError& error) {
    fail(which, error.what());
  }
}

}  // namespace tessera::scene_file
