#include <cstdint>
#include <span>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>

/// The input is a PNG, JPEG, WebP, TGA or BMP file.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tessera;
  constexpr std::uint64_t kMostBytes = 1 << 20;  // A larger image takes longer, and no other path.
  try {
    if (decoded_texture_size({data, size}, "texture") <= kMostBytes) decode_texture({data, size}, "texture");
  } catch (const Error&) {
    return 0;  // A refusal is a right answer to bad input.
  }
  return 0;
}
