#include <algorithm>

#include <tessera/core/io/png/prefix_codes.hpp>

namespace tessera::internal {
namespace {

/// The depth of each symbol in a Huffman tree.
std::vector<std::uint32_t> huffman_lengths(const std::vector<std::uint32_t>& counts) {
  struct Node {
    std::uint32_t weight;
    int symbol;
    std::size_t parent = 0;
    std::uint32_t depth = 0;
  };
  std::vector<Node> nodes;
  for (int symbol = 0; symbol < std::ssize(counts); ++symbol) {
    if (counts[symbol] > 0) nodes.push_back({counts[symbol], symbol});
  }
  std::ranges::stable_sort(nodes, {}, &Node::weight);

  // Branches are made in rising weight too, so the lightest node is the next leaf or the next branch.
  const std::size_t leaves = nodes.size();
  for (std::size_t leaf = 0, branch = leaves; nodes.size() < 2 * leaves - 1;) {
    std::uint32_t weight = 0;
    for (int child = 0; child < 2; ++child) {
      const bool takes_leaf = leaf < leaves && (branch == nodes.size() || nodes[leaf].weight <= nodes[branch].weight);
      Node& lightest = nodes[takes_leaf ? leaf++ : branch++];
      lightest.parent = nodes.size();
      weight += lightest.weight;
    }
    nodes.push_back({weight, -1});
  }
  std::vector<std::uint32_t> lengths(counts.size());
  for (std::size_t i = nodes.size() - 1; i-- > 0;) {
    nodes[i].depth = nodes[nodes[i].parent].depth + 1;
    if (i < leaves) lengths[nodes[i].symbol] = nodes[i].depth;
  }
  return lengths;
}

}  // namespace

Code reversed_code(std::uint32_t number, std::uint32_t length) {
  Code code{0, length};
  for (std::uint32_t bit = 0; bit < length; ++bit) code.bits |= (number >> bit & 1) << (length - 1 - bit);
  return code;
}

std::vector<Code> huffman_codes(std::vector<std::uint32_t> counts, std::uint32_t longest) {
  std::vector<std::uint32_t> lengths = huffman_lengths(counts);
  for (std::uint32_t least = 4; std::ranges::max(lengths) > longest; least *= 2) {
    // Rare symbols that count as less rare make a shallower tree.
    for (std::uint32_t& count : counts) count = count == 0 ? 0 : std::max(count, least);
    lengths = huffman_lengths(counts);
  }
  std::vector<Code> codes(counts.size());
  for (std::uint32_t length = 1, next = 0; length <= longest; ++length, next *= 2) {
    for (int symbol = 0; symbol < std::ssize(counts); ++symbol) {
      if (lengths[symbol] == length) codes[symbol] = reversed_code(next++, length);
    }
  }
  return codes;
}

}  // namespace tessera::internal
