#include <algorithm>
#include <array>
#include <numeric>

#include <glm/geometric.hpp>

#include <tessera/core/exact_double.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/preparation/fans.hpp>
#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::preparation {
namespace {

constexpr std::size_t kPointsPerTask = 4096;
/// On an edge that very many triangles share, each is compared with only this many, which keeps the time linear.
constexpr std::size_t kMaxEdgeNeighbors = 8;
/// A sum this much shorter than its weights is rounding noise, as from faces that lie back to back.
constexpr double kCancelled = 1e-6;

/// The corners of a mesh, sorted by point with a counting sort.
class CornersByPoint {
 public:
  CornersByPoint(const Mesh& mesh, std::span<const std::uint32_t> points)
      : starts_(points.size() + 1), corners_(mesh.indices.size()) {
    for (const std::uint32_t vertex : mesh.indices) ++starts_[points[vertex]];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto index = static_cast<std::uint32_t>(corners_.size()); index-- > 0;) {
      corners_[--starts_[points[mesh.indices[index]]]] = index;
    }
  }

  std::span<const std::uint32_t> at(std::size_t point) const {
    return std::span(corners_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> corners_;
};

/// The new vertices that one task asks for, and the corners that move to them.
struct Splits {
  struct Move {
    std::uint32_t index;
    std::uint32_t split;
  };
  std::vector<std::uint32_t> originals;
  std::vector<Float4> values;
  std::vector<Move> moves;
};

bool is_missing(const Mesh& mesh, Attribute attribute, std::uint32_t vertex) {
  return attribute == Attribute::normal ? mesh.normals[vertex] == Float3{} : mesh.tangents[vertex] == Float4{};
}

void store(Mesh& mesh, Attribute attribute, std::size_t vertex, Float4 value) {
  if (attribute == Attribute::normal) {
    mesh.normals[vertex] = {value.x, value.y, value.z};
  } else {
    mesh.tangents[vertex] = value;
  }
}

std::array<std::uint32_t, 6> sort_key(const Corner& corner) {
  const Float4 value = corner.result;
  return {corner.vertex, key_bits(value.x), key_bits(value.y), key_bits(value.z), key_bits(value.w), corner.index};
}

/// A vertex keeps one of its corners' results, and each other result gets a copy of the vertex.
void store_results(std::span<Corner> corners, Mesh& mesh, Attribute attribute, Splits& splits) {
  const auto alike = [](const Corner& a, const Corner& b) { return a.vertex == b.vertex && a.result == b.result; };
  if (!std::ranges::all_of(corners, [&](const Corner& corner) { return alike(corner, corners[0]); })) {
    std::ranges::sort(corners, {}, sort_key);
  }
  bool missing = false;
  bool moved = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Corner& corner = corners[i];
    if (i == 0 || corner.vertex != corners[i - 1].vertex) {
      missing = is_missing(mesh, attribute, corner.vertex);
      moved = false;
      if (missing) store(mesh, attribute, corner.vertex, corner.result);
    } else if (missing && !alike(corner, corners[i - 1])) {
      moved = true;
      splits.originals.push_back(corner.vertex);
      splits.values.push_back(corner.result);
    }
    if (moved) splits.moves.push_back({corner.index, static_cast<std::uint32_t>(splits.values.size() - 1)});
  }
}

void apply_splits(std::vector<Splits> tasks, Mesh& mesh, Attribute attribute) {
  std::vector<std::uint32_t> originals;
  for (const Splits& splits : tasks)
    originals.insert(originals.end(), splits.originals.begin(), splits.originals.end());
  if (originals.empty()) return;
  auto first = static_cast<std::uint32_t>(mesh.positions.size());
  copy_vertices(mesh, originals);
  for (Splits& splits : tasks) {
    for (const Splits::Move move : splits.moves) mesh.indices[move.index] = first + move.split;
    for (const Float4 value : splits.values) store(mesh, attribute, first++, value);
    splits = {};
  }
  order_vertices_by_use(mesh);
}

}  // namespace

void Fan::reset(std::span<const std::uint32_t> corner_indices) {
  corners_.clear();
  corners_.reserve(corner_indices.size());
  for (const std::uint32_t index : corner_indices) {
    const auto vertex_after = [&](std::uint32_t steps) { return mesh_->indices[index / 3 * 3 + (index + steps) % 3]; };
    corners_.push_back(
        {.index = index, .vertex = vertex_after(0), .next = vertex_after(1), .previous = vertex_after(2)});
  }
  parents_.resize(corners_.size());
  std::iota(parents_.begin(), parents_.end(), 0U);
}

void Fan::join_across_edges(double min_cosine) {
  keyed_corners_.clear();
  for (std::uint32_t i = 0; i < corners_.size(); ++i) {
    if (corners_[i].weight == 0) continue;
    keyed_corners_.emplace_back(points_[corners_[i].next], i);
    keyed_corners_.emplace_back(points_[corners_[i].previous], i);
  }
  std::ranges::sort(keyed_corners_);
  for (std::size_t i = 1; i < keyed_corners_.size(); ++i) {
    const auto [far_end, a] = keyed_corners_[i];
    for (std::size_t back = 1; back <= std::min(i, kMaxEdgeNeighbors); ++back) {
      const auto [other_end, b] = keyed_corners_[i - back];
      if (other_end != far_end) break;
      const bool smooth = glm::dot(corners_[a].direction, corners_[b].direction) >= min_cosine;
      if (smooth && corners_[a].kind == corners_[b].kind) join(a, b);
    }
  }
}

void Fan::join_by_kind() {
  keyed_corners_.clear();
  for (std::uint32_t i = 0; i < corners_.size(); ++i) {
    if (corners_[i].kind != 0) keyed_corners_.emplace_back(corners_[i].kind, i);
  }
  std::ranges::sort(keyed_corners_);
  for (std::size_t i = 1; i < keyed_corners_.size(); ++i) {
    if (keyed_corners_[i].first == keyed_corners_[i - 1].first) {
      join(keyed_corners_[i].second, keyed_corners_[i - 1].second);
    }
  }
}

void Fan::average_sectors() {
  sums_.assign(corners_.size(), {glm::dvec3(0), 0});
  for (std::uint32_t i = 0; i < corners_.size(); ++i) {
    auto& [sum, weights] = sums_[sector_of(i)];
    sum += corners_[i].weight * corners_[i].direction;
    weights += corners_[i].weight;
  }
  for (std::uint32_t i = 0; i < corners_.size(); ++i) {
    const auto& [sum, weights] = sums_[sector_of(i)];
    const double length = glm::length(sum);
    if (length > kCancelled * weights) corners_[i].direction = sum / length;
  }
  const auto sound = std::ranges::find_if(corners_, [](const Corner& corner) { return corner.weight > 0; });
  if (sound == corners_.end()) return;
  for (std::uint32_t i = 0; i < corners_.size(); ++i) {
    if (sums_[sector_of(i)].second > 0) continue;
    corners_[i].kind = sound->kind;
    corners_[i].direction = sound->direction;
  }
}

std::uint32_t Fan::sector_of(std::uint32_t corner) {
  while (parents_[corner] != corner) {
    parents_[corner] = parents_[parents_[corner]];
    corner = parents_[corner];
  }
  return corner;
}

void Fan::join(std::uint32_t a, std::uint32_t b) {
  const std::uint32_t first = sector_of(a);
  const std::uint32_t second = sector_of(b);
  parents_[std::max(first, second)] = std::min(first, second);
}

void fill_from_fans(Mesh& mesh, Attribute attribute, std::span<const std::uint32_t> points,
                    const std::function<void(Fan&)>& solve) {
  std::vector<Splits> tasks((points.size() + kPointsPerTask - 1) / kPointsPerTask);
  {
    const CornersByPoint corners(mesh, points);
    // A vertex belongs to one fan, so no two tasks touch the same one.
    parallel_for(static_cast<int>(tasks.size()), [&](int task) {
      Fan fan(mesh, points);
      const auto lacks_value = [&](std::uint32_t index) { return is_missing(mesh, attribute, mesh.indices[index]); };
      const std::size_t end = std::min((task + 1) * kPointsPerTask, points.size());
      for (std::size_t point = task * kPointsPerTask; point < end; ++point) {
        if (std::ranges::none_of(corners.at(point), lacks_value)) continue;
        fan.reset(corners.at(point));
        solve(fan);
        store_results(fan.corners(), mesh, attribute, tasks[task]);
      }
    });
  }
  apply_splits(std::move(tasks), mesh, attribute);
}

glm::dvec3 unit_or_zero(const glm::dvec3& vector) {
  const double length = glm::length(vector);
  return length > 0 ? vector / length : glm::dvec3(0);
}

double angle_between(const glm::dvec3& a, const glm::dvec3& b) {
  return exact::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

}  // namespace tessera::preparation
