#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include <tessera/scene/gltf/accessor.hpp>
#include <tessera/scene/gltf/compression.hpp>
#include <tessera/scene/gltf/primitive.hpp>
#include <tessera/scene/posing/deform.hpp>

namespace tessera::gltf {
namespace {

enum class Mode : std::uint8_t { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Topology topology_of(Mode mode) {
  if (mode == Mode::points) return Topology::points;
  return mode < Mode::triangles ? Topology::lines : Topology::triangles;
}

/// How many points, lines or triangles come of `indices` indices.
std::uint64_t element_count(Mode mode, std::uint64_t indices) {
  const auto corners = static_cast<std::uint64_t>(topology_of(mode));
  if (indices < corners) return 0;
  if (mode == Mode::lines || mode == Mode::triangles) return indices / corners;
  return mode == Mode::line_loop ? indices : indices + 1 - corners;
}

std::vector<std::uint32_t> as_list(Mode mode, std::vector<std::uint32_t> v) {
  if (mode == Mode::points || mode == Mode::lines || mode == Mode::triangles) return v;
  const std::size_t count = element_count(mode, v.size());
  std::vector<std::uint32_t> list;
  list.reserve(count * static_cast<std::size_t>(topology_of(mode)));
  for (std::size_t i = 0; i < count; ++i) {
    if (mode == Mode::triangle_strip) {
      list.insert(list.end(), {v[i], v[i + 1 + i % 2], v[i + 2 - i % 2]});
    } else if (mode == Mode::triangle_fan) {
      list.insert(list.end(), {v[i + 1], v[i + 2], v[0]});
    } else {
      list.insert(list.end(), {v[i], v[(i + 1) % v.size()]});
    }
  }
  return list;
}

/// Renumbers `indices` to skip the vertices that they leave out, and returns the rest. Without this, primitives that
/// each draw a part of one large vertex array would each copy all of it.
std::vector<std::uint32_t> compact(std::vector<std::uint32_t>& indices) {
  std::vector<std::uint32_t> used = indices;
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (std::uint32_t& index : indices) {
    index = static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), index) - used.begin());
  }
  return used;
}

/// The accessors of a primitive or of a morph target, by their glTF names.
using Attributes = std::map<std::string, Accessor>;

std::string numbered(std::string_view name, std::size_t set) { return fmt::format("{}_{}", name, set); }

Attributes find_attributes(Document& document, const Json& json, bool is_morph_target, std::size_t uv_sets) {
  Attributes found;
  const auto add = [&](const std::string& name, int least, int most) -> Accessor* {
    const Json index = json[name];
    return index ? &found.try_emplace(name, document, index, least, most).first->second : nullptr;
  };
  add("POSITION", 3, 3);
  add("NORMAL", 3, 3);
  add("TANGENT", is_morph_target ? 3 : 4, 4);
  if (Accessor* colors = add("COLOR_0", 3, 4)) colors->set_normalized(true);
  for (std::size_t set = 0; set < uv_sets; ++set) add(numbered("TEXCOORD", set), 2, 2);
  for (std::size_t set = 0; !is_morph_target && json[numbered("JOINTS", set)]; ++set) {
    add(numbered("JOINTS", set), 4, 4)->set_normalized(false);
    if (add(numbered("WEIGHTS", set), 4, 4) == nullptr) json[numbered("WEIGHTS", set)].fail("is missing");
  }
  return found;
}

template <class T>
std::vector<T> read(const Attributes& attributes, const std::string& name, Picks picks, T fill = {}) {
  const auto found = attributes.find(name);
  return found == attributes.end() ? std::vector<T>() : found->second.read(picks, fill);
}

/// Into a Mesh or a MorphTarget.
template <class Vertices>
void read_vertices(const Attributes& attributes, std::size_t uv_sets, Picks picks, float alpha, Vertices& into) {
  into.positions = read<Float3>(attributes, "POSITION", picks);
  into.normals = read<Float3>(attributes, "NORMAL", picks);
  into.tangents = read<Float4>(attributes, "TANGENT", picks);
  into.colors = read<Float4>(attributes, "COLOR_0", picks, {0, 0, 0, alpha});
  for (std::size_t set = 0; set < uv_sets; ++set)
    into.uv_sets.push_back(read<Float2>(attributes, numbered("TEXCOORD", set), picks));
}

JointSet read_joint_set(const Accessor& joints, const Accessor& weights, Picks picks) {
  JointSet set{.weights = weights.read<Float4>(picks)};
  for (const Float4& w : set.weights) {
    if (std::min({w.x, w.y, w.z, w.w}) < 0) weights.json().fail("a joint's weight is negative");
  }
  const auto joint = [&](float number) {
    if (number < 0 || number > 65535) joints.json().fail("a joint's number is out of range");
    return static_cast<std::uint16_t>(number);
  };
  set.joints.reserve(set.weights.size());
  for (const Float4& j : joints.read<Float4>(picks))
    set.joints.push_back({joint(j.x), joint(j.y), joint(j.z), joint(j.w)});
  return set;
}

/// Where the data of a primitive lies.
class Source {
 public:
  Source(Document& document, const Json& json) : json_(json), draco_(json.extension("KHR_draco_mesh_compression")) {
    const std::uint64_t mode = json["mode"].integer(static_cast<int>(Mode::triangles));
    if (mode > static_cast<int>(Mode::triangle_fan)) json["mode"].fail("must be from 0 to 6");
    mode_ = static_cast<Mode>(mode);
    while (json["attributes"][numbered("TEXCOORD", uv_sets_)]) ++uv_sets_;
    attributes_ = find_attributes(document, json["attributes"], false, uv_sets_);
    for (const Json& target : json["targets"].items()) {
      document.reserve(uv_sets_ + 1, sizeof(MorphTarget), target);
      targets_.push_back(find_attributes(document, target, true, uv_sets_));
    }
    if (const Json indices = json["indices"]) indices_.emplace(document, indices, 1, 1);
    if (draco_) {
      compressed_ = document.view(draco_["bufferView"]);
      // Roughly what Draco's own tables take.
      document.reserve(std::max(index_count(), vertex_count()), 32, draco_);
    } else {
      check_counts();
    }

    document.reserve(triangles(), 3 * sizeof(std::uint32_t), json);
    document.reserve(std::min(vertex_count(), index_count()), attribute_count() * sizeof(Float4), json);
  }

  std::uint64_t triangles() const { return element_count(mode_, index_count()); }
  bool deforms() const { return !targets_.empty() || attributes_.contains("JOINTS_0"); }

  void decode(Mesh& mesh, Deformation& deformation) {
    DracoMesh decompressed;
    if (draco_) {
      decompressed = decode_draco(draco_, compressed_, std::max(index_count(), vertex_count()));
      take_attributes(decompressed);
      mode_ = Mode::triangles;
    }
    std::vector<std::uint32_t> indices = draco_ ? std::move(decompressed.indices) : read_indices();
    check_indices(indices);
    if (element_count(mode_, indices.size()) == 0) return;

    const std::vector<std::uint32_t> picks =
        indices.size() < vertex_count() ? compact(indices) : std::vector<std::uint32_t>();
    mesh.topology = topology_of(mode_);
    mesh.indices = as_list(mode_, std::move(indices));
    read_vertices(attributes_, uv_sets_, picks, 1, mesh);
    if (mesh.normals.empty()) mesh.tangents = {};
    for (Float4& tangent : mesh.tangents) tangent.w = tangent.w < 0 ? -1 : 1;
    clamp_colors(mesh);
    read_deformation(picks, deformation);
  }

 private:
  std::size_t vertex_count() const { return attributes_.at("POSITION").count(); }
  std::size_t index_count() const { return indices_ ? indices_->count() : vertex_count(); }

  std::size_t attribute_count() const {
    std::size_t count = attributes_.size();
    for (const Attributes& target : targets_) count += target.size();
    return count;
  }

  void check_counts() const {
    const auto check = [&](const Attributes& attributes) {
      for (const auto& [name, accessor] : attributes) {
        if (accessor.count() == vertex_count()) continue;
        json_.fail(fmt::format("{} ({}) has {} elements, but the primitive has {} vertices", name,
                               accessor.json().path(), accessor.count(), vertex_count()));
      }
    };
    check(attributes_);
    for (const Attributes& target : targets_) check(target);
  }

  void take_attributes(const DracoMesh& decompressed) {
    for (auto& [name, accessor] : attributes_) {
      const Json id = draco_["attributes"][name];
      if (!id) continue;
      const auto found = decompressed.attributes.find(id.integer());
      if (found == decompressed.attributes.end() || found->second.components != accessor.components()) {
        id.fail("the compressed mesh has no such attribute");
      }
      accessor.replace_data(found->second.numbers);
    }
    check_counts();
  }

  std::vector<std::uint32_t> read_indices() const {
    if (indices_) return indices_->read_indices();
    std::vector<std::uint32_t> indices(vertex_count());
    std::iota(indices.begin(), indices.end(), 0U);
    return indices;
  }

  void check_indices(const std::vector<std::uint32_t>& indices) const {
    const auto corners = static_cast<std::size_t>(topology_of(mode_));
    if ((mode_ == Mode::lines || mode_ == Mode::triangles) && indices.size() % corners != 0) {
      json_.fail(fmt::format("has {} {}, which is no multiple of {}", indices.size(), indices_ ? "indices" : "vertices",
                             corners));
    }
    const std::size_t vertices = vertex_count();
    for (const std::uint32_t index : indices) {
      if (index >= vertices)
        json_["indices"].fail(fmt::format("index {} is past the primitive's {} vertices", index, vertices));
    }
  }

  void read_deformation(Picks picks, Deformation& deformation) const {
    for (const Attributes& attributes : targets_) {
      MorphTarget& target = deformation.morph_targets.emplace_back();
      read_vertices(attributes, uv_sets_, picks, 0, target);
      for (Float4& tangent : target.tangents) tangent.w = 0;
    }
    for (std::size_t set = 0; attributes_.contains(numbered("JOINTS", set)); ++set) {
      deformation.joint_sets.push_back(
          read_joint_set(attributes_.at(numbered("JOINTS", set)), attributes_.at(numbered("WEIGHTS", set)), picks));
    }
  }

  Json json_;
  Json draco_;
  ByteSpan compressed_;
  Mode mode_ = Mode::triangles;
  std::size_t uv_sets_ = 0;
  Attributes attributes_;
  std::vector<Attributes> targets_;
  std::optional<Accessor> indices_;
};

}  // namespace

std::optional<PlannedPrimitive> plan_primitive(Document& document, const Json& json, const Json& morph_weights) {
  if (!json["attributes"]) json["attributes"].fail("is missing");
  if (!json["attributes"]["POSITION"]) {
    document.warn(fmt::format("{} has no POSITION, and is not drawn", json.path()));
    return std::nullopt;
  }
  Source source(document, json);
  const auto mesh = std::make_shared<Mesh>();
  const auto deformation = std::make_shared<Deformation>();
  for (std::size_t i = 0; i < json["targets"].size(); ++i) {
    deformation->morph_weights.push_back(static_cast<float>(morph_weights.at(i).number(0)));
  }
  PlannedPrimitive planned{{.mesh = mesh, .smoothing = {.flat = true}}, source.triangles()};
  if (source.deforms()) planned.primitive.deformation = deformation;
  document.defer([source = std::move(source), mesh, deformation]() mutable { source.decode(*mesh, *deformation); });
  return planned;
}

}  // namespace tessera::gltf
