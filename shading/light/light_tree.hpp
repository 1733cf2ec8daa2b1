#pragma once

#include <vector>

#include <tessera/core/image.hpp>
#include <tessera/shading/brdf/table_kernels.hpp>

namespace tessera {

/// A quadtree of an equirectangular environment, for blurring it without random samples. A lobe sums small patches
/// near its axis and large ones far from it. Each patch sits at its centre of light, so even a one-texel sun keeps its
/// place and its power at every level of the tree.
class LightTree {
 public:
  explicit LightTree(const FloatImage& environment);

  /// Patches that cover the sphere finely enough for lobes of this alpha, whose axes lie within `spread` of `axis`.
  void cut(const Float3& axis, float spread, float alpha, std::vector<LightPatch>& patches) const;

 private:
  struct Node {
    LightPatch patch;
    Float3 moment;  ///< The sum of luminous power times direction.
    Float3 centre;
    float radius;
  };
  struct Query;

  void gather_leaves(const FloatImage& environment);
  void finish_level(Image<Node>& level);
  void descend(const Query& query, int level, int x, int y) const;

  std::vector<Image<Node>> levels_;  ///< The finest first.
};

/// The direction of a place in an equirectangular picture, where u and v run from 0 to 1.
Float3 equirectangular_direction(float u, float v);

/// The solid angle of a texel in this row.
float texel_solid_angle(int row, int width, int height);

}  // namespace tessera
