#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <tessera/scene/obj/mtl.hpp>
#include <tessera/shading/map_table.hpp>

namespace tessera::obj {
namespace {

/// MTL gives a bump map no depth. This is in units of u and v, at `-bm 1`.
constexpr float kBumpDepth = 0.01F;
constexpr float kMaxShininess = 100000;
constexpr float kMaxEmission = 1e9F;
constexpr float kMaxBumpMultiplier = 1000;

/// Blender, among others, writes normal maps as `map_Bump`. Their texels are bluish unit vectors, where a height map's
/// are grey. An atlas may be mostly empty, so a quarter is enough.
bool is_normal_map(const TextureImage& image) {
  constexpr int kSamples = 32;
  int normals = 0;
  for (int i = 0; i < kSamples * kSamples; ++i) {
    const int x = (2 * (i % kSamples) + 1) * image.width / (2 * kSamples);
    const int y = (2 * (i / kSamples) + 1) * image.height / (2 * kSamples);
    const auto component = [&](int channel) { return image.value(x, y, channel) / 32767.5 - 1; };
    const double length_squared =
        component(0) * component(0) + component(1) * component(1) + component(2) * component(2);
    const bool bluish = component(2) > std::min(component(0), component(1)) + 0.3 && component(2) > 0.3;
    if (bluish && length_squared > 0.7 && length_squared < 1.4) ++normals;
  }
  return 4 * normals > kSamples * kSamples;
}

class Numbers {
 public:
  explicit Numbers(const MaterialEntry& entry) : entry_(&entry) {}

  Float3 color(std::string_view key, float otherwise, float most = 1) const {
    const auto found = entry_->numbers.find(key);
    if (found == entry_->numbers.end()) return {otherwise, otherwise, otherwise};
    const Float3 value = found->second;
    return {std::clamp(value.x, 0.0F, most), std::clamp(value.y, 0.0F, most), std::clamp(value.z, 0.0F, most)};
  }

  float scalar(std::string_view key, float otherwise, float most = 1) const { return color(key, otherwise, most).x; }

 private:
  const MaterialEntry* entry_;
};

bool is_physically_based(const MaterialEntry& entry) {
  constexpr std::array<std::string_view, 7> kKeys = {"pr", "pm", "ps", "pc", "pcr", "aniso", "anisor"};
  constexpr std::array kMaps = {Map::roughness, Map::metallic, Map::sheen_color, Map::clearcoat,
                                Map::clearcoat_roughness};
  return std::ranges::any_of(kKeys, [&](std::string_view key) { return entry.numbers.contains(key); }) ||
         std::ranges::any_of(kMaps, [&](Map map) { return entry.maps.contains(map); });
}

/// Which channel a map of one number reads, if the file does not say.
int usual_channel(const Material& material, Map map, const std::shared_ptr<const TextureImage>& image,
                  ScalarMaps& scalar_maps) {
  // Exporters name the colour map again to mean its alpha, even where that is opaque all over.
  const bool is_color_maps_alpha =
      map == Map::alpha && image == material.map(Map::base_color).image && image->sample_of(3) >= 0;
  return is_color_maps_alpha || scalar_maps.is_in_alpha(map, image) ? 3 : kLuminance;
}

void attach_map(Material& material, Map map, const MapRequest& request, std::shared_ptr<const TextureImage> image,
                ScalarMaps& scalar_maps) {
  if (map == Map::height && is_normal_map(*image)) map = Map::normal;
  if (material.has(map)) return;
  const float multiplier = std::clamp(request.bump_multiplier, -kMaxBumpMultiplier, kMaxBumpMultiplier);
  if (map == Map::normal) material.normal_scale = multiplier;
  if (map == Map::height) material.height_scale = kBumpDepth * multiplier;
  int channel = 0;
  if (kMapTable[static_cast<std::size_t>(map)].content == MapContent::number) {
    channel = request.channel ? *request.channel : usual_channel(material, map, image, scalar_maps);
  }
  material.map(map) = {.image = channel == kLuminance ? scalar_maps.luminance(image) : std::move(image),
                       .channel = channel == kLuminance ? 0 : channel,
                       .transform = request.transform,
                       .sampler = request.sampler};
}

/// A colour multiplies its map. But exporters leave it out, or write black, to mean the map alone.
Float3 tint(const Material& material, Map map, const Numbers& numbers, std::string_view key, float otherwise,
            float most = 1) {
  const Float3 color = numbers.color(key, material.has(map) ? 1 : otherwise, most);
  return material.has(map) && color == Float3{} ? Float3{1, 1, 1} : color;
}

void set_opacity(Material& material, const Numbers& numbers) {
  // Exporters disagree on which way Tr runs, so d decides, and a lone Tr 1 does not make a model invisible.
  const float transparency = numbers.scalar("tr", 0);
  material.alpha = numbers.scalar("d", transparency < 1 ? 1 - transparency : 1);
  if (material.alpha < 1 || material.has(Map::alpha)) material.alpha_mode = AlphaMode::blend;
}

void set_classic(Material& material, const Numbers& numbers) {
  material.workflow = Workflow::classic;
  const bool has_highlight = numbers.scalar("illum", 2, 2) == 2;
  material.specular_color = has_highlight ? tint(material, Map::specular_color, numbers, "ks", 0) : Float3{};
}

void set_physically_based(Material& material, const Numbers& numbers) {
  const auto unless_mapped = [&](Map map, std::string_view key, float otherwise) {
    return material.has(map) ? 1 : numbers.scalar(key, otherwise);
  };
  material.roughness = unless_mapped(Map::roughness, "pr", material.roughness);
  material.metallic = unless_mapped(Map::metallic, "pm", 0);
  material.clearcoat = unless_mapped(Map::clearcoat, "pc", 0);
  material.clearcoat_roughness = unless_mapped(Map::clearcoat_roughness, "pcr", 0);
  material.sheen_color = tint(material, Map::sheen_color, numbers, "ps", 0);
  material.sheen_roughness = 0.5F;
  material.anisotropy = numbers.scalar("aniso", 0);
  material.anisotropy_rotation = static_cast<float>(360 * numbers.scalar("anisor", 0));
  // Ni 1 is what exporters write when they have no index.
  if (const float ior = numbers.scalar("ni", 1, 10); ior > 1) material.ior = ior;
  material.map(Map::specular_color) = {};
}

}  // namespace

Material make_material(const MaterialEntry& entry, const MapImages& images, ScalarMaps& scalar_maps) {
  Material material{.name = entry.name, .double_sided = true};
  for (const auto& [map, image] : images) attach_map(material, map, entry.maps.at(map), image, scalar_maps);

  const Numbers numbers(entry);
  material.base_color = tint(material, Map::base_color, numbers, "kd", 0.8F);
  material.emissive = tint(material, Map::emissive, numbers, "ke", 0, kMaxEmission);
  material.shininess = std::max(1.0F, numbers.scalar("ns", material.shininess, kMaxShininess));
  material.roughness = roughness_of_shininess(material.shininess);
  set_opacity(material, numbers);
  if (is_physically_based(entry)) {
    set_physically_based(material, numbers);
  } else {
    set_classic(material, numbers);
  }
  if (numbers.scalar("illum", 2) == 0) material.workflow = Workflow::unlit;
  return material;
}

}  // namespace tessera::obj
