#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/gltf/materials.hpp>
#include <tessera/scene/gltf/uri.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera::gltf {
namespace {

constexpr int kAlpha = 3;
constexpr std::string_view kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";

/// Exporters overshoot the ranges that glTF allows, and other viewers draw such files.
float clamped(double value, FieldRange range = {}) {
  return static_cast<float>(std::clamp(value, range.min, range.max));
}

Float3 color(const Json& json, const Float3& fallback, FieldRange range = {}, double scale = 1) {
  const auto [r, g, b] = json.numbers<3>({fallback.x, fallback.y, fallback.z});
  return {clamped(r * scale, range), clamped(g * scale, range), clamped(b * scale, range)};
}

/// What a JSON pointer names, if it leads through objects only.
Json value_at(Json json, std::string_view pointer) {
  while (!pointer.empty()) {
    const std::size_t end = std::min(pointer.find('/', 1), pointer.size());
    json = json[pointer.substr(1, end - 1)];
    pointer.remove_prefix(end);
  }
  return json;
}

Workflow read_workflow(const Json& json) {
  if (json.extension("KHR_materials_unlit")) return Workflow::unlit;
  return json.extension(kSpecularGlossiness) ? Workflow::specular_glossiness : Workflow::metallic_roughness;
}

/// Whether a material of this workflow heeds a place of the table, apart from its base colour.
bool heeds(Workflow workflow, std::string_view pointer) {
  constexpr std::string_view kMetallicOnly[] = {"/pbrMetallicRoughness/", "/extensions/KHR_materials_anisotropy/",
                                                "/extensions/KHR_materials_ior/",
                                                "/extensions/KHR_materials_specular/"};
  if (workflow == Workflow::unlit) return pointer == "/alphaCutoff";
  if (workflow == Workflow::metallic_roughness) return !pointer.empty();
  return !pointer.empty() &&
         std::ranges::none_of(kMetallicOnly, [&](std::string_view part) { return pointer.starts_with(part); });
}

Wrap read_wrap(const Json& json) {
  switch (json.integer(10497)) {
    case 10497: return Wrap::repeat;
    case 33071: return Wrap::clamp;
    case 33648: return Wrap::mirror;
    default: json.fail("is not a wrap mode");
  }
}

Sampler read_sampler(const Json& json) {
  // OpenGL's codes, in which the lowest bit means linear.
  constexpr std::uint64_t kNearest = 9728;
  constexpr std::uint64_t kLinear = 9729;
  constexpr std::uint64_t kNearestMipmapNearest = 9984;
  constexpr std::uint64_t kNearestMipmapLinear = 9986;
  constexpr std::uint64_t kLinearMipmapLinear = 9987;
  const auto filter = [](const Json& code, std::uint64_t fallback) {
    const std::uint64_t value = code.integer(fallback);
    if (value != kNearest && value != kLinear && (value < kNearestMipmapNearest || value > kLinearMipmapLinear)) {
      code.fail("is not a filter");
    }
    return value;
  };
  const std::uint64_t minify = filter(json["minFilter"], kLinearMipmapLinear);
  Sampler sampler{read_wrap(json["wrapS"]), read_wrap(json["wrapT"]), filter(json["magFilter"], kLinear) % 2 == 1,
                  minify % 2 == 1};
  if (minify < kNearestMipmapLinear)
    sampler.mip = minify < kNearestMipmapNearest ? MipFilter::none : MipFilter::nearest;
  return sampler;
}

/// Within the range for which the exact sine and cosine hold.
double read_angle(const Json& json) { return std::clamp(json.number(0), -1e6, 1e6); }

/// The rotation is counter-clockwise as seen on the image, where v points down.
UvTransform read_uv_transform(const Json& json) {
  const auto [offset_u, offset_v] = json["offset"].numbers<2>({0, 0});
  const auto [scale_u, scale_v] = json["scale"].numbers<2>({1, 1});
  const double angle = read_angle(json["rotation"]);
  const double cosine = exact::cos(angle);
  const double sine = exact::sin(angle);
  return {{static_cast<float>(cosine * scale_u), static_cast<float>(sine * scale_v), static_cast<float>(offset_u)},
          {static_cast<float>(-sine * scale_u), static_cast<float>(cosine * scale_v), static_cast<float>(offset_v)}};
}

/// An absent value leaves the field as it is.
void read_field(const Json& json, const MaterialField& field, Material& material) {
  const Json value = value_at(json, field.gltf);
  if (field.color == &Material::emissive) {
    const double strength = json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    material.emissive = color(value, material.emissive, field.gltf_range, strength);
  } else if (field.number == &Material::anisotropy_rotation) {
    material.anisotropy_rotation = static_cast<float>(exact::degrees(read_angle(value)));
  } else if (field.number == &Material::ior && value.number(1) == 0) {
    material.ior = 0;  // It stands for an infinite index, which reflects everything.
  } else if (field.color != nullptr) {
    material.*field.color = color(value, material.*field.color, field.gltf_range);
  } else {
    material.*field.number = clamped(value.number(material.*field.number), field.gltf_range);
  }
}

}  // namespace

bool is_in_material_table(std::string_view extension) {
  const std::string place = fmt::format("/extensions/{}/", extension);
  return std::ranges::any_of(material_table(),
                             [&](const MaterialField& field) { return field.gltf.starts_with(place); });
}

Materials::Materials(Document& document) : document_(document) {
  const Json list = document.root()["materials"];
  document.reserve(list.size(), sizeof(Material), list);
  for (const Json& json : list.items()) materials_.push_back({.name = json["name"].text()});
  // The last is the default material.
  used_.resize(list.size() + 1);
}

int Materials::use(const Json& index) {
  const Json list = document_.root()["materials"];
  const int number = index ? index.index_into(list) : static_cast<int>(list.size());
  if (!used_[number]) {
    used_[number] = true;
    if (!index) materials_.emplace_back();
    materials_[number] = read_material(list.at(number));
  }
  return number;
}

std::vector<Material> Materials::finish() {
  for (Material& material : materials_) {
    if (material.has(Map::alpha) && material.map(Map::alpha).image->sample_of(kAlpha) < 0)
      material.map(Map::alpha) = {};
  }
  return std::move(materials_);
}

Material Materials::read_material(const Json& json) {
  Material material{.name = json["name"].text(), .double_sided = json["doubleSided"].flag()};
  material.alpha_mode = static_cast<AlphaMode>(json["alphaMode"].choice({"OPAQUE", "MASK", "BLEND"}));
  material.workflow = read_workflow(json);
  if (material.workflow == Workflow::specular_glossiness) {
    const Json glossy = json.extension(kSpecularGlossiness);
    read_base_color(glossy["diffuseFactor"], glossy["diffuseTexture"], material);
    material.specular_color = color(glossy["specularFactor"], material.specular_color);
    material.map(Map::specular_color) = read_map(glossy["specularGlossinessTexture"]);
  } else {
    const Json pbr = json["pbrMetallicRoughness"];
    read_base_color(pbr["baseColorFactor"], pbr["baseColorTexture"], material);
  }
  // All of glTF's other defaults are Material's.
  if (material.workflow == Workflow::metallic_roughness) material.metallic = material.roughness = 1;

  const auto is_left = [&](std::optional<Map> map, std::string_view pointer) {
    return map != Map::base_color && map != Map::alpha && heeds(material.workflow, pointer);
  };
  for (const MaterialField& field : material_table()) {
    if (is_left(field.map, field.gltf)) read_field(json, field, material);
  }
  for (const MapInfo& info : kMapTable) {
    if (is_left(info.map, info.gltf)) material.map(info.map) = read_map(value_at(json, info.gltf), info.gltf_channel);
  }
  return material;
}

void Materials::read_base_color(const Json& factor, const Json& texture, Material& material) {
  const auto [r, g, b, a] = factor.numbers<4>({1, 1, 1, 1});
  material.base_color = {clamped(r), clamped(g), clamped(b)};
  material.alpha = clamped(a);
  material.map(Map::base_color) = read_map(texture);
  if (material.alpha_mode != AlphaMode::opaque) material.map(Map::alpha) = read_map(texture, kAlpha);
}

TextureMap Materials::read_map(const Json& info, int channel) {
  if (!info) return {};
  const Json texture = document_.follow(info["index"], "textures");
  if (!texture["source"]) {
    document_.warn(fmt::format("{} has no PNG or JPEG source, and is left out", texture.path()));
    return {};
  }
  TextureMap map{image(texture["source"]), channel};
  if (!map.image) return {};

  const Json transform = info.extension("KHR_texture_transform");
  const std::uint64_t uv_set = transform["texCoord"].integer(info["texCoord"].integer(0));
  map.uv_set = static_cast<int>(std::min<std::uint64_t>(uv_set, std::numeric_limits<int>::max()));
  if (transform) map.transform = read_uv_transform(transform);
  if (const Json sampler = texture["sampler"]) map.sampler = read_sampler(document_.follow(sampler, "samplers"));
  return map;
}

std::shared_ptr<const TextureImage> Materials::image(const Json& index) {
  const Json json = document_.follow(index, "images");
  const auto [entry, is_new] = images_.try_emplace(index.integer());
  if (!is_new) return entry->second;

  const Json uri = json["uri"];
  Bytes file;
  ByteSpan view;
  if (!uri) {
    view = document_.view(json["bufferView"]);
  } else if (const auto same = images_by_uri_.find(uri.text()); same != images_by_uri_.end()) {
    return entry->second = same->second;
  } else {
    try {
      file = document_.read_uri(uri);
    } catch (const FileError& error) {
      document_.warn(fmt::format("{}; the texture is left out", error.what()));
      return nullptr;
    }
  }

  std::string name = !uri || is_data_uri(uri.text()) ? json.path() : fmt::format("{} ({})", json.path(), uri.text());
  document_.reserve(file.size() + decoded_texture_size(uri ? file : view, name), 1, json);
  const auto decoded = std::make_shared<TextureImage>();
  document_.defer([decoded, view, file = std::move(file), name = std::move(name)] {
    *decoded = decode_texture(file.empty() ? view : file, name);
  });
  if (uri) images_by_uri_[uri.text()] = decoded;
  return entry->second = decoded;
}

}  // namespace tessera::gltf
