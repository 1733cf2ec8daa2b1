// Builds from the root down. A ray meets a box about in proportion to its surface, so each cut is the one that leaves
// the least of surface times triangles (MacDonald and Booth 1990), among a few evenly spaced candidates (Wald 2007).

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <tessera/core/lanes.hpp>
#include <tessera/rasterizer/rays/tree_builder.hpp>

namespace tessera {
namespace ray_tree {
namespace {

constexpr int kBins = 16;
/// A part with more triangles is cut again if its node has room.
constexpr int kSmallLeaf = 8;
/// From here on parts are halved, so that no arrangement of triangles can make the tree deeper than it may be.
constexpr int kLastFreeDepth = RayTree::kMostDepth - 30;

struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::infinity()};
  glm::vec3 high{-std::numeric_limits<float>::infinity()};

  void add(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  glm::vec3 centre() const { return (low + high) * 0.5F; }
  float surface() const {
    const glm::vec3 size = high - low;
    return size.x * size.y + size.y * size.z + size.z * size.x;
  }
};

struct Item {
  Bounds bounds;
  std::int32_t number;
};

struct Part {
  explicit Part(std::span<Item> members) : items(members) {
    for (const Item& item : items) {
      bounds.add(item.bounds);
      centres.add({item.bounds.centre(), item.bounds.centre()});
    }
  }

  std::span<Item> items;
  Bounds bounds, centres;
};

/// What lies in one slice of a part, or on one side of a cut.
struct Bin {
  Bounds bounds;
  int count = 0;

  void add(const Bin& other) {
    bounds.add(other.bounds);
    count += other.count;
  }
  /// A register tests several triangles for the price of one.
  float cost() const { return bounds.surface() * to_float((count + 3) / 4); }
};

/// Moves the triangles of the first side to the front, and returns how many they are. 0 if all share one centre.
std::size_t cut_cheapest(const Part& part) {
  const glm::vec3 scale = (kBins - 0.01F) / glm::max(part.centres.high - part.centres.low, 1e-30F);
  const auto bins_of = [&](const Item& item) { return glm::ivec3((item.bounds.centre() - part.centres.low) * scale); };
  std::array<std::array<Bin, kBins>, 3> bins;
  for (const Item& item : part.items) {
    const glm::ivec3 places = bins_of(item);
    for (int axis = 0; axis < 3; ++axis) bins[axis][places[axis]].add({item.bounds, 1});
  }

  float least = std::numeric_limits<float>::infinity();
  int best_axis = 0;
  int best_cut = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Bin, kBins> from = bins[axis];
    for (int bin = kBins - 2; bin > 0; --bin) from[bin].add(from[bin + 1]);
    Bin before;
    for (int cut = 1; cut < kBins; ++cut) {
      before.add(bins[axis][cut - 1]);
      if (before.count == 0 || from[cut].count == 0 || before.cost() + from[cut].cost() >= least) continue;
      least = before.cost() + from[cut].cost();
      best_axis = axis;
      best_cut = cut;
    }
  }
  const auto is_before = [&](const Item& item) { return bins_of(item)[best_axis] < best_cut; };
  return std::partition(part.items.begin(), part.items.end(), is_before) - part.items.begin();
}

std::pair<Part, Part> cut(const Part& part, int depth) {
  std::size_t first = depth < kLastFreeDepth ? cut_cheapest(part) : 0;
  if (first == 0) {
    first = part.items.size() / 2;
    std::ranges::nth_element(part.items, part.items.begin() + first, {}, &Item::number);
  }
  return {Part(part.items.first(first)), Part(part.items.subspan(first))};
}

/// Cuts the largest of the parts again and again, until they fill a node.
std::vector<Part> children_of(const Part& whole, int depth) {
  const auto urgency = [](const Part& part) {
    return part.items.size() > kSmallLeaf
               ? std::pair(part.items.size() > RayTree::kWidth ? 2 : 1, part.bounds.surface())
               : std::pair(0, 0.0F);
  };
  std::vector<Part> parts = {whole};
  while (parts.size() < RayTree::kWidth) {
    Part& largest = *std::ranges::max_element(parts, {}, urgency);
    if (largest.items.size() <= kSmallLeaf) break;
    const auto [first, second] = cut(largest, depth);
    largest = first;
    parts.push_back(second);
  }
  // Shadow rays start with the last. Few triangles in a large box are the likeliest to stop them, for the least work.
  std::ranges::stable_sort(parts, {}, [](const Part& part) {
    return part.bounds.surface() / sqrt(static_cast<float>(part.items.size() + 1));
  });
  return parts;
}

struct Writer {
  std::span<const RayTriangle> triangles;
  std::vector<RayTree::Node>& nodes;
  std::vector<std::int32_t>& leaves;

  std::int32_t add_leaf(std::span<Item> items) const {
    // Standard libraries leave a partition's sides in different orders.
    std::ranges::sort(items, {}, &Item::number);
    const std::size_t start = leaves.size();
    const std::size_t pitch = (items.size() + 3) / 4 * 4;
    leaves.resize(start + 10 * pitch);
    for (std::size_t i = 0; i < items.size(); ++i) {
      const RayTriangle& triangle = triangles[items[i].number];
      std::size_t place = start + i;
      for (const Float3& corner : triangle.corners) {
        for (const float x : {corner.x, corner.y, corner.z}) leaves[std::exchange(place, place + pitch)] = to_bits(x);
      }
      leaves[place] = items[i].number * 4 + static_cast<int>(triangle.obstacle);
    }
    return ~static_cast<std::int32_t>(start / 8 * RayTree::kWidth + items.size() - 1);
  }

  std::int32_t add_node(const Part& whole, int depth) const {
    const std::size_t number = nodes.size();
    nodes.emplace_back();
    const std::vector<Part> parts = children_of(whole, depth);
    RayTree::Node node{};
    for (std::size_t i = 0; i < RayTree::kWidth; ++i) {
      const bool is_used = i < parts.size() && !parts[i].items.empty();
      const Bounds bounds = is_used ? parts[i].bounds : Bounds();
      for (int axis = 0; axis < 3; ++axis) {
        node.sides[axis][0][i] = bounds.low[axis];
        node.sides[axis][1][i] = bounds.high[axis];
      }
      if (!is_used) continue;
      node.children[i] =
          parts[i].items.size() > RayTree::kWidth ? add_node(parts[i], depth + 1) : add_leaf(parts[i].items);
    }
    nodes[number] = node;
    return static_cast<std::int32_t>(number);
  }
};

/// With room for the rounding in the test of the triangle.
Bounds bounds_of(const RayTriangle& triangle) {
  Bounds bounds;
  for (const auto& [x, y, z] : triangle.corners) bounds.add({{x, y, z}, {x, y, z}});
  const glm::vec3 reach = glm::max(-bounds.low, bounds.high);
  const float margin = std::max({reach.x, reach.y, reach.z}) * 0x1p-21F;
  return {bounds.low - margin, bounds.high + margin};
}

}  // namespace
}  // namespace ray_tree

BuiltRayTree::BuiltRayTree(std::span<const RayTriangle> triangles) {
  std::vector<ray_tree::Item> items;
  items.reserve(triangles.size());
  for (const RayTriangle& triangle : triangles) {
    items.push_back({ray_tree::bounds_of(triangle), static_cast<std::int32_t>(items.size())});
  }
  ray_tree::Writer{triangles, nodes_, leaves_}.add_node(ray_tree::Part(items), 1);
  leaves_.resize(leaves_.size() + RayTree::kWidth);  // A register may reach past the last leaf.
}

}  // namespace tessera
