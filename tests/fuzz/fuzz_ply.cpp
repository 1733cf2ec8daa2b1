#include <cstddef>
#include <cstdint>
#include <string>

#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>

#include "sound_model.hpp"

/// The input is a PLY file, which may name the texture grey.png.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tessera;
  static const std::string kPng = encode_png(ByteImage(2, 2, {90, 90, 90, 200}), "grey.png");
  static const Bytes kTexture(kPng.begin(), kPng.end());
  load_sound_model_or_none("model.ply", {.memory = {{"model.ply", {data, size}}, {"grey.png", kTexture}}});
  return 0;
}
