#include <algorithm>
#include <utility>

#include <tessera/core/math/box_tree.hpp>

namespace tessera {

BoxTree::BoxTree(const std::vector<Box>& boxes) {
  std::vector<Node> leaves;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    if (!boxes[i].empty() && std::isfinite(boxes[i].radius())) leaves.push_back({boxes[i], static_cast<int>(i), 1});
  }
  nodes_.reserve(2 * leaves.size());
  if (!leaves.empty()) add_subtree(leaves.begin(), leaves.end());
}

void BoxTree::add_subtree(Leaves begin, Leaves end) {
  if (end - begin == 1) return nodes_.push_back(*begin);
  Box all;
  Box centres;
  for (auto leaf = begin; leaf != end; ++leaf) {
    all.add(leaf->box);
    centres.add(leaf->box.centre());
  }
  const glm::dvec3 sides = centres.high - centres.low;
  const int axis = sides.x >= std::max(sides.y, sides.z) ? 0 : sides.y >= sides.z ? 1 : 2;
  // No two keys are equal, so every library finds the same halves.
  const auto key = [&](const Node& leaf) { return std::pair(leaf.box.low[axis] + leaf.box.high[axis], leaf.number); };
  const auto middle = begin + (end - begin) / 2;
  std::nth_element(begin, middle, end, [&](const Node& a, const Node& b) { return key(a) < key(b); });
  nodes_.push_back({all, -1, static_cast<int>(2 * (end - begin) - 1)});
  add_subtree(begin, middle);
  add_subtree(middle, end);
}

}  // namespace tessera
