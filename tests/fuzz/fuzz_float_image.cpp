#include <cstdint>
#include <filesystem>
#include <span>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>

/// The input is a Radiance, EXR or PFM file.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tessera;
  const std::filesystem::path path = "float-image";
  write_file(path, std::span(data, size));
  try {
    read_image_notes(path);
    read_float_image(path);
  } catch (const Error&) {
    return 0;  // A refusal is a right answer to bad input.
  }
  return 0;
}
