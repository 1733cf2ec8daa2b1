#pragma once

#include <string>
#include <vector>

#include <tessera/scene/gltf/document.hpp>

namespace tessera::gltf {

/// How the file's nodes hang together, in its own numbers.
struct NodeTree {
  std::vector<int> parents;  ///< -1 for a node without one, and for the roots.
  std::vector<int> roots;    ///< Of the scene that is drawn.
};

/// `wanted_scene` is a name or a number, or empty for the file's own choice. Throws unless the nodes form trees of a
/// bearable depth.
NodeTree read_node_tree(Document& document, const std::string& wanted_scene);

}  // namespace tessera::gltf
