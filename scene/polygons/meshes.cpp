#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/polygons/extent.hpp>
#include <tessera/scene/polygons/meshes.hpp>
#include <tessera/scene/polygons/triangulation.hpp>
#include <tessera/scene/preparation/mesh_preparation.hpp>
#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::polygons {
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
      const std::string place = face.line > 0 ? fmt::format("{}:{}", model.file, face.line) : model.file;
      throw LimitError(
          fmt::format("{}: a face of {} corners is too intricate; export it as triangles", place, face.corner_count));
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
void smooth_across_borders(Model& model, std::span<const Smoothing> smoothings) {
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
      if (model.has_smoothing_groups) smoothing.groups.push_back(smoothings[i].groups[first / 3]);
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

  /// The part loses its corners.
  Mesh index(Part& part) {
    Mesh mesh{.topology = part.topology};
    mesh.indices.reserve(part.corners.size());
    for (const Corner& corner : std::exchange(part.corners, {})) mesh.indices.push_back(find_or_add(corner));
    copy_attributes(mesh);
    if (part.shows_colors) mesh.colors = gather(model_->colors, &Corner::position, {});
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
    // A zero normal is generated later.
    if (mesh.topology == Topology::triangles) mesh.normals = gather(model_->normals, &Corner::normal, {});
    std::vector<Float2> uvs = gather(model_->uvs, &Corner::uv, {0, 1});
    if (!uvs.empty()) mesh.uv_sets.push_back(std::move(uvs));
  }

  const Model* model_;
  std::vector<std::uint32_t> latest_at_;
  std::vector<Vertex> vertices_;
};

/// Measures the positions from the origin that suits floats, and returns that.
glm::dvec3 recenter(Model& model) {
  Extent extent;
  for (const Part& part : model.parts) {
    for (const Corner& corner : part.corners) extent.add(model.positions[corner.position]);
  }
  const glm::dvec3 origin = extent.origin();
  for (glm::dvec3& position : model.positions) position -= origin;
  return origin;
}

}  // namespace

void add_meshes(Scene& scene, Model model, std::span<const int> materials) {
  Node& root = scene.nodes.front();
  root.transform[3] = glm::dvec4(recenter(model), 1);
  std::vector<Smoothing> smoothings;
  smoothings.reserve(model.parts.size());
  for (Part& part : model.parts) smoothings.push_back({.groups = cut_into_triangles(model, part)});
  if (model.parts.size() > 1) smooth_across_borders(model, smoothings);
  Indexer indexer(model);
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    root.primitives.push_back(static_cast<int>(scene.primitives.size()));
    scene.primitives.push_back({.name = model.parts[i].object,
                                .mesh = std::make_shared<const Mesh>(indexer.index(model.parts[i])),
                                .material = materials[i],
                                .smoothing = std::move(smoothings[i])});
  }
}

}  // namespace tessera::polygons
