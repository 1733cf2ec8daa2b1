#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string_view>

#include <tessera/core/files.hpp>

#include "asset_folder.hpp"
#include "sound_model.hpp"

/// The input is an OBJ file and, after a line of "=====", the MTL file that it may name as model.mtl.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tessera;
  static const std::filesystem::path kRoot = make_asset_folder("obj-assets");
  const std::string_view text = as_text({data, size});
  const std::size_t divide = std::min(text.find("====="), text.size());
  std::ofstream(kRoot / "model.obj") << text.substr(0, divide);
  std::ofstream(kRoot / "model.mtl") << text.substr(divide);

  load_sound_model_or_none(kRoot / "model.obj", {.asset_root = kRoot});
  return 0;
}
