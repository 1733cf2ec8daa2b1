#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <glm/mat4x3.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/gltf/materials.hpp>
#include <tessera/scene/gltf/node_parts.hpp>
#include <tessera/scene/gltf/primitive.hpp>
#include <tessera/scene/gltf/read_gltf.hpp>
#include <tessera/scene/loading/draw_count.hpp>
#include <tessera/scene/loading/selection.hpp>

namespace tessera {
namespace gltf {
namespace {

/// The parent of each node, or -1. Throws unless the nodes form trees of a bearable depth.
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

void read_transform(const Json& json, Node& node) {
  const auto [tx, ty, tz] = json["translation"].numbers<3>({0, 0, 0});
  const auto [x, y, z, w] = json["rotation"].numbers<4>({0, 0, 0, 1});
  const auto [sx, sy, sz] = json["scale"].numbers<3>({1, 1, 1});
  node.trs = {{tx, ty, tz}, {w, x, y, z}, {sx, sy, sz}};
  if (const Json matrix = json["matrix"]) {
    node.trs = {};
    // The last row of an affine matrix is fixed.
    const auto m = matrix.numbers<16>({});
    node.transform =
        glm::dmat4(glm::dmat4x3(m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]));
  }
}

/// Builds a Scene from one of the file's scenes, and reads only what that one uses.
class SceneReader {
 public:
  explicit SceneReader(Document& document)
      : document_(document),
        root_(document.root()),
        nodes_(root_["nodes"]),
        parents_(find_parents(nodes_)),
        node_numbers_(parents_.size(), -1),
        materials_(document) {}

  Scene read(const std::string& wanted_scene) {
    for (const Json& variant : root_.extension("KHR_materials_variants")["variants"].items()) {
      scene_.variants.push_back(variant["name"].text());
    }
    for (const int root : find_roots(wanted_scene)) add_tree(root, true);
    if (nodes_.size() == 0) add_loose_meshes();
    connect_joints();
    for (const auto& [node, instancing] : instanced_) scene_.nodes[node].copies = read_copies(document_, instancing);
    scene_.animations = read_animations(document_, node_numbers_);
    read_used(root_["cameras"], read_camera, &Node::camera, scene_.cameras);
    read_used(light_list(), read_light, &Node::light, scene_.lights);

    document_.run_deferred();
    scene_.materials = materials_.finish();
    check_joint_numbers();
    scene_.warnings = document_.warnings();
    return std::move(scene_);
  }

 private:
  struct PlannedMesh {
    std::vector<int> primitives;
    std::uint64_t triangles = 0;
  };

  Json light_list() const { return root_.extension("KHR_lights_punctual")["lights"]; }

  std::vector<int> find_roots(const std::string& wanted) const {
    const Json scenes = root_["scenes"];
    std::vector<int> roots;
    if (scenes.size() == 0 && wanted.empty()) {
      for (int node = 0; node < std::ssize(parents_); ++node) {
        if (parents_[node] < 0) roots.push_back(node);
      }
      return roots;
    }
    int chosen = root_["scene"] ? root_["scene"].index_into(scenes) : 0;
    if (!wanted.empty()) {
      std::vector<std::string> names;
      for (const Json& scene : scenes.items()) names.push_back(scene["name"].text());
      chosen = select_by_name_or_number(names, wanted, "scene");
    }
    for (const Json& root : scenes.at(chosen)["nodes"].items()) {
      const int node = root.index_into(nodes_);
      if (parents_[node] >= 0)
        root.fail(fmt::format("nodes[{}] is no root, but a child of nodes[{}]", node, parents_[node]));
      roots.push_back(node);
    }
    return roots;
  }

  /// Depth first, so that a parent comes before its children.
  void add_tree(int root, bool with_contents) {
    if (node_numbers_[root] >= 0) return;
    for (std::vector<int> waiting{root}; !waiting.empty();) {
      const int index = waiting.back();
      waiting.pop_back();
      const Json json = nodes_.at(index);
      Node node{.name = json["name"].text(), .parent = index == root ? -1 : node_numbers_[parents_[index]]};
      read_transform(json, node);
      if (with_contents) read_contents(json, node);
      node_numbers_[index] = static_cast<int>(scene_.nodes.size());
      scene_.nodes.push_back(std::move(node));
      const Json children = json["children"];
      for (std::size_t i = children.size(); i > 0; --i) waiting.push_back(children.at(i - 1).index_into(nodes_));
    }
  }

  void read_contents(const Json& json, Node& node) {
    if (const Json camera = json["camera"]) node.camera = camera.index_into(root_["cameras"]);
    if (const Json light = json.extension("KHR_lights_punctual")["light"]) node.light = light.index_into(light_list());
    if (!json["mesh"]) {
      drawn_.add_node(1, 0, 0);
      return;
    }
    const PlannedMesh& mesh = plan_mesh(json["mesh"].index_into(root_["meshes"]));
    const Json instancing = json.extension("EXT_mesh_gpu_instancing");
    const std::uint64_t copies = count_copies(document_, instancing);
    drawn_.add_node(copies, mesh.primitives.size(), mesh.triangles);
    if (copies > 0) node.primitives = mesh.primitives;
    if (instancing) instanced_.emplace_back(static_cast<int>(scene_.nodes.size()), instancing);
    for (const Json& weight : json["weights"].items())
      node.morph_weights.push_back(static_cast<float>(weight.number()));
    if (const Json skin = json["skin"]) {
      const auto [entry, is_new] =
          skins_.try_emplace(skin.index_into(root_["skins"]), static_cast<int>(scene_.skins.size()));
      if (is_new) scene_.skins.push_back(read_skin(document_, document_.follow(skin, "skins")));
      node.skin = entry->second;
    }
  }

  /// A file without nodes is a library of meshes, and the only way to show it is to show them all.
  void add_loose_meshes() {
    for (int index = 0; index < static_cast<int>(root_["meshes"].size()); ++index) {
      const PlannedMesh& mesh = plan_mesh(index);
      drawn_.add_node(1, mesh.primitives.size(), mesh.triangles);
      scene_.nodes.push_back({.primitives = mesh.primitives});
    }
  }

  const PlannedMesh& plan_mesh(int index) {
    const auto [entry, is_new] = meshes_.try_emplace(index);
    PlannedMesh& mesh = entry->second;
    if (!is_new) return mesh;
    const Json json = root_["meshes"].at(index);
    for (const Json& part : json["primitives"].items()) {
      // Images take longest, so their jobs go first.
      const int material = materials_.use(part["material"]);
      std::optional<PlannedPrimitive> planned = plan_primitive(document_, part, json["weights"]);
      if (!planned) continue;
      document_.reserve(json["name"].text().size(), 1, json);
      planned->primitive.name = json["name"].text();
      planned->primitive.material = material;
      planned->primitive.variant_materials = read_variants(part);
      mesh.primitives.push_back(static_cast<int>(scene_.primitives.size()));
      mesh.triangles += planned->triangles;
      scene_.primitives.push_back(std::move(planned->primitive));
    }
    return mesh;
  }

  std::map<int, int> read_variants(const Json& primitive) {
    std::map<int, int> materials;
    for (const Json& mapping : primitive.extension("KHR_materials_variants")["mappings"].items()) {
      for (const Json& variant : mapping["variants"].items()) {
        materials[variant.index_into(root_.extension("KHR_materials_variants")["variants"])] =
            materials_.use(mapping["material"]);
      }
    }
    return materials;
  }

  /// Some exporters leave the skeleton out of the scene, so its tree may have to be added.
  void connect_joints() {
    for (Skin& skin : scene_.skins) {
      for (Joint& joint : skin.joints) {
        int root = joint.node;
        while (node_numbers_[root] < 0 && parents_[root] >= 0) root = parents_[root];
        add_tree(root, false);
        joint.node = node_numbers_[joint.node];
      }
    }
  }

  /// Reads the cameras or lights that nodes carry, in the file's order, and renumbers the nodes' references.
  template <class T>
  void read_used(const Json& list, T (*read_one)(const Json&), int Node::*member, std::vector<T>& into) {
    std::map<int, int> numbers;
    for (const Node& node : scene_.nodes) {
      if (node.*member >= 0) numbers.try_emplace(node.*member);
    }
    for (auto& [in_file, in_scene] : numbers) {
      in_scene = static_cast<int>(into.size());
      into.push_back(read_one(list.at(in_file)));
    }
    for (Node& node : scene_.nodes) {
      if (node.*member >= 0) node.*member = numbers[node.*member];
    }
  }

  void check_joint_numbers() const {
    std::vector<std::size_t> needed;
    for (const Primitive& primitive : scene_.primitives)
      needed.push_back(primitive.deformation ? primitive.deformation->joints_needed() : 0);
    for (std::size_t index = 0; index < node_numbers_.size(); ++index) {
      if (node_numbers_[index] < 0) continue;
      const Node& node = scene_.nodes[node_numbers_[index]];
      for (const int primitive : node.primitives) {
        if (node.skin < 0 || needed[primitive] <= scene_.skins[node.skin].joints.size()) continue;
        nodes_.at(index)["skin"].fail(fmt::format("has {} joints, but the mesh follows joint {}",
                                                  scene_.skins[node.skin].joints.size(), needed[primitive] - 1));
      }
    }
  }

  Document& document_;
  Json root_;
  Json nodes_;
  std::vector<int> parents_;
  Scene scene_;
  DrawCount drawn_;
  // Each of these leads from the file's numbers to the scene's.
  std::vector<int> node_numbers_;
  Materials materials_;
  std::map<int, PlannedMesh> meshes_;
  std::map<int, int> skins_;

  std::vector<std::pair<int, Json>> instanced_;
};

}  // namespace
}  // namespace gltf

Scene read_gltf(std::span<const std::uint8_t> file, const std::filesystem::path& path, const LoadOptions& options,
                std::uint64_t memory_limit) {
  const auto in_file = [&](std::string_view message) {
    return fmt::format("{}: {}", printable(path.string()), message);
  };
  try {
    const AssetFiles files(path, options.asset_root, &options.memory);
    gltf::Document document(file, files, memory_limit);
    Scene scene = gltf::SceneReader(document).read(options.scene);
    scene.files = files.found();
    for (std::string& warning : scene.warnings) warning = in_file(warning);
    return scene;
  } catch (const DataError& error) {
    throw DataError(in_file(error.what()));
  } catch (const LimitError& error) {
    throw LimitError(in_file(error.what()));
  } catch (const FileError& error) {
    throw FileError(in_file(error.what()));
  }
}

}  // namespace tessera
