#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <glm/mat4x3.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/gltf/animations.hpp>
#include <tessera/scene/gltf/materials.hpp>
#include <tessera/scene/gltf/node_parts.hpp>
#include <tessera/scene/gltf/node_tree.hpp>
#include <tessera/scene/gltf/primitive.hpp>
#include <tessera/scene/gltf/read_gltf.hpp>
#include <tessera/scene/loading/draw_count.hpp>

namespace tessera {
namespace gltf {
namespace {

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
  SceneReader(Document& document, const LoadOptions& options)
      : document_(document),
        repairs_(document.repairs()),
        root_(document.root()),
        nodes_(root_["nodes"]),
        tree_(read_node_tree(document, options.scene)),
        compact_(options.compact),
        numbering_{std::vector<int>(tree_.parents.size(), -1)},
        materials_(document) {}

  Scene read() {
    for (const Json& variant : variant_list().items()) scene_.variants.push_back(repairs_.name_of(variant));
    for (const int root : tree_.roots) add_tree(root, true);
    if (nodes_.size() == 0) add_loose_meshes();
    connect_joints();
    for (const auto& [node, instancing] : instanced_) scene_.nodes[node].copies = read_copies(document_, instancing);
    numbering_.cameras = read_used(root_["cameras"], read_camera, &Node::camera, scene_.cameras);
    numbering_.lights = read_used(light_list(), read_light, &Node::light, scene_.lights);
    scene_.animations = read_animations(document_, scene_, numbering_, materials_, compact_);

    document_.run_deferred();
    scene_.materials = materials_.finish();
    check_joint_numbers();
    for (std::size_t i = 0; i < scene_.primitives.size(); ++i)
      warn_of_missing_uvs(scene_.primitives[i], primitive_paths_[i]);
    scene_.warnings = document_.warnings();
    return std::move(scene_);
  }

 private:
  struct PlannedMesh {
    std::vector<int> primitives;
    std::uint64_t triangles = 0;
  };

  Json light_list() const { return root_.extension("KHR_lights_punctual")["lights"]; }
  Json variant_list() const { return root_.extension("KHR_materials_variants")["variants"]; }

  /// -1 if `index` is absent or names nothing.
  int index_or_none(const Json& index, const Json& list) {
    int number = -1;
    if (index) repairs_.attempt([&] { number = index.index_into(list); }, "it is ignored");
    return number;
  }

  /// Depth first, so that a parent comes before its children.
  void add_tree(int root, bool with_contents) {
    if (numbering_.nodes[root] >= 0) return;
    for (std::vector<int> waiting{root}; !waiting.empty();) {
      const int index = waiting.back();
      waiting.pop_back();
      const Json json = nodes_.at(index);
      Node node{.name = repairs_.name_of(json), .parent = index == root ? -1 : numbering_.nodes[tree_.parents[index]]};
      read_transform(json, node);
      if (with_contents) read_contents(json, node);
      numbering_.nodes[index] = static_cast<int>(scene_.nodes.size());
      scene_.nodes.push_back(std::move(node));
      const Json children = json["children"];
      for (std::size_t i = children.size(); i > 0; --i) {
        const int child = children.at(i - 1).index_into(nodes_);
        if (tree_.parents[child] == index) waiting.push_back(child);
      }
    }
  }

  void read_contents(const Json& json, Node& node) {
    repairs_.attempt([&] {
      if (const Json visible = json.extension("KHR_node_visibility")["visible"]) node.visible = visible.flag();
    });
    node.camera = index_or_none(json["camera"], root_["cameras"]);
    node.light = index_or_none(json.extension("KHR_lights_punctual")["light"], light_list());
    // Only where there are no meshes at all can no geometry have been lost.
    if (!json["mesh"] || (root_["meshes"].size() == 0 && index_or_none(json["mesh"], root_["meshes"]) < 0)) {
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
    if (const int skin = index_or_none(json["skin"], root_["skins"]); skin >= 0) {
      const auto [entry, is_new] = skins_.try_emplace(skin, static_cast<int>(scene_.skins.size()));
      if (is_new) scene_.skins.push_back(read_skin(document_, root_["skins"].at(skin)));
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
      std::optional<PlannedPrimitive> planned = plan_primitive(document_, part, json["weights"], compact_);
      if (!planned) continue;
      planned->primitive.name = repairs_.name_of(json);
      document_.reserve(planned->primitive.name.size(), 1, json);
      planned->primitive.material = material;
      planned->primitive.variant_materials = read_variants(part);
      mesh.primitives.push_back(static_cast<int>(scene_.primitives.size()));
      mesh.triangles += planned->triangles;
      scene_.primitives.push_back(std::move(planned->primitive));
      primitive_paths_.push_back(part.path());
    }
    return mesh;
  }

  std::map<int, int> read_variants(const Json& primitive) {
    std::map<int, int> materials;
    for (const Json& mapping : primitive.extension("KHR_materials_variants")["mappings"].items()) {
      for (const Json& variant : mapping["variants"].items()) {
        const int number = index_or_none(variant, variant_list());
        if (number >= 0) materials[number] = materials_.use(mapping["material"]);
      }
    }
    return materials;
  }

  /// Some exporters leave the skeleton out of the scene, so its tree may have to be added.
  void connect_joints() {
    for (Skin& skin : scene_.skins) {
      for (Joint& joint : skin.joints) {
        int root = joint.node;
        while (numbering_.nodes[root] < 0 && tree_.parents[root] >= 0) root = tree_.parents[root];
        add_tree(root, false);
        joint.node = numbering_.nodes[joint.node];
      }
    }
  }

  /// Reads the cameras or lights that nodes carry, in the file's order, and renumbers the nodes' references.
  template <class T>
  std::map<int, int> read_used(const Json& list, T (*read_one)(const Json&), int Node::*member, std::vector<T>& into) {
    std::set<int> used;
    for (const Node& node : scene_.nodes) {
      if (node.*member >= 0) used.insert(node.*member);
    }
    std::map<int, int> numbers;
    for (const int in_file : used) {
      const Json json = list.at(in_file);
      if (!repairs_.attempt([&] { into.push_back(read_one(json)); }, json.path() + " is left out")) continue;
      numbers[in_file] = static_cast<int>(into.size()) - 1;
    }
    for (Node& node : scene_.nodes) node.*member = numbers.contains(node.*member) ? numbers[node.*member] : -1;
    return numbers;
  }

  void warn_of_missing_uvs(const Primitive& primitive, const std::string& path) {
    const Mesh& mesh = *primitive.mesh;
    const auto has_set = [&](int set) { return set < std::ssize(mesh.uv_sets) && !mesh.uv_sets[set].empty(); };
    const auto check = [&](int material) {
      for (const TextureMap& map : scene_.materials[material].maps) {
        if (!map.image || mesh.indices.empty() || has_set(map.uv_set)) continue;
        repairs_.warn(
            fmt::format("{} has no TEXCOORD_{}, which a texture of materials[{}] reads", path, map.uv_set, material),
            has_set(0) ? "the first UV set is used" : "the texture shows one colour");
      }
    };
    check(primitive.material);
    for (const auto& [variant, material] : primitive.variant_materials) check(material);
  }

  void check_joint_numbers() const {
    std::vector<std::size_t> needed;
    for (const Primitive& primitive : scene_.primitives)
      needed.push_back(primitive.deformation ? primitive.deformation->joints_needed() : 0);
    for (std::size_t index = 0; index < numbering_.nodes.size(); ++index) {
      if (numbering_.nodes[index] < 0) continue;
      const Node& node = scene_.nodes[numbering_.nodes[index]];
      for (const int primitive : node.primitives) {
        if (node.skin < 0 || needed[primitive] <= scene_.skins[node.skin].joints.size()) continue;
        nodes_.at(index)["skin"].fail(fmt::format("has {} joints, but the mesh follows joint {}",
                                                  scene_.skins[node.skin].joints.size(), needed[primitive] - 1));
      }
    }
  }

  Document& document_;
  Repairs& repairs_;
  Json root_;
  Json nodes_;
  NodeTree tree_;
  bool compact_;
  Scene scene_;
  DrawCount drawn_;
  // Each of these leads from the file's numbers to the scene's.
  Numbering numbering_;
  Materials materials_;
  std::map<int, PlannedMesh> meshes_;
  std::map<int, int> skins_;

  std::vector<std::pair<int, Json>> instanced_;
  std::vector<std::string> primitive_paths_;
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
    Scene scene = gltf::SceneReader(document, options).read();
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
