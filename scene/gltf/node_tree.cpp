#include <iterator>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/scene/gltf/node_tree.hpp>
#include <tessera/scene/loading/selection.hpp>

namespace tessera::gltf {
namespace {

std::vector<int> find_parents(const Json& nodes) {
  if (nodes.size() > kMaxNodes)
    throw LimitError(fmt::format("the file has {} nodes; the limit is {}", nodes.size(), kMaxNodes));
  std::vector<int> parents(nodes.size(), -1);
  for (int node = 0; node < std::ssize(parents); ++node) {
    for (const Json& child : nodes.at(node)["children"].items()) {
      int& parent = parents[child.index_into(nodes)];
      if (parent >= 0)
        child.fail(fmt::format("nodes[{}] is already a child of nodes[{}], so the nodes form a cycle or share a child",
                               child.integer(), parent));
      parent = node;
    }
  }

  constexpr int kClimbing = -1;
  std::vector<int> depths(parents.size());
  for (int start = 0; start < std::ssize(parents); ++start) {
    std::vector<int> climbed;
    int node = start;
    for (; node >= 0 && depths[node] == 0; node = parents[node]) {
      depths[node] = kClimbing;
      climbed.push_back(node);
    }
    int depth = node < 0 ? 0 : depths[node];
    if (depth == kClimbing) nodes.at(node).fail("is its own ancestor: the nodes form a cycle");
    for (; !climbed.empty(); climbed.pop_back()) depths[climbed.back()] = ++depth;
    if (depth > kMaxNesting)
      throw LimitError(fmt::format("nodes[{}] is nested {} deep; the limit is {}", start, depth, kMaxNesting));
  }
  return parents;
}

Json choose_scene(Document& document, const std::string& wanted) {
  const Json scenes = document.root()["scenes"];
  int chosen = 0;
  if (!wanted.empty()) {
    std::vector<std::string> names;
    for (const Json& scene : scenes.items()) names.push_back(document.repairs().name_of(scene));
    chosen = select_by_name_or_number(names, wanted, "scene");
  } else if (const Json index = document.root()["scene"]) {
    document.repairs().attempt([&] { chosen = index.index_into(scenes); }, "the first scene is drawn");
  }
  return scenes.at(chosen);
}

/// A scene may list only roots, but some exporters list other nodes too. One that the scene holds anyway stays where it
/// hangs, and any other is cut from its parent.
void add_roots(const Json& listed, const Json& nodes, NodeTree& tree, Repairs& repairs) {
  std::vector<bool> is_listed(tree.parents.size());
  for (const Json& json : listed.items()) is_listed[json.index_into(nodes)] = true;
  for (const Json& json : listed.items()) {
    const int node = json.index_into(nodes);
    int ancestor = tree.parents[node];
    while (ancestor >= 0 && !is_listed[ancestor]) ancestor = tree.parents[ancestor];
    if (tree.parents[node] >= 0) {
      repairs.warn(
          fmt::format("{}: nodes[{}] is no root, but has the parent nodes[{}]", json.path(), node, tree.parents[node]),
          ancestor >= 0 ? "it is drawn once, under that parent" : "it is drawn as a root");
    }
    if (ancestor >= 0) continue;
    tree.parents[node] = -1;
    tree.roots.push_back(node);
  }
}

}  // namespace

NodeTree read_node_tree(Document& document, const std::string& wanted_scene) {
  const Json nodes = document.root()["nodes"];
  NodeTree tree{find_parents(nodes)};
  if (document.root()["scenes"].size() == 0 && wanted_scene.empty()) {
    for (int node = 0; node < std::ssize(tree.parents); ++node) {
      if (tree.parents[node] < 0) tree.roots.push_back(node);
    }
    return tree;
  }
  const Json listed = choose_scene(document, wanted_scene)["nodes"];
  if (nodes.size() == 0 && listed.size() > 0) {
    document.repairs().warn(listed.path() + ": the file has no nodes", "every mesh is drawn");
  } else {
    add_roots(listed, nodes, tree, document.repairs());
  }
  return tree;
}

}  // namespace tessera::gltf
