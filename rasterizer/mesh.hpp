#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tessera/core/vector_types.hpp>

namespace tessera {

enum class Topology : std::uint8_t { points = 1, lines = 2, triangles = 3 };

/// 1, 2 or 3. Throws DataError for any other value, such as one of OpenGL's modes.
std::size_t corners_of(Topology topology);

/// Indexed geometry. Each attribute is empty, or has one entry per position.
struct Mesh {
  Topology topology = Topology::triangles;
  /// One, two or three per point, line or triangle. Front faces wind counter-clockwise.
  std::vector<std::uint32_t> indices;
  std::vector<Float3> positions;
  std::vector<Float3> normals;
  /// As in glTF: the bitangent is w * cross(normal, tangent), and points up the image, towards smaller v.
  std::vector<Float4> tangents;
  /// Linear RGB and straight alpha.
  std::vector<Float4> colors;
  /// (0, 0) is the top left corner of the image.
  std::vector<std::vector<Float2>> uv_sets;
};

/// Throws DataError if an index is out of range, an attribute has the wrong length or a number is not finite.
void validate_mesh(const Mesh& mesh);

/// Internal. A mesh that has no indices gets those that list its positions in order. Then it is validated.
Mesh with_indices(Mesh mesh);

}  // namespace tessera
