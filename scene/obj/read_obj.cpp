#include <map>
#include <utility>

#include <tessera/scene/obj/libraries.hpp>
#include <tessera/scene/obj/parse_obj.hpp>
#include <tessera/scene/obj/read_obj.hpp>
#include <tessera/scene/polygons/colors.hpp>
#include <tessera/scene/polygons/meshes.hpp>

namespace tessera {
namespace {

/// Adds the materials that the parts wear to the scene, and returns each part's.
std::vector<int> add_materials(Scene& scene, const obj::ObjFile& file, const std::filesystem::path& path,
                               const LoadOptions& options) {
  std::vector<polygons::Mention> wanted;
  std::map<std::string, int> numbers;
  for (const polygons::Part& part : file.model.parts) {
    if (part.material && numbers.try_emplace(part.material->name, static_cast<int>(wanted.size())).second) {
      wanted.push_back(*part.material);
    }
  }
  const Material stand_in = polygons::stand_in_material(!file.model.colors.empty());
  for (const auto& material : obj::load_materials(wanted, file.libraries, path, options, scene)) {
    scene.materials.push_back(material.value_or(stand_in));
  }

  std::vector<int> worn;
  for (const polygons::Part& part : file.model.parts) {
    if (!part.material && scene.materials.size() == wanted.size()) scene.materials.push_back(stand_in);
    worn.push_back(part.material ? numbers.at(part.material->name) : static_cast<int>(wanted.size()));
  }
  return worn;
}

}  // namespace

Scene read_obj(std::string_view text, const std::filesystem::path& path, const LoadOptions& options) {
  obj::ObjFile file = obj::parse_obj(text, path.string());
  Scene scene{.nodes = {{.name = path.stem().string()}}, .warnings = std::move(file.model.warnings)};
  const std::vector<int> materials = add_materials(scene, file, path, options);
  polygons::add_meshes(scene, std::move(file.model), materials);
  return scene;
}

}  // namespace tessera
