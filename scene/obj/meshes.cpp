#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <glm/common.hpp>

#include <tessera/core/error.hpp>
#include <tessera/scene/obj/meshes.hpp>
#include <tessera/scene/obj/polygons.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>
#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::obj {
namespace {

using preparation::narrow;

/// A corner is compared with this many earlier ones at its position. Past that, a duplicate vertex does no harm.
constexpr int kMaxCandidates = 16;

/// Leaves three corners for each triangle, and returns the triangles' smoothing groups if the model has any.
std::vector<std::uint32_t> cut_into_triangles(const Model& model, Part& part) {
  const std::vector<Face> faces = std::exchange(part.faces, {});
  std::vector<std::uint32_t> groups;
  if (model.has_smoothing_groups) {
    for (const Face& face : faces) groups.insert(groups.end(), face.corner_count - 2, face.smoothing_group);
  }
  if (faces.empty() || part.corners.size() == 3 * faces.size()) return groups;

  const std::vector<Corner> corners = std::exchange(part.corners, {});
  part.corners.reserve(3 * (corners.size() - 2 * faces.size()));
  std::span<const Corner> unread = corners;
  std::vector<glm::dvec3> polygon;
  std::vector<std::uint32_t> triangles;
  for (const Face& face : faces) {
    polygon.clear();
    for (const Corner& corner : unread.first(face.corner_count)) polygon.push_back(model.positions[corner.position]);
    if (!triangulate(polygon, triangles)) {
      throw LimitError(fmt::format("{}:{}: this face of {} corners is too intricate; export it as triangles",
                                   model.file, face.line, face.corner_count));
    }
    for (const std::uint32_t place : triangles) part.corners.push_back(unread[place]);
    unread = unread.subspan(face.corner_count);
  }
  return groups;
}

/// Which positions are used by the triangles of more than one part.
std::vector<bool> find_borders(const Model& model) {
  std::vector<bool> borders(model.positions.size());
  std::vector<std::uint32_t> users(model.positions.size(), kAbsent);
  for (std::uint32_t part = 0; part < model.parts.size(); ++part) {
    if (model.parts[part].topology != Topology::triangles) continue;
    for (const Corner& corner : model.parts[part].corners) {
      const std::uint32_t earlier = std::exchange(users[corner.position], part);
      if (earlier != kAbsent && earlier != part) borders[corner.position] = true;
    }
  }
  return borders;
}

/// Normals are generated mesh by mesh, which would leave a seam where the material changes on a smooth surface. So
/// those on such a border are generated here, from the triangles on both sides.
void smooth_across_borders(Model& model, std::span<const PartMesh> meshes) {
  const std::vector<bool> borders = find_borders(model);
  const auto needs_normal = [&](const Corner& corner) { return borders[corner.position] && corner.normal == kAbsent; };
  Mesh band;
  Smoothing smoothing;
  std::vector<Corner*> sources;
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    Part& part = model.parts[i];
    for (std::size_t first = 0; part.topology == Topology::triangles && first < part.corners.size(); first += 3) {
      const std::span<Corner> triangle = std::span(part.corners).subspan(first, 3);
      if (std::ranges::none_of(triangle, needs_normal)) continue;
      if (model.has_smoothing_groups) smoothing.groups.push_back(meshes[i].smoothing.groups[first / 3]);
      for (Corner& corner : triangle) {
        band.indices.push_back(static_cast<std::uint32_t>(sources.size()));
        band.positions.push_back(narrow(model.positions[corner.position]));
        sources.push_back(&corner);
      }
    }
  }
  band = complete_mesh(std::move(band), smoothing, {}, std::nullopt);

  const auto first_new = static_cast<std::uint32_t>(model.normals.size());
  const std::vector<std::uint32_t> shared = preparation::first_equal(band.normals.size(), [&](std::uint32_t vertex) {
    return std::bit_cast<std::array<std::uint32_t, 3>>(band.normals[vertex]);
  });
  model.normals.insert(model.normals.end(), band.normals.begin(), band.normals.end());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (needs_normal(*sources[i])) sources[i]->normal = first_new + shared[band.indices[i]];
  }
}

/// Makes one vertex of the corners that agree in position, UV and normal.
class Indexer {
 public:
  explicit Indexer(const Model& model) : model_(&model), latest_at_(model.positions.size(), kAbsent) {}

  Mesh index(std::vector<Corner> corners, Topology topology) {
    Mesh mesh{.topology = topology};
    mesh.indices.reserve(corners.size());
    for (const Corner& corner : corners) mesh.indices.push_back(find_or_add(corner));
    corners = std::vector<Corner>();
    copy_attributes(mesh);
    for (const Vertex& vertex : vertices_) latest_at_[vertex.corner.position] = kAbsent;
    vertices_.clear();
    return mesh;
  }

 private:
  struct Vertex {
    Corner corner;
    std::uint32_t earlier;  ///< The one before it at the same position.
  };

  std::uint32_t find_or_add(const Corner& corner) {
    std::uint32_t& latest = latest_at_[corner.position];
    std::uint32_t candidate = latest;
    for (int tried = 0; candidate != kAbsent && tried < kMaxCandidates; ++tried) {
      if (vertices_[candidate].corner == corner) return candidate;
      candidate = vertices_[candidate].earlier;
    }
    vertices_.push_back({corner, latest});
    latest = static_cast<std::uint32_t>(vertices_.size() - 1);
    return latest;
  }

  /// Empty if no vertex has the attribute.
  template <class Value>
  std::vector<Value> gather(const std::vector<Value>& list, std::uint32_t Corner::*place, Value where_absent) const {
    const auto has_it = [&](const Vertex& vertex) { return vertex.corner.*place != kAbsent; };
    std::vector<Value> values;
    if (list.empty() || std::ranges::none_of(vertices_, has_it)) return values;
    values.reserve(vertices_.size());
    for (const Vertex& vertex : vertices_) values.push_back(has_it(vertex) ? list[vertex.corner.*place] : where_absent);
    return values;
  }

  void copy_attributes(Mesh& mesh) const {
    mesh.positions.reserve(vertices_.size());
    for (const Vertex& vertex : vertices_) mesh.positions.push_back(narrow(model_->positions[vertex.corner.position]));
    mesh.colors = gather(model_->colors, &Corner::position, {});
    // A zero normal is generated later.
    if (mesh.topology == Topology::triangles) mesh.normals = gather(model_->normals, &Corner::normal, {});
    std::vector<Float2> uvs = gather(model_->uvs, &Corner::uv, {0, 1});
    if (!uvs.empty()) mesh.uv_sets.push_back(std::move(uvs));
  }

  const Model* model_;
  std::vector<std::uint32_t> latest_at_;
  std::vector<Vertex> vertices_;
};

}  // namespace

glm::dvec3 recenter(Model& model) {
  // Up to here, floats lose less than three of their 24 bits.
  constexpr double kMaxSizesAway = 4;
  glm::dvec3 low(std::numeric_limits<double>::infinity());
  glm::dvec3 high = -low;
  for (const Part& part : model.parts) {
    for (const Corner& corner : part.corners) {
      low = glm::min(low, model.positions[corner.position]);
      high = glm::max(high, model.positions[corner.position]);
    }
  }
  const auto largest = [](const glm::dvec3& v) { return std::max({v.x, v.y, v.z}); };
  const glm::dvec3 center = (low + high) / 2.0;
  if (largest(glm::abs(center)) <= kMaxSizesAway * largest(high - low)) return glm::dvec3(0);
  for (glm::dvec3& position : model.positions) position -= center;
  return center;
}

std::vector<PartMesh> build_meshes(Model& model) {
  std::vector<PartMesh> meshes(model.parts.size());
  for (std::size_t i = 0; i < meshes.size(); ++i)
    meshes[i].smoothing.groups = cut_into_triangles(model, model.parts[i]);
  if (meshes.size() > 1) smooth_across_borders(model, meshes);
  Indexer indexer(model);
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    meshes[i].mesh = indexer.index(std::move(model.parts[i].corners), model.parts[i].topology);
  }
  return meshes;
}

}  // namespace tessera::obj
