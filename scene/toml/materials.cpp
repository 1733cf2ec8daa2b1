#include <array>
#include <vector>

#include <tessera/core/image_files.hpp>
#include <tessera/scene/loading/neutral_material.hpp>
#include <tessera/scene/loading/selection.hpp>
#include <tessera/scene/toml/materials.hpp>
#include <tessera/shading/metals.hpp>

namespace tessera::scene_file {
namespace {

constexpr double kLarge = 1e9;

struct NumberKey {
  std::string_view name;
  float Material::*field;
  double min;
  double max;
};

constexpr std::array<NumberKey, 15> kNumberKeys = {{
    {"metallic", &Material::metallic, 0, 1},
    {"roughness", &Material::roughness, 0, 1},
    {"ior", &Material::ior, 1, 10},
    {"anisotropy", &Material::anisotropy, 0, 1},
    {"shininess", &Material::shininess, 0, 100000},
    {"alpha", &Material::alpha, 0, 1},
    {"alpha-cutoff", &Material::alpha_cutoff, 0, 1},
    {"normal-strength", &Material::normal_scale, -100, 100},
    {"height-scale", &Material::height_scale, 0, 1},
    {"clearcoat", &Material::clearcoat, 0, 1},
    {"clearcoat-roughness", &Material::clearcoat_roughness, 0, 1},
    {"sheen-roughness", &Material::sheen_roughness, 0, 1},
    {"transmission", &Material::transmission, 0, 1},
    {"thickness", &Material::thickness, 0, kLarge},
    {"attenuation-distance", &Material::attenuation_distance, 0, kLarge},
}};

struct ColorKey {
  std::string_view name;
  Float3 Material::*field;
  double max;
};

constexpr std::array<ColorKey, 5> kColorKeys = {{
    {"base-color", &Material::base_color, 1},
    {"specular-color", &Material::specular_color, 1},
    {"emissive", &Material::emissive, kLarge},
    {"sheen-color", &Material::sheen_color, 1},
    {"attenuation-color", &Material::attenuation_color, 1},
}};

struct MapKey {
  std::string_view name;
  Map map;
};

constexpr std::array<MapKey, 9> kMapKeys = {{
    {"base-color-map", Map::base_color},
    {"roughness-map", Map::roughness},
    {"metallic-map", Map::metallic},
    {"normal-map", Map::normal},
    {"height-map", Map::height},
    {"occlusion-map", Map::occlusion},
    {"emissive-map", Map::emissive},
    {"alpha-map", Map::alpha},
    {"lightmap", Map::lightmap},
}};

template <class Keys>
std::vector<std::string_view> names_of(const Keys& keys, std::vector<std::string_view> names = {}) {
  for (const auto& key : keys) names.push_back(key.name);
  return names;
}

void read_maps(const Section& section, const AssetFiles& files, ImageCache& images, Material& material) {
  const std::vector<double> repeats = section.numbers("uv-scale", 2, -kLarge, kLarge).value_or(std::vector{1.0, 1.0});
  for (const MapKey& key : kMapKeys) {
    const std::optional<std::string> name = section.text(key.name);
    if (!name) continue;
    TextureMap& map = material.map(key.map);
    map.image = on_behalf_of(section.require(key.name), [&] {
      const std::filesystem::path path = files.find(*name);
      if (!images.contains(path)) images[path] = std::make_shared<const TextureImage>(read_texture(path));
      return images[path];
    });
    if (key.map == Map::lightmap) continue;
    map.transform = {{static_cast<float>(repeats[0]), 0, 0}, {0, static_cast<float>(repeats[1]), 0}};
  }
  // A map stands alone, unless the table gives a number to multiply it by.
  if (material.has(Map::base_color)) material.base_color = {1, 1, 1};
  if (material.has(Map::emissive)) material.emissive = {1, 1, 1};
  if (material.has(Map::roughness)) material.roughness = 1;
  if (material.has(Map::metallic)) material.metallic = 1;
}

void read_numbers(const Section& section, Material& material) {
  if (const std::optional<std::size_t> metal = section.choice("metal", names_of(kMetals))) {
    material.base_color = kMetals.at(*metal).f0;
    material.metallic = 1;
  }
  for (const NumberKey& key : kNumberKeys) {
    if (const auto value = section.number(key.name, key.min, key.max)) material.*key.field = static_cast<float>(*value);
  }
  for (const ColorKey& key : kColorKeys) {
    if (const std::optional<glm::dvec3> value = section.triple(key.name, 0, key.max)) {
      const glm::vec3 color(*value);
      material.*key.field = {color.x, color.y, color.z};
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
  const std::vector<std::string_view> others = {"metal", "alpha-mode", "double-sided", "unlit", "uv-scale"};
  const Section section(table, "a material", names_of(kMapKeys, names_of(kColorKeys, names_of(kNumberKeys, others))));
  Material material = neutral_material();
  material.name = name;
  read_maps(section, files, images, material);
  read_numbers(section, material);
  material.alpha_mode = read_alpha_mode(section, material);
  if (section.toggle("unlit").value_or(false)) material.workflow = Workflow::unlit;
  return {material, section.toggle("double-sided")};
}

void edit_material(const toml::node& table, std::vector<Material>& materials) {
  const Section section(table, "[[edit]]", names_of(kColorKeys, names_of(kNumberKeys, {"material", "metal"})));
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
