#include <algorithm>
#include <cstdint>
#include <span>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>
#include <xxhash.h>

#include <tessera/core/math/host_algebra.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/pictures/inventory.hpp>
#include <tessera/shading/material_table.hpp>

namespace tessera::detail {
namespace inventory {
namespace {

constexpr std::string_view kFirstLine = "version 1";
/// Of each kind. The others share one hash, so that a golden of a huge scene stays small.
constexpr std::size_t kMostSubjects = 500;

class Hash {
 public:
  /// The items must have no padding.
  template <class Items>
  Hash& add(const Items& items) {
    const auto bytes = std::as_bytes(std::span(items));
    if (!bytes.empty()) value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
    return *this;
  }

  /// Empty if nothing was added.
  std::string text() const { return value_ == 0 ? "" : fmt::format("{}{:08x}", kHashMark, value_ >> 32); }

 private:
  std::uint64_t value_ = 0;
};

template <class Vector>
std::string triple(const Vector& v) {
  return fmt::format("{:.7g},{:.7g},{:.7g}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

template <class Named>
std::vector<std::string> subjects_of(const std::vector<Named>& things, std::string_view kind) {
  std::vector<std::string> subjects;
  std::map<std::string, int> namesakes;
  for (const Named& thing : things) {
    const int count = ++namesakes[thing.name];
    const std::string name =
        fmt::format("\"{}\"{}", printable(thing.name), count > 1 ? fmt::format(" ({})", count) : "");
    subjects.push_back(fmt::format("{} {}", kind, thing.name.empty() ? std::to_string(subjects.size()) : name));
  }
  return subjects;
}

using ImageHashes = std::map<const TextureImage*, std::string>;

Facts material_facts(const Material& material, ImageHashes& known) {
  constexpr std::array<const char*, 4> kWorkflows = {"metallic-roughness", "specular-glossiness", "classic", "unlit"};
  constexpr std::array<const char*, 3> kAlphaModes = {"opaque", "mask", "blend"};
  Facts facts = {{"workflow", kWorkflows.at(static_cast<std::size_t>(material.workflow))},
                 {"alpha-mode", kAlphaModes.at(static_cast<std::size_t>(material.alpha_mode))},
                 {"double-sided", material.double_sided ? "on" : "off"}};
  for (const MaterialField& field : material_table()) {
    const Float3 value = field.get(material);
    facts[std::string(field.name)] = field.color != nullptr ? triple(value) : fmt::format("{:.7g}", value.x);
  }
  for (const MapInfo& info : kMapTable) {
    const TextureMap& map = material.map(info.map);
    if (!map.image) continue;
    std::string& texels = known[map.image.get()];
    if (texels.empty()) texels = Hash().add(map.image->samples8).add(map.image->samples16).text();
    facts[fmt::format("{} map", info.name)] = texels;
    if (map.uv_set == 0 && map.transform == UvTransform{} && map.sampler == Sampler{}) continue;
    const Sampler& sampler = map.sampler;
    const std::array<int, 6> choices = {map.uv_set,
                                        static_cast<int>(sampler.wrap_u),
                                        static_cast<int>(sampler.wrap_v),
                                        sampler.magnify_linear ? 1 : 0,
                                        sampler.minify_linear ? 1 : 0,
                                        static_cast<int>(sampler.mip)};
    facts[fmt::format("{} map's transform or sampler", info.name)] =
        Hash().add(choices).add(map.transform.u_row).add(map.transform.v_row).text();
  }
  return facts;
}

/// Its place is that in its parent, so that only the node that was moved is named, and not all below it.
Facts placement_facts(const Node& node) {
  const glm::dmat4 local = node.transform * node.trs.matrix();
  glm::dvec3 scale;
  std::string axes;
  for (int i = 0; i < 3; ++i) {
    scale[i] = glm::length(glm::dvec3(local[i]));
    axes += triple(glm::round(unit_or(glm::dvec3(local[i]), {0, 0, 0}) * 1e6)) + " ";
  }
  return {{"position", triple(local[3])},
          {"scale", triple(scale)},
          {"rotation", Hash().add(axes).text()},
          {"visibility", node.visible ? "on" : "off"},
          {"list of copies", Hash().add(node.copies).text()},
          {"morph weighting", Hash().add(node.morph_weights).text()}};
}

Facts mesh_facts(const Scene& scene, const Node& node, const std::vector<std::string>& materials) {
  std::map<std::string, Hash> hashes;
  std::vector<std::string> worn;
  for (const int index : node.primitives) {
    const Primitive& primitive = scene.primitives[index];
    const Mesh& mesh = *primitive.mesh;
    hashes["shape"].add(mesh.positions).add(mesh.indices);
    hashes["set of normals"].add(mesh.normals).add(mesh.tangents).add(primitive.smoothing.groups);
    hashes["vertex colouring"].add(mesh.colors);
    for (const auto& set : mesh.uv_sets) hashes["UV mapping"].add(set);
    worn.push_back(materials[primitive.material].substr(std::string_view("material ").size()));
    if (!primitive.deformation) continue;
    hashes["morphing"].add(primitive.deformation->morph_weights);
    for (const MorphTarget& target : primitive.deformation->morph_targets) hashes["morphing"].add(target.positions);
    for (const JointSet& set : primitive.deformation->joint_sets) hashes["skinning"].add(set.joints).add(set.weights);
  }
  Facts facts = {{"material", worn.size() > 4 ? Hash().add(fmt::to_string(fmt::join(worn, ""))).text()
                                              : fmt::to_string(fmt::join(worn, " and "))}};
  for (const auto& [name, hash] : hashes) facts[name] = hash.text();
  return facts;
}

Facts light_facts(const Light& light) {
  const std::array<float, 4> reach = {static_cast<float>(light.type), light.range, light.inner_angle,
                                      light.outer_angle};
  return {{"light's colour", triple(light.color)},
          {"light's intensity", fmt::format("{:.7g}", light.intensity)},
          {"light's type, range or cone", Hash().add(reach).text()}};
}

/// The box around the meshes' own boxes, at rest.
Box rough_bounds(const Scene& scene) {
  std::vector<Box> boxes(scene.primitives.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const Float3& position : scene.primitives[i].mesh->positions) boxes[i].add(to_double(position));
  }
  Box bounds;
  std::vector<glm::dmat4> world;
  for (const Node& node : scene.nodes) {
    const glm::dmat4 place =
        (node.parent < 0 ? glm::dmat4(1) : world[node.parent]) * node.transform * node.trs.matrix();
    world.push_back(place);
    for (const int primitive : node.primitives) {
      if (boxes[primitive].empty()) continue;
      for (int i = 0; i < 8; ++i) bounds.add(glm::dvec3(place * glm::dvec4(boxes[primitive].corner(i), 1)));
    }
  }
  return bounds;
}

Facts model_facts(const Scene& scene) {
  Hash keys;
  for (const Animation& animation : scene.animations) {
    for (const AnimationChannel& channel : animation.channels) keys.add(channel.key_times()).add(channel.key_values());
  }
  const Box bounds = rough_bounds(scene);
  return {{"size", triple(bounds.empty() ? glm::dvec3(0) : bounds.high - bounds.low)}, {"animation", keys.text()}};
}

template <class FactsOf>
void add_all(const std::vector<std::string>& subjects, std::string_view kind, const FactsOf& facts_of, Inventory& all) {
  Hash others;
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    Facts facts = facts_of(i);
    std::erase_if(facts, [&](const auto& fact) { return fact.second == default_fact(subjects[i], fact.first); });
    if (i < kMostSubjects) {
      all[subjects[i]] = std::move(facts);
    } else {
      for (const auto& [name, value] : facts) others.add(name).add(value);
    }
  }
  if (subjects.size() <= kMostSubjects) return;
  all[kWholeModel][fmt::format("list of {} after the first {}", kind, kMostSubjects)] = others.text();
}

}  // namespace
}  // namespace inventory

std::vector<std::string> node_subjects(const Scene& scene) { return inventory::subjects_of(scene.nodes, "node"); }

std::vector<std::string> material_subjects(const Scene& scene) {
  return inventory::subjects_of(scene.materials, "material");
}

std::string default_fact(std::string_view subject, const std::string& fact) {
  static const Facts of_node = inventory::placement_facts({});
  static const Facts of_material = [] {
    inventory::ImageHashes none;
    return inventory::material_facts({}, none);
  }();
  const Facts& facts = subject.starts_with("material") ? of_material : of_node;
  return facts.contains(fact) ? facts.at(fact) : "";
}

Inventory inventory_of(const Scene& scene) {
  const StandardFloatEnvironment environment;
  Inventory all = {{kWholeModel, inventory::model_facts(scene)}};
  const std::vector<std::string> materials = material_subjects(scene);
  inventory::ImageHashes images;
  std::map<std::vector<int>, Facts> meshes;
  const auto of_material = [&](std::size_t i) { return inventory::material_facts(scene.materials[i], images); };
  const auto of_node = [&](std::size_t i) {
    const Node& node = scene.nodes[i];
    if (!meshes.contains(node.primitives)) meshes[node.primitives] = inventory::mesh_facts(scene, node, materials);
    Facts facts = meshes[node.primitives];
    facts.merge(inventory::placement_facts(node));
    if (node.light >= 0) facts.merge(inventory::light_facts(scene.lights[node.light]));
    return facts;
  };
  inventory::add_all(materials, "materials", of_material, all);
  inventory::add_all(node_subjects(scene), "nodes", of_node, all);
  return all;
}

std::string encode_inventory(const Inventory& inventory) {
  std::string text(inventory::kFirstLine);
  for (const auto& [subject, facts] : inventory) {
    text += "\n" + subject;
    for (const auto& [name, value] : facts) text += value.empty() ? "" : fmt::format("\t{}={}", name, value);
  }
  return text;
}

Inventory decode_inventory(std::string_view text) {
  std::istringstream lines{std::string(text)};
  std::string line;
  if (!std::getline(lines, line) || line != inventory::kFirstLine) return {};
  Inventory all;
  while (std::getline(lines, line)) {
    std::istringstream cells(line);
    std::string cell;
    std::getline(cells, cell, '\t');
    Facts& facts = all[printable(cell)];
    while (std::getline(cells, cell, '\t')) {
      const std::size_t equals = cell.find('=');
      facts[printable(cell.substr(0, equals))] = printable(cell.substr(equals + 1));
    }
  }
  return all;
}

}  // namespace tessera::detail
