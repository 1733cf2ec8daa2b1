#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include <tessera/core/limits.hpp>
#include <tessera/scene/load.hpp>

namespace tessera {

/// Internal. Reads the bytes of a .gltf or .glb file. `path` names it in messages, and its neighbours are found from
/// there.
Scene read_gltf(std::span<const std::uint8_t> file, const std::filesystem::path& path, const LoadOptions& options,
                std::uint64_t memory_limit = kMaxDecodedBytes);

}  // namespace tessera
