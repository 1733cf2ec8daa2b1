#pragma once

#include <vector>

#include <tessera/core/image.hpp>
#include <tessera/core/platform/buffer.hpp>
#include <tessera/shading/brdf/table_kernels.hpp>

namespace tessera {

/// A quadtree of an equirectangular environment, for blurring it without random samples. A lobe sums small patches
/// near its axis and large ones far from it. Each patch sits at its centre of light, so even a one-texel sun keeps its
/// place and its power at every level of the tree.
class LightTree {
 public:
  explicit LightTree(const FloatImage& environment);

  /// Patches that cover the sphere finely enough for lobes of this alpha, whose axes lie within `spread` of `axis`.
  std::vector<LightPatch> cut(const Float3& axis, float spread, float alpha) const;

 private:
  /// An equirectangular grid of patches, twice as wide as high.
  struct Level {
    Level(int rows, LightPatch* storage);

    LightPatch& at(int x, int y) const { return patches[y * 2 * height + x]; }
    Float3 centre(int x, int y) const {
      return {meridian[y].x * headings[x].x, meridian[y].y, meridian[y].x * headings[x].y};
    }

    int height;
    /// Until `place_patches`, a patch's direction is its moment: the sum of luminous power times direction.
    LightPatch* patches;
    std::vector<Float2> headings;  ///< Per column, the cosine and sine of the azimuth.
    std::vector<Float2> meridian;  ///< Per row, the sine and cosine of the angle from +Y.
    std::vector<float> radii;      ///< Per row.
  };
  struct Query;

  static void gather_leaves(const FloatImage& environment, const Level& leaves);
  static void gather_parents(const Level& children, const Level& parents);
  static void place_patches(const Level& level);
  /// Visits four patches of a level, in rows of `kColumns`.
  template <int kColumns>
  void descend(Query& query, int level, int left, int top) const;

  Buffer<LightPatch> patches_;
  std::vector<Level> levels_;  ///< The finest first.
};

/// The direction of a place in an equirectangular picture, where u and v run from 0 to 1.
Float3 equirectangular_direction(float u, float v);

/// The solid angle of a texel in this row.
float texel_solid_angle(int row, int width, int height);

}  // namespace tessera
