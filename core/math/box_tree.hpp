#pragma once

#include <vector>

#include <tessera/core/math/host_algebra.hpp>

namespace tessera {

/// Finds which of many boxes touch another, without trying them all.
class BoxTree {
 public:
  BoxTree() = default;
  /// Empty boxes touch nothing.
  explicit BoxTree(const std::vector<Box>& boxes);

  /// Calls `visit(number)` for each box that touches `box`, until it returns false. The order is always the same.
  template <class Visit>
  void for_each_touching(const Box& box, Visit visit) const {
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool touches = node.box.touches(box);
      if (touches && node.number >= 0 && !visit(node.number)) return;
      i += touches ? 1 : node.size;
    }
  }

 private:
  /// A node's descendants follow it, so that a search skips them in one step.
  struct Node {
    Box box;
    int number;  ///< Of a leaf's box, or else -1.
    int size;    ///< Counts the node and its descendants.
  };
  using Leaves = std::vector<Node>::iterator;

  void add_subtree(Leaves begin, Leaves end);

  std::vector<Node> nodes_;
};

}  // namespace tessera
