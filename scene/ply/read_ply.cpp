#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/text.hpp>
#include <tessera/scene/ply/parts.hpp>
#include <tessera/scene/ply/point_cloud.hpp>
#include <tessera/scene/ply/read_ply.hpp>
#include <tessera/scene/polygons/meshes.hpp>
#include <tessera/scene/polygons/side_files.hpp>

namespace tessera {
namespace {

/// The textures that faces use and that can be read, by their numbers.
std::map<int, std::shared_ptr<const TextureImage>> load_ply_textures(Scene& scene, const ply::Header& header,
                                                                     const ply::Contents& contents,
                                                                     const std::filesystem::path& path,
                                                                     const LoadOptions& options) {
  if (header.textures.empty()) return {};
  if (contents.model.uvs.empty() && contents.vertex_uvs.empty()) {
    scene.warnings.push_back(
        fmt::format("{}: the model has no texture coordinates for this texture", header.textures.front().place));
  }
  polygons::SideFiles files(path, options, scene);
  std::map<int, std::optional<std::size_t>> requests;
  for (const auto& [key, piece] : contents.pieces) {
    if (key >= 0) requests[key] = files.request_texture(header.textures[key], path);
  }
  files.decode_textures();
  std::map<int, std::shared_ptr<const TextureImage>> textures;
  for (const auto& [key, number] : requests) {
    if (number && files.texture(*number)) textures[key] = files.texture(*number);
  }
  return textures;
}

}  // namespace

Scene read_ply(std::string_view contents, const std::filesystem::path& path, const LoadOptions& options) {
  Scene scene{.nodes = {{.name = path.stem().string()}}};
  const ply::Header header = ply::parse_header(contents, printable(path.string()), scene.warnings);
  ply::Contents read = ply::read_elements(contents, header);
  scene.warnings.insert(scene.warnings.end(), read.model.warnings.begin(), read.model.warnings.end());
  if (read.pieces.empty()) {
    ply::add_point_cloud(scene, read.model);
    return scene;
  }
  const auto textures = load_ply_textures(scene, header, read, path, options);
  scene.materials = ply::make_parts(read, textures);
  std::vector<int> materials(scene.materials.size());
  std::iota(materials.begin(), materials.end(), 0);
  polygons::add_meshes(scene, std::move(read.model), materials);
  return scene;
}

}  // namespace tessera
