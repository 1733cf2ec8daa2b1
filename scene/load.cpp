#include <fmt/core.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/float_environment.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/gltf/read_gltf.hpp>
#include <tessera/scene/load.hpp>

namespace tessera {

Scene load_scene(const std::string& source, const LoadOptions& options) {
  const StandardFloatEnvironment environment;
  if (source.starts_with(kBuiltinPrefix)) return make_builtin_scene(source);
  const std::string extension = extension_of(source);
  if (extension == ".gltf" || extension == ".glb") return read_gltf(read_file(source), source, options);
  throw FileError(
      fmt::format("cannot read {}: a scene is a .gltf, .glb, .obj or .toml file, or builtin:NAME", printable(source)));
}

}  // namespace tessera
