#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <string_view>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/rasterizer/mesh.hpp>

namespace tessera {
namespace {

template <class Vector>
void validate_attribute(const std::vector<Vector>& values, std::size_t vertices, std::string_view name) {
  if (!values.empty() && values.size() != vertices) {
    throw DataError(fmt::format("the mesh has {} {} values for {} vertices", values.size(), name, vertices));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (const float number : std::bit_cast<std::array<float, sizeof(Vector) / sizeof(float)>>(values[i])) {
      if (!std::isfinite(number)) throw DataError(fmt::format("the {} of vertex {} is not finite", name, i));
    }
  }
}

}  // namespace

std::size_t corners_of(Topology topology) {
  const auto corners = static_cast<std::size_t>(topology);
  if (corners < 1 || corners > 3)
    throw DataError(fmt::format("topology {} is not points, lines or triangles", corners));
  return corners;
}

void validate_mesh(const Mesh& mesh) {
  const std::size_t vertices = mesh.positions.size();
  const std::size_t corners = corners_of(mesh.topology);
  if (mesh.indices.size() % corners != 0) {
    throw DataError(fmt::format("the mesh has {} indices, which is no multiple of {}", mesh.indices.size(), corners));
  }
  for (const std::uint32_t index : mesh.indices) {
    if (index >= vertices) throw DataError(fmt::format("index {} is past the mesh's {} vertices", index, vertices));
  }
  validate_attribute(mesh.positions, vertices, "position");
  validate_attribute(mesh.normals, vertices, "normal");
  validate_attribute(mesh.tangents, vertices, "tangent");
  validate_attribute(mesh.colors, vertices, "colour");
  for (const std::vector<Float2>& uvs : mesh.uv_sets) validate_attribute(uvs, vertices, "UV");
}

Mesh with_indices(Mesh mesh) {
  if (mesh.indices.empty()) {
    if (const std::size_t corners = corners_of(mesh.topology); mesh.positions.size() % corners != 0) {
      throw DataError(fmt::format("the mesh has no indices, and its {} positions are no multiple of {}",
                                  mesh.positions.size(), corners));
    }
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
  }
  validate_mesh(mesh);
  return mesh;
}

}  // namespace tessera
