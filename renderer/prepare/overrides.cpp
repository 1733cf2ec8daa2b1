#include <algorithm>
#include <array>
#include <utility>

#include <tessera/core/image_files.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/renderer/prepare/overrides.hpp>
#include <tessera/renderer/settings/loose_maps.hpp>
#include <tessera/shading/inputs/validation.hpp>
#include <tessera/shading/metals.hpp>

namespace tessera {
namespace {

bool gives_map(const MaterialOverrides& overrides, Map map) {
  return image_in_memory(overrides, map) ||
         !(overrides.*std::ranges::find(kLooseMaps, map, &LooseMap::map)->path).empty();
}

/// A setting from the metallic-roughness model moves a material over to it, looking as much as it can as before.
void make_metallic_roughness(Material& material) {
  if (material.workflow == Workflow::classic) {
    material.roughness = roughness_of_shininess(material.shininess);
  } else if (material.workflow == Workflow::specular_glossiness) {
    material.roughness = 1 - material.glossiness;
  } else {
    return;
  }
  material.workflow = Workflow::metallic_roughness;
  material.metallic = 0;
  material.specular_color = {1, 1, 1};
  material.map(Map::specular_color) = material.map(Map::glossiness) = {};
}

/// Gives a mesh UVs by projecting each triangle along the axis that it faces most. The texture spans the mesh once.
Mesh box_unwrapped(const Mesh& mesh) {
  validate_mesh(mesh);
  Box box;
  for (const Float3& position : mesh.positions) box.add(to_double(position));
  const glm::dvec3 size = box.high - box.low;
  const double per_unit = 1 / std::max({size.x, size.y, size.z, 1e-300});

  Mesh result;
  result.uv_sets.resize(1);
  std::vector<std::array<std::int32_t, 6>> copies(mesh.positions.size(), {-1, -1, -1, -1, -1, -1});
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto corner = [&](int k) {
      return (to_double(mesh.positions[mesh.indices[first + k]]) - box.centre()) * per_unit;
    };
    const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const glm::dvec3 facing = glm::abs(normal);
    const int axis = facing.x > std::max(facing.y, facing.z) ? 0 : (facing.y > facing.z ? 1 : 2);
    const double sign = normal[axis] < 0 ? -1 : 1;
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t source = mesh.indices[first + k];
      std::int32_t& copy = copies[source][2 * axis + (sign < 0 ? 1 : 0)];
      if (copy < 0) {
        copy = static_cast<std::int32_t>(result.positions.size());
        const glm::dvec3 p = corner(k);
        const std::array<glm::dvec2, 3> views = {{{-sign * p.z, -p.y}, {p.x, sign * p.z}, {sign * p.x, -p.y}}};
        result.uv_sets[0].push_back({static_cast<float>(views[axis].x + 0.5), static_cast<float>(views[axis].y + 0.5)});
        result.positions.push_back(mesh.positions[source]);
        if (!mesh.normals.empty()) result.normals.push_back(mesh.normals[source]);
        if (!mesh.colors.empty()) result.colors.push_back(mesh.colors[source]);
      }
      result.indices.push_back(copy);
    }
  }
  return result;
}

}  // namespace

void put_numbers(Material& material, MaterialOverrides overrides) {
  for (const Metal& metal : kMetals) {
    if (metal.name != overrides.metal) continue;
    overrides.base_color = overrides.base_color.value_or(metal.f0);
    overrides.metallic = overrides.metallic.value_or(1);
  }
  if (overrides.metallic || overrides.roughness || overrides.ior || overrides.anisotropy ||
      gives_map(overrides, Map::roughness) || gives_map(overrides, Map::metallic)) {
    make_metallic_roughness(material);
  }
  const auto put = [&](auto& number, const auto& value, Map map) {
    if (!value) return;
    number = *value;
    material.map(map) = {};
  };
  put(material.base_color, overrides.base_color, Map::base_color);
  put(material.metallic, overrides.metallic, Map::metallic);
  put(material.roughness, overrides.roughness, Map::roughness);
  put(material.anisotropy, overrides.anisotropy, Map::anisotropy);
  put(material.specular_color, overrides.specular_color, Map::specular_color);
  material.shininess = overrides.shininess.value_or(material.shininess);
  material.ior = overrides.ior.value_or(material.ior);
  material.height_scale = overrides.height_scale.value_or(material.height_scale);

  // A loose map stands alone, unless a number comes with it.
  if (gives_map(overrides, Map::base_color) && !overrides.base_color) material.base_color = {1, 1, 1};
  if (gives_map(overrides, Map::metallic) && !overrides.metallic) material.metallic = 1;
  if (gives_map(overrides, Map::roughness) && !overrides.roughness) material.roughness = 1;
  if (gives_map(overrides, Map::normal)) material.normal_scale = 1;
  if (gives_map(overrides, Map::occlusion)) material.occlusion_strength = 1;
}

void Overrider::put_maps(Material& material, const MaterialOverrides& overrides) {
  for (const LooseMap& loose : kLooseMaps) {
    if (!gives_map(overrides, loose.map)) continue;
    std::shared_ptr<const TextureImage> image = image_in_memory(overrides, loose.map);
    if (!image) image = read_once(overrides.*loose.path);
    validate_texture(*image);
    material.map(loose.map) = {.image = image, .uv_set = loose.map == Map::lightmap ? 1 : 0};
  }
}

std::shared_ptr<const TextureImage> Overrider::read_once(const std::string& path) {
  std::shared_ptr<const TextureImage>& image = images_[path];
  if (!image) image = std::make_shared<const TextureImage>(read_texture(path));
  return image;
}

std::vector<std::string> Overrider::warnings() const {
  std::vector<std::string> all;
  for (const auto& [path, image] : images_) {
    if (image) all.insert(all.end(), image->warnings.begin(), image->warnings.end());
  }
  return all;
}

Material Overrider::apply(Material material, const MaterialOverrides& overrides) {
  put_numbers(material, overrides);
  put_maps(material, overrides);
  return material;
}

Scene Overrider::apply(Scene scene, const MaterialOverrides& overrides) {
  std::erase_if(images_, [&](const auto& known) {
    return std::ranges::none_of(kLooseMaps,
                                [&](const LooseMap& loose) { return overrides.*loose.path == known.first; });
  });
  for (Material& material : scene.materials) material = apply(std::move(material), overrides);
  if (std::ranges::none_of(kLooseMaps, [&](const LooseMap& loose) { return gives_map(overrides, loose.map); }))
    return scene;

  for (Primitive& primitive : scene.primitives) {
    const Mesh& mesh = *primitive.mesh;
    const bool has_uvs = !mesh.uv_sets.empty() && !mesh.uv_sets[0].empty();
    if (has_uvs || primitive.deformation || mesh.topology != Topology::triangles) continue;
    std::shared_ptr<const Mesh>& unwrapped = unwrapped_[primitive.mesh];
    if (!unwrapped) unwrapped = std::make_shared<const Mesh>(box_unwrapped(mesh));
    primitive.mesh = unwrapped;
  }
  return scene;
}

}  // namespace tessera
