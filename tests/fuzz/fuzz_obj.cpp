#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string_view>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>

#include "asset_folder.hpp"

/// The input is an OBJ file and, after a line of "=====", the MTL file that it may name as model.mtl.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tessera;
  static const std::filesystem::path kRoot = make_asset_folder("obj-assets");
  const std::string_view text = as_text({data, size});
  const std::size_t divide = std::min(text.find("====="), text.size());
  std::ofstream(kRoot / "model.obj") << text.substr(0, divide);
  std::ofstream(kRoot / "model.mtl") << text.substr(divide);

  with_threads(1, [&] {
    Scene scene;
    try {
      scene = load_scene(kRoot / "model.obj", {.asset_root = kRoot});
    } catch (const Error&) {
      return;  // A refusal is a right answer to bad input.
    }
    // Whatever loads must be sound, so an exception from here on is a finding.
    validate_scene(scene);
    for (const Primitive& primitive : scene.primitives) {
      validate_mesh(*primitive.mesh);
      validate_mesh(complete_mesh(*primitive.mesh, primitive.smoothing, {}, 0));
    }
  });
  return 0;
}
