#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <tessera/scene/gltf/textures.hpp>

namespace tessera::gltf {

/// What a JSON pointer names, if it leads through objects only.
Json value_at(Json json, std::string_view pointer);

/// Where a material of this workflow keeps what the material table finds at `pointer`. Empty if it has no such value.
std::string_view place_in(Workflow workflow, std::string_view pointer);

/// What `set_gltf_emission` takes.
std::array<double, 4> read_emission(const Json& material);

/// Reads the materials that are asked for.
class Materials {
 public:
  explicit Materials(Document& document);

  /// The number of the material that `index` names, as in the file. If it names none, that of glTF's default material.
  int use(const Json& index);
  /// Null for a material that nothing uses.
  const Material* find_used(int number) const { return used_[number] ? &materials_[number] : nullptr; }
  /// Call after the deferred jobs have run. A material that nothing uses has only its name.
  std::vector<Material> finish();

 private:
  Material read_material(const Json& json);

  Document& document_;
  Textures textures_;
  std::vector<Material> materials_;
  std::vector<bool> used_;
};

}  // namespace tessera::gltf
