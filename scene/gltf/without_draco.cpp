// Takes the place of draco.cpp in a build without Draco.

#include <tessera/scene/gltf/compression.hpp>

namespace tessera::gltf {

// A file may hold an uncompressed copy too. Its numbers differ, so drawing that would make pixels depend on the build.
DracoMesh decode_draco(const Json& extension, ByteSpan /*compressed*/, std::uint64_t /*largest_count*/) {
  extension.fail("this Tessera was built without Draco; save the model uncompressed, or build with TESSERA_WITH_DRACO");
}

}  // namespace tessera::gltf
