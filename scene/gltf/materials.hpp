#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include <tessera/scene/gltf/document.hpp>
#include <tessera/shading/material.hpp>

namespace tessera::gltf {

/// Whether a row of the material table lies in this extension.
bool is_in_material_table(std::string_view extension);

/// Reads the materials that are asked for, and defers decoding the images that they use.
class Materials {
 public:
  explicit Materials(Document& document);

  /// The number of the material that `index` names, as in the file. An absent index gets glTF's default material.
  int use(const Json& index);
  /// Call after the deferred jobs have run. A material that nothing uses has only its name.
  std::vector<Material> finish();

 private:
  Material read_material(const Json& json);
  void read_base_color(const Json& factor, const Json& texture, Material& material);
  TextureMap read_map(const Json& info, int channel = 0);
  std::shared_ptr<const TextureImage> image(const Json& index);

  Document& document_;
  std::vector<Material> materials_;
  std::vector<bool> used_;
  std::map<std::uint64_t, std::shared_ptr<const TextureImage>> images_;
  std::map<std::string_view, std::shared_ptr<const TextureImage>> images_by_uri_;
};

}  // namespace tessera::gltf
