#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tessera/core/files.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/loading/asset_files.hpp>
#include <tessera/scene/polygons/model.hpp>

namespace tessera::polygons {

/// Internal: the material libraries and textures that lie beside a model, which can be drawn without them. The scene
/// gets their names, and a warning for each that is missing.
class SideFiles {
 public:
  SideFiles(const std::filesystem::path& model, const LoadOptions& options, Scene& scene);

  /// Looks beside the file that gives the name, then beside the model. Exporters often write a path from the author's
  /// machine, so the last resort is the name without its folders.
  std::optional<std::filesystem::path> locate(const Mention& file, const std::filesystem::path& named_in);
  Bytes read(const std::filesystem::path& path) const { return files_.read(path); }

  /// The texture's number, if its file exists. Textures are requested first, so that they can be decoded in parallel.
  std::optional<std::size_t> request_texture(const Mention& file, const std::filesystem::path& named_in);
  void decode_textures();
  /// Null for one that could not be read.
  std::shared_ptr<const TextureImage> texture(std::size_t number) const { return textures_[number].image; }

 private:
  struct TextureFile {
    std::filesystem::path path;
    std::string place;
    std::shared_ptr<const TextureImage> image;
    std::string warning;
  };

  void decode(TextureFile& texture) const;

  std::filesystem::path model_;
  AssetFiles files_;
  Scene* scene_;
  std::set<std::string> reported_;
  std::map<std::filesystem::path, std::size_t> texture_numbers_;
  std::vector<TextureFile> textures_;
};

}  // namespace tessera::polygons
