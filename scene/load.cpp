#include <fmt/core.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/float_environment.hpp>
#include <tessera/scene/builtin/builtin_scenes.hpp>
#include <tessera/scene/load.hpp>

namespace tessera {

Scene load_scene(const std::string& source, [[maybe_unused]] const LoadOptions& options) {
  const StandardFloatEnvironment environment;
  if (source.starts_with(kBuiltinPrefix)) return make_builtin_scene(source);
  const std::string extension = extension_of(source);
  throw FileError(
      fmt::format("cannot read {}: a scene is a .gltf, .glb, .obj or .toml file, or builtin:NAME", printable(source)));
}

}  // namespace tessera
