#pragma once

#include <cstdint>

namespace tessera {

/// Pictures stay inside the rasterizer's guard band.
inline constexpr int kMaxPictureSide = 16384;
inline constexpr int kMaxTextureSide = 16384;
inline constexpr std::uint64_t kMaxFileBytes = std::uint64_t{8} << 30;
/// The meshes, textures and animations of one glTF file, once decoded.
inline constexpr std::uint64_t kMaxDecodedBytes = std::uint64_t{16} << 30;
/// Triangles and nodes are counted after instancing.
inline constexpr std::int64_t kMaxTriangles = 100'000'000;
inline constexpr std::int64_t kMaxNodes = 4'000'000;
/// Of nodes in nodes, and of values in a JSON or TOML file.
inline constexpr int kMaxNesting = 1024;
inline constexpr int kMaxThreads = 1024;

}  // namespace tessera
