#pragma once

#include <span>
#include <vector>

#include <tessera/rasterizer/rays/ray.hpp>

namespace tessera {

/// The storage of a RayTree. A triangle's number is its place in the list that was given.
class BuiltRayTree {
 public:
  static constexpr std::int64_t kMostTriangles = 20'000'000;

  /// The coordinates should be near 1 at most, because the test of a triangle multiplies three of them.
  explicit BuiltRayTree(std::span<const RayTriangle> triangles = {});

  RayTree tree() const { return {nodes_.data(), leaves_.data()}; }

 private:
  std::vector<RayTree::Node> nodes_;
  std::vector<std::int32_t> leaves_;
};

}  // namespace tessera
