#include <cstdint>
#include <filesystem>
#include <string_view>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/scene_file.hpp>

#include "asset_folder.hpp"

namespace {

/// A shape of hundreds of segments, or the showcase, is within the limits but would take up the whole run.
bool asks_for_heavy_scene(std::string_view text) {
  for (std::size_t at = text.find("s="); at != std::string_view::npos; at = text.find("s=", at + 1)) {
    if (text.substr(at + 2, 3).find_first_not_of("0123456789") == std::string_view::npos) return true;
  }
  return text.find("showcase") != std::string_view::npos;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tessera;
  static const std::filesystem::path kRoot = make_asset_folder("scene-assets");
  const std::string_view text = as_text({data, size});
  if (asks_for_heavy_scene(text)) return 0;

  with_threads(1, [&] {
    Scene scene;
    try {
      scene = parse_scene_file(text, kRoot / "scene.toml", {.asset_root = kRoot});
    } catch (const Error&) {
      return;  // A refusal is a right answer to bad input.
    }
    // Whatever loads must be sound, so an exception from here on is a finding.
    validate_scene(scene);
    for (const Primitive& primitive : scene.primitives) validate_mesh(*primitive.mesh);
  });
  return 0;
}
