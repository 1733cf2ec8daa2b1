#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include <tessera/scene/gltf/attributes.hpp>
#include <tessera/scene/gltf/compression.hpp>
#include <tessera/scene/gltf/primitive.hpp>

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

/// Reads a target that moves only the vertices `moved`. Where there are `picks`, the mesh's vertices are those alone.
void read_sparse_target(const Attributes& attributes, Picks moved, Picks picks, MorphTarget& target, Repairs& repairs) {
  std::vector<std::uint32_t> in_file;
  for (const std::uint32_t vertex : moved) {
    const auto pick = std::lower_bound(picks.begin(), picks.end(), vertex);
    if (!picks.empty() && (pick == picks.end() || *pick != vertex)) continue;
    in_file.push_back(vertex);
    target.vertices.push_back(picks.empty() ? vertex : static_cast<std::uint32_t>(pick - picks.begin()));
  }
  if (!in_file.empty()) attributes.read_into(target, in_file, repairs);
}

/// Where the data of a primitive lies.
class Source {
 public:
  Source(Document& document, const Json& json, bool keeps_sparse)
      : json_(json),
        draco_(json.extension("KHR_draco_mesh_compression")),
        uv_sets_(count_uv_sets(json["attributes"])),
        attributes_(document, json["attributes"], false, uv_sets_) {
    const std::uint64_t mode = json["mode"].integer(static_cast<int>(Mode::triangles));
    if (mode > static_cast<int>(Mode::triangle_fan)) json["mode"].fail("must be from 0 to 6");
    mode_ = static_cast<Mode>(mode);
    for (const Json& target : json["targets"].items()) {
      document.reserve(uv_sets_ + 1, sizeof(MorphTarget), target);
      targets_.push_back({Attributes(document, target, true, uv_sets_)});
      if (keeps_sparse) targets_.back().moved = targets_.back().attributes.sparse_vertices();
    }
    if (const Json indices = json["indices"]) indices_.emplace(document, indices, 1, 1);
    if (draco_) {
      compressed_ = document.view(draco_["bufferView"]);
      // Roughly what Draco's own tables take.
      document.reserve(std::max(index_count(), vertex_count()), 32, draco_);
    } else {
      match_counts(document.repairs());
    }

    const std::size_t vertices = std::min(vertex_count(), index_count());
    document.reserve(triangles(), 3 * sizeof(std::uint32_t), json);
    document.reserve(vertices, attributes_.size() * sizeof(Float4), json);
    for (const auto& [attributes, moved] : targets_) {
      document.reserve(moved ? moved->size() : vertices, attributes.size() * sizeof(Float4), json);
    }
  }

  std::uint64_t triangles() const { return element_count(mode_, index_count()); }
  bool deforms() const { return !targets_.empty() || attributes_.has_joints(); }

  void decode(Mesh& mesh, Deformation& deformation, Repairs& repairs) {
    DracoMesh decompressed;
    if (draco_) {
      decompressed = decode_draco(draco_, compressed_, std::max(index_count(), vertex_count()));
      attributes_.take_from(decompressed, draco_, repairs);
      match_counts(repairs);
      mode_ = Mode::triangles;
    }
    std::vector<std::uint32_t> indices = draco_ ? std::move(decompressed.indices) : read_indices();
    check_indices(indices);
    if (element_count(mode_, indices.size()) == 0) return;

    const std::vector<std::uint32_t> picks =
        indices.size() < vertex_count() ? compact(indices) : std::vector<std::uint32_t>();
    mesh.topology = topology_of(mode_);
    mesh.indices = as_list(mode_, std::move(indices));
    attributes_.read_into(mesh, picks, repairs);
    deformation.joint_sets = attributes_.read_joint_sets(picks);
    for (const auto& [attributes, moved] : targets_) {
      MorphTarget& target = deformation.morph_targets.emplace_back();
      if (moved) {
        read_sparse_target(attributes, *moved, picks, target, repairs);
      } else {
        attributes.read_into(target, picks, repairs);
      }
    }
  }

 private:
  struct Target {
    Attributes attributes;
    std::optional<std::vector<std::uint32_t>> moved;  ///< The vertices of a target that stays sparse.
  };

  std::size_t vertex_count() const { return attributes_.position_count(); }
  std::size_t index_count() const { return indices_ ? indices_->count() : vertex_count(); }

  void match_counts(Repairs& repairs) {
    attributes_.match_count(vertex_count(), json_, repairs);
    for (auto& [attributes, moved] : targets_) {
      attributes.match_count(vertex_count(), json_, repairs);
      // An accessor that was too long may have named vertices that do not exist.
      if (moved) moved = attributes.sparse_vertices();
    }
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

  Json json_;
  Json draco_;
  ByteSpan compressed_;
  Mode mode_ = Mode::triangles;
  std::size_t uv_sets_ = 0;
  Attributes attributes_;
  std::vector<Target> targets_;
  std::optional<Accessor> indices_;
};

}  // namespace

std::optional<PlannedPrimitive> plan_primitive(Document& document, const Json& json, const Json& morph_weights,
                                               bool keeps_sparse) {
  if (!json["attributes"]) json["attributes"].fail("is missing");
  if (!json["attributes"]["POSITION"]) {
    document.repairs().warnings.push_back(fmt::format("{} has no POSITION, and is not drawn", json.path()));
    return std::nullopt;
  }
  Source source(document, json, keeps_sparse);
  const auto mesh = std::make_shared<Mesh>();
  const auto deformation = std::make_shared<Deformation>();
  for (std::size_t i = 0; i < json["targets"].size(); ++i) {
    deformation->morph_weights.push_back(static_cast<float>(morph_weights.at(i).number(0)));
  }
  PlannedPrimitive planned{{.mesh = mesh, .smoothing = {.flat = true}}, source.triangles()};
  if (source.deforms()) planned.primitive.deformation = deformation;
  document.defer([source = std::move(source), mesh, deformation](Repairs& repairs) mutable {
    source.decode(*mesh, *deformation, repairs);
  });
  return planned;
}

}  // namespace tessera::gltf
