#include <algorithm>
#include <utility>

#include <tessera/scene/gltf/materials.hpp>
#include <tessera/scene/posing/gltf_values.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera::gltf {
namespace {

Workflow read_workflow(const Json& json) {
  if (json.extension("KHR_materials_unlit")) return Workflow::unlit;
  return json.extension("KHR_materials_pbrSpecularGlossiness") ? Workflow::specular_glossiness
                                                               : Workflow::metallic_roughness;
}

/// An absent value leaves the field as it is.
void read_field(const Json& json, MaterialField field, Material& material) {
  const std::string_view place = place_in(material.workflow, field.gltf);
  // Alpha comes with the base colour.
  if (place.empty() || field.number == &Material::alpha) return;
  const Json value = value_at(json, place);
  if (!value) return;
  if (material.workflow == Workflow::specular_glossiness && field.color == &Material::specular_color) {
    field.gltf_range = {0, 1};  // Here it is a reflectance, and no tint.
  }
  if (field.color == &Material::base_color) {
    set_gltf_base_color(material, value.numbers<4>({}));
  } else if (field.color == &Material::emissive) {
    set_gltf_emission(material, read_emission(json));
  } else if (field.color != nullptr) {
    set_gltf_field(material, field, value.numbers<3>({}));
  } else {
    set_gltf_field(material, field, std::array{value.number()});
  }
}

void drop_empty_maps(Material& material) {
  for (TextureMap& map : material.maps) {
    if (map.image && map.image->width == 0) map = {};
  }
  const TextureMap& alpha = material.map(Map::alpha);
  if (alpha.image && alpha.image->sample_of(alpha.channel) < 0) material.map(Map::alpha) = {};
}

}  // namespace

Json value_at(Json json, std::string_view pointer) {
  while (!pointer.empty()) {
    const std::size_t end = std::min(pointer.find('/', 1), pointer.size());
    json = json[pointer.substr(1, end - 1)];
    pointer.remove_prefix(end);
  }
  return json;
}

std::string_view place_in(Workflow workflow, std::string_view pointer) {
  constexpr std::pair<std::string_view, std::string_view> kGlossyPlaces[] = {
      {"/pbrMetallicRoughness/baseColorFactor", "/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor"},
      {"/pbrMetallicRoughness/baseColorTexture", "/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture"},
      {"/extensions/KHR_materials_specular/specularColorFactor",
       "/extensions/KHR_materials_pbrSpecularGlossiness/specularFactor"},
      {"/extensions/KHR_materials_specular/specularColorTexture",
       "/extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture"},
      {"/pbrMetallicRoughness/", ""},
      {"/extensions/KHR_materials_anisotropy/", ""},
      {"/extensions/KHR_materials_ior/", ""},
      {"/extensions/KHR_materials_specular/", ""}};
  if (workflow == Workflow::unlit) {
    return pointer == "/alphaCutoff" || pointer.starts_with("/pbrMetallicRoughness/baseColor") ? pointer : "";
  }
  for (const auto& [usual, glossy] : kGlossyPlaces) {
    if (workflow == Workflow::specular_glossiness && pointer.starts_with(usual)) return glossy;
  }
  return pointer;
}

std::array<double, 4> read_emission(const Json& material) {
  const auto [r, g, b] = material["emissiveFactor"].numbers<3>({0, 0, 0});
  return {r, g, b, material.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1)};
}

Materials::Materials(Document& document) : document_(document), textures_(document) {
  const Json list = document.root()["materials"];
  document.reserve(list.size(), sizeof(Material), list);
  for (const Json& json : list.items()) materials_.push_back({.name = document.repairs().name_of(json)});
  // The last is the default material.
  used_.resize(list.size() + 1);
}

int Materials::use(const Json& index) {
  const Json list = document_.root()["materials"];
  auto number = static_cast<int>(list.size());
  if (index) document_.repairs().attempt([&] { number = index.index_into(list); }, "the default material is used");
  if (!used_[number]) {
    used_[number] = true;
    if (number == std::ssize(materials_)) materials_.emplace_back();
    materials_[number] = read_material(list.at(number));
  }
  return number;
}

std::vector<Material> Materials::finish() {
  const Json list = document_.root()["materials"];
  for (std::size_t number = 0; number < materials_.size(); ++number) {
    Material& material = materials_[number];
    drop_empty_maps(material);
    // Most of an emissive map is black, so a material that lost its own would glow all over.
    if (list.at(number)["emissiveTexture"] && !material.has(Map::emissive)) material.emissive = {0, 0, 0};
  }
  return std::move(materials_);
}

Material Materials::read_material(const Json& json) {
  Repairs& repairs = document_.repairs();
  Material material{.name = repairs.name_of(json)};
  repairs.attempt([&] { material.double_sided = json["doubleSided"].flag(); });
  repairs.attempt([&] {
    material.alpha_mode = static_cast<AlphaMode>(json["alphaMode"].choice({"OPAQUE", "MASK", "BLEND"}));
  });
  repairs.attempt([&] { material.workflow = read_workflow(json); });
  // All of glTF's other defaults are Material's.
  if (material.workflow == Workflow::metallic_roughness) material.metallic = material.roughness = 1;

  for (const MaterialField& field : material_table()) repairs.attempt([&] { read_field(json, field, material); });
  for (const MapInfo& info : kMapTable) {
    const std::string_view place = place_in(material.workflow, info.gltf);
    if (place.empty() || (info.map == Map::alpha && material.alpha_mode == AlphaMode::opaque)) continue;
    repairs.attempt([&] { material.map(info.map) = textures_.read_map(value_at(json, place), info.gltf_channel); });
  }
  // KHR_materials_volume: doubleSided has no effect on the boundary of a volume.
  if (material.transmission > 0 && material.thickness > 0) material.double_sided = false;
  return material;
}

}  // namespace tessera::gltf
