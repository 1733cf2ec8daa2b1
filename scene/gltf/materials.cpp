#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/gltf/materials.hpp>
#include <tessera/scene/gltf/uri.hpp>

namespace tessera::gltf {
namespace {

constexpr double kUnbounded = std::numeric_limits<float>::max();
enum Channel : std::uint8_t { kRed, kGreen, kBlue, kAlpha };

/// Exporters overshoot the ranges that glTF allows, and other viewers draw such files.
float clamped(double value, double most = 1) { return static_cast<float>(std::clamp(value, 0.0, most)); }

float factor(const Json& json, double fallback, double most = 1) { return clamped(json.number(fallback), most); }

Float3 color(const Json& json, double fallback, double most = 1, double scale = 1) {
  const auto [r, g, b] = json.numbers<3>({fallback, fallback, fallback});
  return {clamped(r * scale, most), clamped(g * scale, most), clamped(b * scale, most)};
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

}  // namespace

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
  material.alpha_cutoff = factor(json["alphaCutoff"], 0.5, kUnbounded);
  if (json.extension("KHR_materials_unlit")) {
    const Json pbr = json["pbrMetallicRoughness"];
    material.workflow = Workflow::unlit;
    read_base_color(pbr["baseColorFactor"], pbr["baseColorTexture"], material);
    return material;
  }

  read_reflection(json, material);
  read_layers(json, material);
  material.map(Map::normal) = read_map(json["normalTexture"]);
  material.normal_scale = static_cast<float>(json["normalTexture"]["scale"].number(1));
  material.map(Map::occlusion) = read_map(json["occlusionTexture"], kRed);
  material.occlusion_strength = factor(json["occlusionTexture"]["strength"], 1);
  const double strength = json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
  material.emissive = color(json["emissiveFactor"], 0, kUnbounded, strength);
  material.map(Map::emissive) = read_map(json["emissiveTexture"]);
  return material;
}

void Materials::read_base_color(const Json& factor, const Json& texture, Material& material) {
  const auto [r, g, b, a] = factor.numbers<4>({1, 1, 1, 1});
  material.base_color = {clamped(r), clamped(g), clamped(b)};
  material.alpha = clamped(a);
  material.map(Map::base_color) = read_map(texture);
  if (material.alpha_mode != AlphaMode::opaque) material.map(Map::alpha) = read_map(texture, kAlpha);
}

void Materials::read_reflection(const Json& json, Material& material) {
  if (const Json glossy = json.extension("KHR_materials_pbrSpecularGlossiness")) {
    material.workflow = Workflow::specular_glossiness;
    read_base_color(glossy["diffuseFactor"], glossy["diffuseTexture"], material);
    material.specular_color = color(glossy["specularFactor"], 1);
    material.glossiness = factor(glossy["glossinessFactor"], 1);
    material.map(Map::specular_color) = read_map(glossy["specularGlossinessTexture"]);
    material.map(Map::glossiness) = read_map(glossy["specularGlossinessTexture"], kAlpha);
    return;
  }

  const Json pbr = json["pbrMetallicRoughness"];
  read_base_color(pbr["baseColorFactor"], pbr["baseColorTexture"], material);
  material.metallic = factor(pbr["metallicFactor"], 1);
  material.roughness = factor(pbr["roughnessFactor"], 1);
  material.map(Map::metallic) = read_map(pbr["metallicRoughnessTexture"], kBlue);
  material.map(Map::roughness) = read_map(pbr["metallicRoughnessTexture"], kGreen);

  // 0 stands for an infinite index, which reflects everything.
  const double ior = json.extension("KHR_materials_ior")["ior"].number(1.5);
  material.ior = ior == 0 ? 0 : static_cast<float>(std::max(ior, 1.0));

  const Json specular = json.extension("KHR_materials_specular");
  material.specular = factor(specular["specularFactor"], 1);
  material.specular_color = color(specular["specularColorFactor"], 1, kUnbounded);
  material.map(Map::specular) = read_map(specular["specularTexture"], kAlpha);
  material.map(Map::specular_color) = read_map(specular["specularColorTexture"]);

  const Json anisotropy = json.extension("KHR_materials_anisotropy");
  material.anisotropy = factor(anisotropy["anisotropyStrength"], 0);
  material.anisotropy_rotation = static_cast<float>(exact::degrees(read_angle(anisotropy["anisotropyRotation"])));
  material.map(Map::anisotropy) = read_map(anisotropy["anisotropyTexture"]);
}

void Materials::read_layers(const Json& json, Material& material) {
  const Json coat = json.extension("KHR_materials_clearcoat");
  material.clearcoat = factor(coat["clearcoatFactor"], 0);
  material.clearcoat_roughness = factor(coat["clearcoatRoughnessFactor"], 0);
  material.clearcoat_normal_scale = static_cast<float>(coat["clearcoatNormalTexture"]["scale"].number(1));
  material.map(Map::clearcoat) = read_map(coat["clearcoatTexture"], kRed);
  material.map(Map::clearcoat_roughness) = read_map(coat["clearcoatRoughnessTexture"], kGreen);
  material.map(Map::clearcoat_normal) = read_map(coat["clearcoatNormalTexture"]);

  const Json sheen = json.extension("KHR_materials_sheen");
  material.sheen_color = color(sheen["sheenColorFactor"], 0);
  material.sheen_roughness = factor(sheen["sheenRoughnessFactor"], 0);
  material.map(Map::sheen_color) = read_map(sheen["sheenColorTexture"]);
  material.map(Map::sheen_roughness) = read_map(sheen["sheenRoughnessTexture"], kAlpha);

  const Json transmission = json.extension("KHR_materials_transmission");
  material.transmission = factor(transmission["transmissionFactor"], 0);
  material.map(Map::transmission) = read_map(transmission["transmissionTexture"], kRed);

  const Json volume = json.extension("KHR_materials_volume");
  material.thickness = factor(volume["thicknessFactor"], 0, kUnbounded);
  material.attenuation_distance = factor(volume["attenuationDistance"], 0, kUnbounded);
  material.attenuation_color = color(volume["attenuationColor"], 1);
  material.map(Map::thickness) = read_map(volume["thicknessTexture"], kGreen);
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
