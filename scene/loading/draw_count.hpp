#pragma once

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/scene/scene.hpp>

namespace tessera {

/// Internal. Adds up what a scene draws after instancing, and throws LimitError as soon as that is too much.
class DrawCount {
 public:
  /// A node that draws `copies` times `primitives` meshes, which together have `triangles` triangles, lines or points.
  void add_node(std::uint64_t copies, std::uint64_t primitives, std::uint64_t triangles) {
    // Doubles, because the products of a damaged file's counts overflow integers.
    nodes_ += static_cast<double>(copies) * static_cast<double>(primitives > 0 ? primitives : 1);
    triangles_ += static_cast<double>(copies) * static_cast<double>(triangles);
    if (nodes_ > kMaxNodes) {
      throw LimitError(fmt::format("the scene has over {} nodes after instancing, which is the limit", kMaxNodes));
    }
    if (triangles_ > kMaxTriangles) {
      throw LimitError(
          fmt::format("the scene has over {} triangles after instancing, which is the limit", kMaxTriangles));
    }
  }

  void add_node(const Scene& scene, const Node& node) {
    std::uint64_t triangles = 0;
    for (const int primitive : node.primitives) {
      const Mesh& mesh = *scene.primitives[primitive].mesh;
      triangles += mesh.indices.size() / corners_of(mesh.topology);
    }
    add_node(std::max<std::size_t>(node.copies.size(), 1), node.primitives.size(), triangles);
  }

 private:
  double nodes_ = 0;
  double triangles_ = 0;
};

}  // namespace tessera
