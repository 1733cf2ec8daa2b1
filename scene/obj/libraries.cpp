#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/obj/libraries.hpp>
#include <tessera/scene/obj/mtl.hpp>
#include <tessera/scene/polygons/side_files.hpp>
#include <tessera/scene/polygons/statements.hpp>

namespace tessera::obj {
namespace {

namespace fs = std::filesystem;
using polygons::Mention;

struct Definition {
  MaterialEntry entry;
  fs::path library;
};

class MaterialLoader {
 public:
  MaterialLoader(const fs::path& model, const LoadOptions& options, Scene& scene)
      : model_(model), files_(model, options, scene), scene_(&scene) {}

  /// Of the libraries that define a name, the first wins. Inside one library, the last definition does.
  void read_library(const Mention& library) {
    const std::optional<fs::path> path = files_.locate(library, model_);
    if (!path) lacks_library_ = true;
    if (!path || !libraries_read_.insert(path->lexically_normal()).second) return;
    const Bytes text = files_.read(*path);
    std::map<std::string, Definition> definitions;
    std::map<std::string, std::string> names_by_lower_case;
    for (MaterialEntry& entry : parse_mtl(as_text(text), path->string(), scene_->warnings)) {
      const std::string name = entry.name;
      names_by_lower_case[lower_case(name)] = name;
      definitions[name] = {std::move(entry), *path};
    }
    definitions_.merge(definitions);
    names_by_lower_case_.merge(names_by_lower_case);
  }

  std::vector<std::optional<Material>> load(std::span<const Mention> wanted) {
    std::vector<const Definition*> found;
    std::vector<std::map<Map, std::size_t>> textures_of;
    for (const Mention& material : wanted) {
      found.push_back(find_definition(material));
      textures_of.push_back(found.back() != nullptr ? request_textures(*found.back()) : std::map<Map, std::size_t>());
    }
    files_.decode_textures();

    std::vector<std::optional<Material>> materials(wanted.size());
    ScalarMaps scalar_maps;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      MapImages images;
      for (const auto& [map, number] : textures_of[i]) {
        if (files_.texture(number)) images[map] = files_.texture(number);
      }
      if (found[i] != nullptr) materials[i] = make_material(found[i]->entry, images, scalar_maps);
    }
    return materials;
  }

 private:
  const Definition* find_definition(const Mention& material) {
    if (definitions_.contains(material.name)) return &definitions_.at(material.name);
    const auto other_case = names_by_lower_case_.find(lower_case(material.name));
    if (other_case != names_by_lower_case_.end()) return &definitions_.at(other_case->second);
    // A missing library has had its warning, and exporters write these names for "no material".
    if (!lacks_library_ && !material.name.empty() && material.name != "(null)") {
      scene_->warnings.push_back(
          fmt::format("{}: no MTL file defines the material {}", material.place, polygons::cited(material.name)));
    }
    return nullptr;
  }

  /// For each map whose file exists, the number of its texture.
  std::map<Map, std::size_t> request_textures(const Definition& definition) {
    std::map<Map, std::size_t> requested;
    for (const auto& [map, request] : definition.entry.maps) {
      const std::optional<std::size_t> number =
          files_.request_texture({request.file, request.place}, definition.library);
      if (number) requested[map] = *number;
    }
    return requested;
  }

  fs::path model_;
  polygons::SideFiles files_;
  Scene* scene_;
  bool lacks_library_ = false;
  std::set<fs::path> libraries_read_;
  std::map<std::string, Definition> definitions_;
  std::map<std::string, std::string> names_by_lower_case_;
};

}  // namespace

std::vector<std::optional<Material>> load_materials(std::span<const Mention> wanted, std::span<const Mention> libraries,
                                                    const fs::path& path, const LoadOptions& options, Scene& scene) {
  if (wanted.empty() && libraries.empty()) return {};
  MaterialLoader loader(path, options, scene);
  for (const Mention& library : libraries) loader.read_library(library);
  return loader.load(wanted);
}

}  // namespace tessera::obj
