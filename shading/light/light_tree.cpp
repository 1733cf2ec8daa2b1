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

void add_patch(LightPatch& sum, const LightPatch& part) {
  sum.power = sum.power + part.power;
  sum.solid_angle += part.solid_angle;
}

}  // namespace

Float3 equirectangular_direction(float u, float v) {
  const float azimuth = (u - 0.5F) * (2 * kPi);
  return {sin(v * kPi) * cos(azimuth), cos(v * kPi), sin(v * kPi) * sin(azimuth)};
}

float texel_solid_angle(int row, int width, int height) {
  const float step = kPi / to_float(height);
  return 4 * kPi / to_float(width) * sin((to_float(row) + 0.5F) * step) * sin(step / 2);
}

LightTree::LightTree(const FloatImage& environment) {
  gather_leaves(environment);
  finish_level(levels_.back());
  while (levels_.back().height > kRootRows) {
    const Image<Node>& children = levels_.back();
    Image<Node> parents(children.width / 2, children.height / 2);
    for (int y = 0; y < children.height; ++y) {
      for (int x = 0; x < children.width; ++x) {
        Node& parent = parents.at(x / 2, y / 2);
        add_patch(parent.patch, children.at(x, y).patch);
        parent.moment = parent.moment + children.at(x, y).moment;
      }
    }
    finish_level(parents);
    levels_.push_back(std::move(parents));
  }
}

void LightTree::gather_leaves(const FloatImage& environment) {
  Image<Node>& leaves = levels_.emplace_back(2 * kLeafRows, kLeafRows);
  // The texels of a small picture are split, so that no leaf stays empty.
  const Vec2<int> split = {(leaves.width - 1) / environment.width + 1, (leaves.height - 1) / environment.height + 1};
  const Vec2<int> size = {environment.width * split.x, environment.height * split.y};
  std::vector<Float3> headings(size.x);
  for (int x = 0; x < size.x; ++x)
    headings[x] = equirectangular_direction((to_float(x) + 0.5F) / to_float(size.x), 0.5F);

  parallel_for(leaves.height, [&](int leaf_y) {
    for (int y = leaf_y * size.y / leaves.height; y < (leaf_y + 1) * size.y / leaves.height; ++y) {
      const Float3 meridian = equirectangular_direction(0.5F, (to_float(y) + 0.5F) / to_float(size.y));
      const float solid_angle = texel_solid_angle(y, size.x, size.y);
      for (int x = 0; x < size.x; ++x) {
        Node& leaf = leaves.at(x * leaves.width / size.x, leaf_y);
        const Float3 power = xyz(environment.at(x / split.x, y / split.y)) * solid_angle;
        add_patch(leaf.patch, {{}, power, solid_angle});
        leaf.moment =
            leaf.moment + Float3{headings[x].x * meridian.x, meridian.y, headings[x].z * meridian.x} * luminance(power);
      }
    }
  });
}

void LightTree::finish_level(Image<Node>& level) {
  parallel_for(level.height, [&](int y) {
    const auto direction = [&](float x, float dy) {
      return equirectangular_direction(x / to_float(level.width), (to_float(y) + dy) / to_float(level.height));
    };
    const float radius =
        max(length(direction(0.5F, 0.5F) - direction(0, 0)), length(direction(0.5F, 0.5F) - direction(0, 1)));
    for (int x = 0; x < level.width; ++x) {
      Node& node = level.at(x, y);
      node.centre = direction(to_float(x) + 0.5F, 0.5F);
      node.radius = radius;
      const float power = luminance(node.patch.power);
      node.patch.direction = power > kTiny ? normalize(node.moment * (1 / power)) : node.centre;
    }
  });
}

struct LightTree::Query {
  Float3 axis;
  float spread;
  float lobe_width;
  std::vector<LightPatch>& patches;
};

void LightTree::cut(const Float3& axis, float spread, float alpha, std::vector<LightPatch>& patches) const {
  patches.clear();
  const Query query = {axis, spread, min(1.3F * alpha, 0.6F), patches};
  for (int y = 0; y < kRootRows; ++y) {
    for (int x = 0; x < 2 * kRootRows; ++x) descend(query, static_cast<int>(levels_.size()) - 1, x, y);
  }
}

void LightTree::descend(const Query& query, int level, int x, int y) const {
  constexpr float kChordOfRightAngle = 1.41421356F;
  const Node& node = levels_[level].at(x, y);
  const float gap = length(node.centre - query.axis) - node.radius - query.spread;
  if (gap > kChordOfRightAngle) return;
  if (level == 0 || node.radius < kCoarseness * clamp(gap, query.lobe_width, 0.6F)) {
    query.patches.push_back(node.patch);
    return;
  }
  for (int child = 0; child < 4; ++child) descend(query, level - 1, 2 * x + child % 2, 2 * y + child / 2);
}

}  // namespace tessera
