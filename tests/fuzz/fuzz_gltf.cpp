#include <array>
#include <cstdint>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/gltf/read_gltf.hpp>
#include <tessera/scene/posing/pose_cache.hpp>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

/// Most changes of a byte only break the JSON, so every other mutation swaps a number for one at a boundary.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
  constexpr auto kNumbers =
      std::to_array<std::string_view>({"0",    "1",    "2",     "3",     "4",          "5",          "6",
                                       "8",    "12",   "255",   "65536", "2147483648", "4294967296", "9007199254740992",
                                       "-1",   "0.5",  "1e-40", "3e38",  "5120",       "5121",       "5122",
                                       "5123", "5125", "5126",  "null",  "[]",         "{}"});
  std::minstd_rand random(seed);
  std::string text(tessera::as_text({data, size}));
  const std::size_t before = text.find_first_of(":[,", random() % (size + 1));
  const std::size_t start = text.find_first_of("-0123456789", before);
  const std::size_t end = text.find_first_not_of("-0123456789.e", start);
  if (random() % 2 == 0 || end == std::string::npos) return LLVMFuzzerMutate(data, size, capacity);
  text.replace(start, end - start, kNumbers[random() % kNumbers.size()]);
  return text.copy(reinterpret_cast<char*>(data), capacity);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tessera;
  // The model may read nothing but this empty folder.
  static const std::filesystem::path kRoot = [] {
    std::filesystem::create_directory("empty");
    return "empty";
  }();
  constexpr std::uint64_t kMemoryLimit = 4 << 20;
  try {
    with_threads(1, [&] {
      const Scene scene =
          read_gltf({data, size}, kRoot / "model.gltf", {.asset_root = kRoot, .compact = size % 2 == 0}, kMemoryLimit);
      PoseCache cache;
      pose_scene(scene, {}, cache);
      pose_scene(scene, {.time = 0.75, .variant = scene.variants.empty() ? "" : "0"}, cache);
    });
  } catch (const Error&) {
    // A refusal is a right answer to bad input.
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
