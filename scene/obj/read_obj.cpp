#include <map>
#include <memory>
#include <utility>

#include <tessera/scene/loading/neutral_material.hpp>
#include <tessera/scene/obj/libraries.hpp>
#include <tessera/scene/obj/meshes.hpp>
#include <tessera/scene/obj/read_obj.hpp>

namespace tessera {
namespace {

Material stand_in_material(const obj::Model& model) {
  Material material = neutral_material();
  material.double_sided = true;
  if (!model.colors.empty()) material.base_color = {1, 1, 1};
  return material;
}

/// Adds the materials that the parts wear to the scene, and returns each part's.
std::vector<int> add_materials(Scene& scene, const obj::Model& model, const std::filesystem::path& path,
                               const LoadOptions& options) {
  std::vector<obj::Mention> wanted;
  std::map<std::string, int> numbers;
  for (const obj::Part& part : model.parts) {
    if (part.material && numbers.try_emplace(part.material->name, static_cast<int>(wanted.size())).second) {
      wanted.push_back(*part.material);
    }
  }
  for (const auto& material : obj::load_materials(wanted, model.libraries, path, options, scene)) {
    scene.materials.push_back(material.value_or(stand_in_material(model)));
  }

  std::vector<int> worn;
  for (const obj::Part& part : model.parts) {
    if (!part.material && scene.materials.size() == wanted.size()) scene.materials.push_back(stand_in_material(model));
    worn.push_back(part.material ? numbers.at(part.material->name) : static_cast<int>(wanted.size()));
  }
  return worn;
}

}  // namespace

Scene read_obj(std::string_view text, const std::filesystem::path& path, const LoadOptions& options) {
  obj::Model model = obj::parse_model(text, path.string());
  Scene scene;
  scene.warnings = std::move(model.warnings);
  const std::vector<int> materials = add_materials(scene, model, path, options);

  Node root{.name = path.stem().string()};
  root.transform[3] = glm::dvec4(obj::recenter(model), 1);
  std::vector<obj::PartMesh> meshes = obj::build_meshes(model);
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    root.primitives.push_back(static_cast<int>(i));
    scene.primitives.push_back({.name = model.parts[i].object,
                                .mesh = std::make_shared<const Mesh>(std::move(meshes[i].mesh)),
                                .material = materials[i],
                                .smoothing = std::move(meshes[i].smoothing)});
  }
  scene.nodes.push_back(std::move(root));
  return scene;
}

}  // namespace tessera
