#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <vector>

#include <tessera/scene/gltf/document.hpp>

// The libraries only unpack integers. Their float arithmetic may differ between builds, so that part is done here.
namespace tessera::gltf {

/// The buffer view that a KHR_meshopt_compression or EXT_meshopt_compression object describes.
Bytes decode_meshopt(const Json& extension, ByteSpan compressed);

/// Version 1 of meshopt's attribute stream, which meshoptimizer reads only from its release 0.23 on. `elements` has the
/// size of the result, and `stride` is a multiple of 4 up to 256. False if the stream is damaged.
bool decode_meshopt_attributes(ByteSpan stream, std::size_t stride, Bytes& elements);

struct DracoMesh {
  struct Attribute {
    int components = 0;
    std::vector<float> numbers;
  };
  std::vector<std::uint32_t> indices;  ///< Three per triangle.
  std::map<std::uint64_t, Attribute> attributes;
};

/// `extension` is the KHR_draco_mesh_compression object, for messages. A mesh with over `largest_count` faces or
/// vertices is refused.
DracoMesh decode_draco(const Json& extension, ByteSpan compressed, std::uint64_t largest_count);

/// The unit vector at a point of the square [-1, 1]^2, onto which an octahedron is unfolded around its third axis.
inline std::array<double, 3> from_octahedron(double u, double v) {
  const double pole = 1 - std::abs(u) - std::abs(v);
  const double fold = std::min(pole, 0.0);
  u += u < 0 ? -fold : fold;
  v += v < 0 ? -fold : fold;
  const double length = std::sqrt(u * u + v * v + pole * pole);
  return {u / length, v / length, pole / length};
}

}  // namespace tessera::gltf
