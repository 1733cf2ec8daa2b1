#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/loading/asset_files.hpp>
#include <tessera/scene/obj/libraries.hpp>
#include <tessera/scene/obj/mtl.hpp>
#include <tessera/scene/obj/statements.hpp>

namespace tessera::obj {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kTextureExtensions = {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"};

struct Definition {
  MaterialEntry entry;
  fs::path library;
};

struct TextureFile {
  fs::path path;
  std::string place;
  std::shared_ptr<const TextureImage> image;
  std::string warning;
};

class MaterialLoader {
 public:
  MaterialLoader(fs::path model, const LoadOptions& options, Scene& scene)
      : model_(std::move(model)), options_(&options), scene_(&scene) {}

  void read_library(const Mention& library) {
    const std::optional<fs::path> path = locate(library, model_);
    if (!path) lacks_library_ = true;
    if (!path || !libraries_read_.insert(path->lexically_normal()).second) return;
    const Bytes text = files_beside(model_).read(*path);
    for (MaterialEntry& entry : parse_mtl(as_text(text), path->string())) {
      const std::string name = entry.name;
      names_by_lower_case_[lower_case(name)] = name;
      definitions_[name] = {std::move(entry), *path};
    }
  }

  std::vector<std::optional<Material>> load(std::span<const Mention> wanted) {
    std::vector<const Definition*> found;
    std::vector<std::map<Map, std::size_t>> textures_of;
    for (const Mention& material : wanted) {
      found.push_back(find_definition(material));
      textures_of.push_back(found.back() != nullptr ? request_textures(*found.back()) : std::map<Map, std::size_t>());
    }
    parallel_for(static_cast<int>(textures_.size()), [&](int i) { read(textures_[i]); });
    for (const TextureFile& texture : textures_) {
      if (!texture.image) scene_->warnings.push_back(texture.warning);
    }

    std::vector<std::optional<Material>> materials(wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      std::map<Map, std::shared_ptr<const TextureImage>> images;
      for (const auto& [map, texture] : textures_of[i]) {
        if (textures_[texture].image) images[map] = textures_[texture].image;
      }
      if (found[i] != nullptr) materials[i] = make_material(found[i]->entry, images);
    }
    return materials;
  }

 private:
  AssetFiles files_beside(const fs::path& file) const { return {file, options_->asset_root, &options_->memory}; }

  /// Looks beside the file that gives the name, then beside the OBJ. Exporters often write a path from the author's
  /// machine, so the last resort is the name without its folders.
  std::optional<fs::path> locate(const Mention& file, const fs::path& named_in) {
    const std::string bare_name = file.name.substr(file.name.find_last_of("/\\") + 1);
    std::string first_failure;
    for (const std::string& name : {file.name, bare_name}) {
      for (const fs::path& neighbor : {named_in, model_}) {
        try {
          return *scene_->files.insert(files_beside(neighbor).find(name)).first;
        } catch (const FileError& error) {
          if (first_failure.empty()) first_failure = error.what();
        } catch (const DataError& error) {
          throw DataError(fmt::format("{}: {}", file.place, error.what()));
        }
      }
    }
    if (reported_.insert(file.name).second)
      scene_->warnings.push_back(fmt::format("{}: {}", file.place, first_failure));
    return std::nullopt;
  }

  const Definition* find_definition(const Mention& material) {
    if (definitions_.contains(material.name)) return &definitions_.at(material.name);
    const auto other_case = names_by_lower_case_.find(lower_case(material.name));
    if (other_case != names_by_lower_case_.end()) return &definitions_.at(other_case->second);
    // A missing library has had its warning, and exporters write these names for "no material".
    if (!lacks_library_ && !material.name.empty() && material.name != "(null)") {
      scene_->warnings.push_back(
          fmt::format("{}: no MTL file defines the material {}", material.place, cited(material.name)));
    }
    return nullptr;
  }

  /// For each map whose file exists, its place in `textures_`.
  std::map<Map, std::size_t> request_textures(const Definition& definition) {
    std::map<Map, std::size_t> requested;
    for (const auto& [map, request] : definition.entry.maps) {
      const std::optional<fs::path> path = locate({request.file, request.place}, definition.library);
      if (!path) continue;
      const auto [entry, is_new] = texture_numbers_.try_emplace(path->lexically_normal(), textures_.size());
      if (is_new) textures_.push_back({.path = *path, .place = request.place});
      requested[map] = entry->second;
    }
    return requested;
  }

  /// A damaged image is an error. One in a format that Tessera lacks, such as TIFF or DDS, counts as missing.
  void read(TextureFile& texture) const {
    try {
      texture.image = std::make_shared<const TextureImage>(
          decode_texture(files_beside(model_).read(texture.path), texture.path.string()));
    } catch (const FileError& error) {
      texture.warning = fmt::format("{}: {}", texture.place, error.what());
    } catch (const DataError& error) {
      texture.warning = fmt::format("{}: {}", texture.place, error.what());
      if (std::ranges::count(kTextureExtensions, extension_of(texture.path)) > 0) throw DataError(texture.warning);
    }
  }

  fs::path model_;
  const LoadOptions* options_;
  Scene* scene_;
  bool lacks_library_ = false;
  std::set<fs::path> libraries_read_;
  std::set<std::string> reported_;
  std::map<std::string, Definition> definitions_;
  std::map<std::string, std::string> names_by_lower_case_;
  std::map<fs::path, std::size_t> texture_numbers_;
  std::vector<TextureFile> textures_;
};

}  // namespace

std::vector<std::optional<Material>> load_materials(std::span<const Mention> wanted, std::span<const Mention> libraries,
                                                    const fs::path& path, const LoadOptions& options, Scene& scene) {
  MaterialLoader loader(path, options, scene);
  for (const Mention& library : libraries) loader.read_library(library);
  return loader.load(wanted);
}

}  // namespace tessera::obj
