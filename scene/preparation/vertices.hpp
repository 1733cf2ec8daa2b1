#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include <tessera/rasterizer/mesh.hpp>

// Internal: finding, copying and renumbering vertices.
namespace tessera::preparation {

inline constexpr std::uint32_t kNoVertex = std::numeric_limits<std::uint32_t>::max();

inline glm::dvec3 widen(Float3 v) { return {v.x, v.y, v.z}; }
inline Float3 narrow(const glm::dvec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// The bits of a number, with -0 counted as 0.
inline std::uint32_t key_bits(float number) { return std::bit_cast<std::uint32_t>(number + 0.0F); }

/// For each i below `count`, the lowest j with the same key. `key_of(i)` gives an array of 32-bit words.
template <class KeyOf>
std::vector<std::uint32_t> first_equal(std::size_t count, const KeyOf& key_of) {
  std::vector<std::uint32_t> table(std::bit_ceil(count + count / 2 + 1), kNoVertex);
  const std::size_t last_slot = table.size() - 1;
  std::vector<std::uint32_t> first(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto key = key_of(i);
    std::uint64_t hash = 0;
    for (const std::uint32_t word : key) hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 29);
    std::size_t slot = hash & last_slot;
    while (table[slot] != kNoVertex && key_of(table[slot]) != key) slot = (slot + 1) & last_slot;
    if (table[slot] == kNoVertex) table[slot] = i;
    first[i] = table[slot];
  }
  return first;
}

/// Appends a copy of each of these vertices, with all its attributes.
void copy_vertices(Mesh& mesh, std::span<const std::uint32_t> originals);

/// Numbers the vertices in the order of their first use, so that neighbouring triangles read neighbouring memory.
/// Unused vertices are dropped.
void order_vertices_by_use(Mesh& mesh);

}  // namespace tessera::preparation
