#include <set>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/gltf/read_gltf.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/loading/asset_files.hpp>
#include <tessera/scene/obj/read_obj.hpp>
#include <tessera/scene/ply/read_ply.hpp>
#include <tessera/scene/scene_file.hpp>
#include <tessera/scene/stl/read_stl.hpp>

namespace tessera {
namespace {

Bytes read_model_file(const std::string& source, const LoadOptions& options) {
  if (options.memory.empty()) return read_file(source);
  const AssetFiles files({}, {}, &options.memory);
  return files.read(files.find(source));
}

Scene read_scene(const std::string& source, const LoadOptions& options) {
  const std::string extension = source.starts_with(kBuiltinPrefix) ? "" : extension_of(source);
  if (extension == ".gltf" || extension == ".glb") return read_gltf(read_model_file(source, options), source, options);
  if (!options.scene.empty()) {
    throw SettingError(
        fmt::format("scene: only a glTF file has scenes to choose from, and {} is not one", printable(source)));
  }
  if (source.starts_with(kBuiltinPrefix)) return make_builtin_scene(source);
  if (extension == ".obj") return read_obj(as_text(read_model_file(source, options)), source, options);
  if (extension == ".ply") return read_ply(as_text(read_model_file(source, options)), source, options);
  if (extension == ".stl") return read_stl(as_text(read_model_file(source, options)), source);
  if (!options.memory.empty()) {
    throw FileError(
        fmt::format("cannot read {}: a model in memory is a .gltf, .glb, .obj, .stl or .ply file", printable(source)));
  }
  if (extension == ".toml") return parse_scene_file(as_text(read_file(source)), source, options);
  throw FileError(fmt::format(
      "cannot read {}: a scene is a .gltf, .glb, .obj, .stl, .ply or .toml file, or builtin:NAME", printable(source)));
}

void add_warnings_of_images(Scene& scene) {
  std::set<std::string> told(scene.warnings.begin(), scene.warnings.end());
  for (const Material& material : scene.materials) {
    for (const TextureMap& map : material.maps) {
      if (!map.image) continue;
      for (const std::string& warning : map.image->warnings) {
        if (told.insert(warning).second) scene.warnings.push_back(warning);
      }
    }
  }
}

}  // namespace

Scene load_scene(const std::string& source, const LoadOptions& options) {
  Scene scene;
  with_threads(options.threads, [&] { scene = read_scene(source, options); });
  add_warnings_of_images(scene);
  if (options.strict && !scene.warnings.empty()) {
    const std::size_t others = scene.warnings.size() - 1;
    throw DataError(
        fmt::format("strict: {}{}", scene.warnings[0], others > 0 ? fmt::format(" (and {} more)", others) : ""));
  }
  if (!options.memory.empty() && !source.starts_with(kBuiltinPrefix)) {
    scene.files.clear();  // Like a scene from arrays, it has no file that a picture's notes could name.
    return scene;
  }
  scene.source = {source, options.scene};
  if (!source.starts_with(kBuiltinPrefix)) scene.files.insert(source);
  return scene;
}

}  // namespace tessera
