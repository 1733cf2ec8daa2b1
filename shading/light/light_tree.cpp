#include <algorithm>
#include <utility>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/shading/light/environment_lookup.hpp>
#include <tessera/shading/light/light_tree.hpp>

namespace tessera {
namespace {

/// A leaf spans 0.7 degrees, less than the narrowest lobe that is blurred with it.
constexpr int kLeafRows = 256;
constexpr int kRootRows = 2;
/// The largest radius of a patch, as a share of the angle over which the lobe changes there.
constexpr float kCoarseness = 0.15F;
constexpr std::size_t kPatchesAtOnce = 2048;

void add_patch(LightPatch& sum, const LightPatch& part) {
  sum.direction = sum.direction + part.direction;
  sum.power = sum.power + part.power;
  sum.solid_angle += part.solid_angle;
}

Float2 heading_at(float u) {
  const float azimuth = (u - 0.5F) * (2 * kPi);
  return {cos(azimuth), sin(azimuth)};
}

Float2 meridian_at(float v) { return {sin(v * kPi), cos(v * kPi)}; }

}  // namespace

Float3 equirectangular_direction(float u, float v) {
  const Float2 heading = heading_at(u);
  const Float2 meridian = meridian_at(v);
  return {meridian.x * heading.x, meridian.y, meridian.x * heading.y};
}

float texel_solid_angle(int row, int width, int height) {
  const float step = kPi / to_float(height);
  return 4 * kPi / to_float(width) * sin((to_float(row) + 0.5F) * step) * sin(step / 2);
}

LightTree::Level::Level(int rows, LightPatch* storage) : height(rows), patches(storage) {
  const float width = to_float(2 * rows);
  for (int x = 0; x < 2 * rows; ++x) headings.push_back(heading_at((to_float(x) + 0.5F) / width));
  for (int y = 0; y < rows; ++y) {
    meridian.push_back(meridian_at((to_float(y) + 0.5F) / to_float(rows)));
    const auto to_corner = [&](int row) {
      return length(centre(0, y) - equirectangular_direction(0, to_float(row) / to_float(rows)));
    };
    radii.push_back(max(to_corner(y), to_corner(y + 1)));
  }
}

LightTree::LightTree(const FloatImage& environment) : patches_(2 * kLeafRows * kLeafRows * 4 / 3) {
  LightPatch* storage = patches_.data();
  for (int rows = kLeafRows; rows >= kRootRows; rows /= 2) {
    levels_.emplace_back(rows, storage);
    storage += 2 * rows * rows;
  }
  gather_leaves(environment, levels_[0]);
  for (std::size_t i = 1; i < levels_.size(); ++i) gather_parents(levels_[i - 1], levels_[i]);
  for (const Level& level : levels_) place_patches(level);
}

void LightTree::gather_leaves(const FloatImage& environment, const Level& leaves) {
  const int width = 2 * leaves.height;
  // The texels of a small picture are split, so that no leaf stays empty.
  const Vec2<int> split = {(width - 1) / environment.width + 1, (leaves.height - 1) / environment.height + 1};
  const Vec2<int> size = {environment.width * split.x, environment.height * split.y};
  struct Piece {
    Float3 heading;
    int texel, leaf;
  };
  std::vector<Piece> pieces(size.x);
  for (int x = 0; x < size.x; ++x) {
    pieces[x] = {equirectangular_direction((to_float(x) + 0.5F) / to_float(size.x), 0.5F), x / split.x,
                 x * width / size.x};
  }

  parallel_for(leaves.height, [&](int leaf_y) {
    LightPatch* const row = &leaves.at(0, leaf_y);
    std::fill_n(row, width, LightPatch{});
    for (int y = leaf_y * size.y / leaves.height; y < (leaf_y + 1) * size.y / leaves.height; ++y) {
      const Float3 meridian = equirectangular_direction(0.5F, (to_float(y) + 0.5F) / to_float(size.y));
      const float solid_angle = texel_solid_angle(y, size.x, size.y);
      const Float4* const texels = &environment.at(0, y / split.y);
      for (const Piece& piece : pieces) {
        const Float3 power = xyz(texels[piece.texel]) * solid_angle;
        const Float3 direction = {piece.heading.x * meridian.x, meridian.y, piece.heading.z * meridian.x};
        add_patch(row[piece.leaf], {direction * luminance(power), power, solid_angle});
      }
    }
  });
}

void LightTree::gather_parents(const Level& children, const Level& parents) {
  parallel_for(parents.height, [&](int y) {
    for (int x = 0; x < 2 * parents.height; ++x) {
      LightPatch sum = {};
      for (int child = 0; child < 4; ++child) add_patch(sum, children.at(2 * x + child % 2, 2 * y + child / 2));
      parents.at(x, y) = sum;
    }
  });
}

void LightTree::place_patches(const Level& level) {
  parallel_for(level.height, [&](int y) {
    for (int x = 0; x < 2 * level.height; ++x) {
      LightPatch& patch = level.at(x, y);
      const float power = luminance(patch.power);
      patch.direction = power > kTiny ? normalize(patch.direction * (1 / power)) : level.centre(x, y);
    }
  });
}

struct LightTree::Query {
  Float3 axis;
  float spread;
  float lobe_width;
  std::vector<LightPatch> patches;  ///< Longer than `count`, so that a patch can be written before it is wanted.
  std::size_t count = 0;
};

/// Siblings are measured together, and those that need no splitting are taken without a branch: whether a patch lies
/// beyond the horizon cannot be predicted.
template <int kColumns>
void LightTree::descend(Query& query, int level, int left, int top) const {
  constexpr float kChordOfRightAngle = 1.41421356F;
  constexpr int kSiblings = 4;
  const Level& grid = levels_[level];
  bool is_seen[kSiblings];
  bool is_split[kSiblings];
#pragma GCC unroll 4
  for (int i = 0; i < kSiblings; ++i) {
    const int y = top + i / kColumns;
    const float gap = length(grid.centre(left + i % kColumns, y) - query.axis) - grid.radii[y] - query.spread;
    const bool is_fine = grid.radii[y] < kCoarseness * clamp(gap, query.lobe_width, 0.6F);
    is_seen[i] = gap <= kChordOfRightAngle;
    is_split[i] = (int{is_seen[i]} & int{!is_fine} & int{level > 0}) != 0;
  }
#pragma GCC unroll 4
  for (int i = 0; i < kSiblings; ++i) {
    const int x = left + i % kColumns;
    const int y = top + i / kColumns;
    if (is_split[i]) {
      descend<2>(query, level - 1, 2 * x, 2 * y);
      continue;
    }
    if (query.count == query.patches.size()) query.patches.resize(query.count + kPatchesAtOnce);
    query.patches[query.count] = grid.at(x, y);
    query.count += is_seen[i] ? 1 : 0;
  }
}

std::vector<LightPatch> LightTree::cut(const Float3& axis, float spread, float alpha) const {
  Query query = {axis, spread, min(1.3F * alpha, 0.6F), {}};
  const int roots = static_cast<int>(levels_.size()) - 1;
  for (int y = 0; y < kRootRows; ++y) descend<2 * kRootRows>(query, roots, 0, y);
  query.patches.resize(query.count);
  return std::move(query.patches);
}

}  // namespace tessera
