#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <tessera/scene/gltf/extensions.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera::gltf {
namespace {

/// Those that the material table names are supported too.
constexpr auto kSupported = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
});

/// These describe a model, or say how to handle it, and change nothing in a picture.
constexpr auto kMetadata = std::to_array<std::string_view>({
    "AGI_articulations",
    "AGI_stk_metadata",
    "EXT_feature_metadata",
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_mesh_manifold",
    "EXT_structural_metadata",
    "FB_geometry_metadata",
    "FB_ngon_encoding",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_xmp",
    "KHR_xmp_json_ld",
});

/// An extension that only affects looks.
struct Loss {
  std::string_view name;  ///< Or the start of the names of a family.
  std::string_view lost;
  std::string_view cure;
};

constexpr std::string_view kSaveImages = "export the model with PNG, JPEG or WebP images";
constexpr std::string_view kBake = "to keep some of that look, bake it into the core material's textures";

/// A texture names such an image beside its usual one, or in its place.
constexpr auto kImageFormats = std::to_array<Loss>({
    {"KHR_texture_basisu", "its KTX2 textures", "convert them with 'gltf-transform ktxdecompress in.glb out.glb'"},
    {"GOOGLE_texture_basis", "its Basis textures", kSaveImages},
    {"EXT_texture_astc", "its ASTC textures", kSaveImages},
    {"EXT_texture_avif", "its AVIF textures", kSaveImages},
    {"MSFT_texture_dds", "its DDS textures", kSaveImages},
});

/// The first that matches counts.
constexpr auto kLooks = std::to_array<Loss>({
    {"KHR_materials_", "that part of its materials", kBake},
    {"EXT_materials_", "that part of its materials", kBake},
    {"ADOBE_materials_", "that part of its materials", kBake},
    {"NV_materials_", "that part of its materials", kBake},
    {"VRMC_materials_", "that part of its materials", kBake},
    {"KHR_technique", "its own shaders", "export the model with glTF's core materials"},
    {"MSFT_packing_", "its packed textures", "export the model with glTF's core materials"},
    {"EXT_lights_image_based", "its environment", "save that as an .hdr file, and give it to the setting env"},
    {"EXT_lights_", "those lights", "export them as KHR_lights_punctual"},
});

bool draws_in_full(std::string_view extension) {
  const std::string place = fmt::format("/extensions/{}/", extension);
  return std::ranges::count(kSupported, extension) > 0 || std::ranges::count(kMetadata, extension) > 0 ||
         std::ranges::any_of(material_table(),
                             [&](const MaterialField& field) { return field.gltf.starts_with(place); });
}

const Loss* find_loss(std::span<const Loss> losses, std::string_view extension) {
  const auto found = std::ranges::find_if(losses, [&](const Loss& loss) { return extension.starts_with(loss.name); });
  return found == losses.end() ? nullptr : &*found;
}

void warn_of(const Loss& loss, std::string_view extension, Repairs& repairs) {
  repairs.warn(fmt::format("the extension {} is not supported, so the model draws without {}", extension, loss.lost),
               loss.cure);
}

}  // namespace

void check_extensions(const Json& root, Repairs& repairs) {
  for (const Json& json : root["extensionsRequired"].items()) {
    const std::string& name = json.text();
    if (draws_in_full(name)) continue;
    const Loss* loss = find_loss(kImageFormats, name);
    if (loss == nullptr) loss = find_loss(kLooks, name);
    if (loss == nullptr) json.fail(fmt::format("the file needs {}, which Tessera does not support", name));
    warn_of(*loss, name, repairs);
  }
  for (const Json& json : root["extensionsUsed"].items()) {
    const std::string& name = json.text();
    // An image format that is not required has a fallback.
    if (draws_in_full(name) || find_loss(kImageFormats, name) != nullptr) continue;
    if (const Loss* loss = find_loss(kLooks, name)) {
      warn_of(*loss, name, repairs);
    } else {
      repairs.warnings.push_back(fmt::format("the extension {} is not supported, and is ignored", name));
    }
  }
}

void warn_of_lost_texture(const Json& texture, Repairs& repairs) {
  for (const Loss& format : kImageFormats) {
    if (texture.extension(format.name)) return warn_of(format, format.name, repairs);
  }
  repairs.warn(fmt::format("{} has no PNG, JPEG or WebP source", texture.path()), "the texture is left out");
}

}  // namespace tessera::gltf
