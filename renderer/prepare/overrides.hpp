#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tessera/renderer/settings.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

/// The overrides that are numbers. A number replaces its map too, so that the whole surface has that value.
void put_numbers(Material& material, MaterialOverrides overrides);

/// Puts the settings' material overrides on a scene. It keeps the maps that it read and the meshes that it unwrapped.
class Overrider {
 public:
  Scene apply(Scene scene, const MaterialOverrides& overrides);
  /// About the files of the maps that `apply` last put on.
  std::vector<std::string> warnings() const;
  Material apply(Material material, const MaterialOverrides& overrides);

 private:
  void put_maps(Material& material, const MaterialOverrides& overrides);
  std::shared_ptr<const TextureImage> read_once(const std::string& path);

  std::map<std::string, std::shared_ptr<const TextureImage>> images_;
  std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const Mesh>> unwrapped_;
};

}  // namespace tessera
