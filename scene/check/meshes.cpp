#include <array>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/scene/check/checks.hpp>

namespace tessera::check {
namespace {

glm::dvec3 corner_at(const Mesh& mesh, std::size_t index) { return to_double(mesh.positions[mesh.indices[index]]); }

/// The normal of the triangle that holds this index, times twice its area.
glm::dvec3 face_vector(const Mesh& mesh, std::size_t index) {
  const std::size_t first = index - index % 3;
  const glm::dvec3 origin = corner_at(mesh, first);
  return glm::cross(corner_at(mesh, first + 1) - origin, corner_at(mesh, first + 2) - origin);
}

double degrees_between(const glm::dvec3& a, const glm::dvec3& b) {
  return exact::degrees(exact::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

/// One triangle's side of an edge.
struct HalfEdge {
  std::array<std::uint32_t, 2> points;    ///< Equal positions are one point. The lower number comes first.
  std::array<std::uint32_t, 2> vertices;  ///< In the same order.
  std::size_t index;
  bool reversed;
};

struct Adjacency {
  std::vector<std::array<HalfEdge, 2>> shared;  ///< The edges with exactly two triangles.
  bool is_closed = true;
};

Adjacency find_adjacency(const Mesh& mesh) {
  std::map<std::tuple<float, float, float>, std::uint32_t> numbers;
  std::vector<std::uint32_t> points;
  points.reserve(mesh.positions.size());
  for (const Float3& p : mesh.positions)
    points.push_back(numbers.try_emplace({p.x, p.y, p.z}, numbers.size()).first->second);

  std::vector<HalfEdge> halves;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    if (face_vector(mesh, i) == glm::dvec3(0)) continue;
    std::uint32_t from = mesh.indices[i];
    std::uint32_t to = mesh.indices[i - i % 3 + (i + 1) % 3];
    const bool reversed = points[from] > points[to];
    if (reversed) std::swap(from, to);
    halves.push_back({{points[from], points[to]}, {from, to}, i, reversed});
  }
  std::ranges::stable_sort(halves, {}, &HalfEdge::points);

  Adjacency adjacency;
  for (std::size_t first = 0, end = 0; first < halves.size(); first = end) {
    while (end < halves.size() && halves[end].points == halves[first].points) ++end;
    if (end - first == 2) adjacency.shared.push_back({halves[first], halves[first + 1]});
    adjacency.is_closed = adjacency.is_closed && end - first == 2;
  }
  return adjacency;
}

double share_against_normals(const Mesh& mesh) {
  double against = 0;
  double total = 0;
  for (std::size_t i = 0; !mesh.normals.empty() && i < mesh.indices.size(); i += 3) {
    const glm::dvec3 face = face_vector(mesh, i);
    const auto opposes = [&](std::size_t k) {
      return glm::dot(face, to_double(mesh.normals[mesh.indices[i + k]])) < 0;
    };
    total += glm::length(face);
    if (opposes(0) && opposes(1) && opposes(2)) against += glm::length(face);
  }
  return total > 0 ? against / total : 0;
}

/// Six times the volume of a closed mesh, and negative if its faces look inward.
double signed_volume(const Mesh& mesh) {
  double volume = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    volume += glm::dot(corner_at(mesh, i) - corner_at(mesh, 0), face_vector(mesh, i));
  }
  return volume;
}

void check_winding(const Mesh& mesh, const Adjacency& adjacency, const Material& material, Findings& findings) {
  const double against = share_against_normals(mesh);
  const auto clashes =
      std::ranges::count_if(adjacency.shared, [](const auto& sides) { return sides[0].reversed == sides[1].reversed; });
  if (against > 0.02) {
    findings.push_back({"winding", warning_if(against > 0.1),
                        fmt::format("{:.0f}% of the surface winds against its own normals.", 100 * against),
                        material.double_sided ? "Those faces are lit from the wrong side."
                                              : "Those faces vanish, and the far side shows through.",
                        "Reverse those triangles, so that they run counter-clockwise as seen from outside."});
  } else if (clashes > 0) {
    findings.push_back({"winding", warning_if(!material.double_sided && 20 * clashes > std::ssize(adjacency.shared)),
                        fmt::format("Neighbouring triangles wind opposite ways at {} edges.", clashes),
                        "Wherever back faces are culled, the surface has holes.",
                        "Make the winding consistent: counter-clockwise as seen from outside."});
  } else if (adjacency.is_closed && signed_volume(mesh) < 0) {
    findings.push_back({"winding", warning_if(!material.double_sided),
                        "The mesh is closed and faces inward, so it is probably inside out.",
                        "Wherever back faces are culled, the inside of its far wall shows in place of the near one.",
                        "Unless it is a room or a sky, reverse its triangles and its normals."});
  }
}

/// Normals split by accident if they do so along the UV seams, and nowhere else on an equally gentle curve.
void check_seams(const Mesh& mesh, const Adjacency& adjacency, const Material& material, Findings& findings) {
  constexpr double kGentleDegrees = 50;
  constexpr double kVisibleDegrees = 1;
  if (mesh.normals.empty() || mesh.uv_sets.empty() || mesh.uv_sets[0].empty()) return;
  struct Tally {
    int edges = 0;
    int split = 0;
    double worst = 0;
  };
  Tally seams;
  Tally others;
  for (const auto& [left, right] : adjacency.shared) {
    const double bend = degrees_between(face_vector(mesh, left.index), face_vector(mesh, right.index));
    if (bend < kVisibleDegrees || bend > kGentleDegrees) continue;
    // Both ends must differ: at a pole, one end does for every edge.
    bool is_seam = true;
    double gap = 180;
    for (int end = 0; end < 2; ++end) {
      const std::uint32_t a = left.vertices[end];
      const std::uint32_t b = right.vertices[end];
      is_seam = is_seam && mesh.uv_sets[0][a] != mesh.uv_sets[0][b];
      gap = std::min(gap, degrees_between(to_double(mesh.normals[a]), to_double(mesh.normals[b])));
    }
    Tally& tally = is_seam ? seams : others;
    ++tally.edges;
    tally.split += gap > kVisibleDegrees ? 1 : 0;
    tally.worst = std::max(tally.worst, gap);
  }
  const bool is_smooth_elsewhere = others.edges > seams.edges && 10 * others.split < others.edges;
  if (!is_smooth_elsewhere || seams.split < 3 || 2 * seams.split < seams.edges) return;
  // A baked normal map can make up for split normals.
  findings.push_back(
      {"seam-normals", warning_if(!material.has(Map::normal) && 10 * seams.split > 8 * seams.edges),
       fmt::format("Normals differ by up to {:.1f} degrees across {} of the {} gently curved edges on UV seams.",
                   seams.worst, seams.split, seams.edges),
       "A crease in the shading runs along the seam.",
       "Weld equal positions before averaging normals, as --normals smooth does."});
}

}  // namespace

void check_mesh(const Mesh& mesh, const Material& material, Findings& findings) {
  if (mesh.topology != Topology::triangles) return;
  const Adjacency adjacency = find_adjacency(mesh);
  check_winding(mesh, adjacency, material, findings);
  if (material.workflow != Workflow::unlit) check_seams(mesh, adjacency, material, findings);
}

}  // namespace tessera::check
