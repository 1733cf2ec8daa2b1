#include <cstddef>
#include <cstdint>

#include "sound_model.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tessera::load_sound_model_or_none("model.stl", {.memory = {{"model.stl", {data, size}}}});
  return 0;
}
