#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include <tessera/rasterizer/coverage/strips.hpp>
#include <tessera/rasterizer/geometry/cluster_culling.hpp>
#include <tessera/renderer/inspect/candidates.hpp>
#include <tessera/renderer/inspect/object_names.hpp>
#include <tessera/renderer/inspect/view_table.hpp>

namespace tessera {
namespace {

/// To find what the near plane cuts off, the search uses one this many times nearer.
constexpr float kNearer = 1024;

/// A view of the pixel and its neighbours alone, with room in front of the near plane.
View narrowed(View view, Vec2<int> pixel) {
  const glm::dvec2 pixel_size = 2.0 * view.half_extent / glm::dvec2(view.size.x, view.size.y);
  view.centre += pixel_size * glm::dvec2(pixel.x + 0.5 - view.size.x / 2.0, view.size.y / 2.0 - pixel.y - 0.5);
  view.half_extent = pixel_size;
  view.near_plane = view.projection == Projection::perspective
                        ? view.near_plane / kNearer
                        : view.near_plane - (view.far_plane - view.near_plane) * kNearer;
  return view;
}

bool box_holds(std::span<const ScreenVertex> corners, Vec2<int> pixel) {
  const auto spans = [&](std::int32_t ScreenVertex::*axis, int place) {
    const auto [low, high] = std::ranges::minmax(corners, {}, axis);
    return low.*axis < (place + 1) * kSubpixels && std::max(high.*axis, low.*axis + 1) > place * kSubpixels;
  };
  return !corners.empty() && spans(&ScreenVertex::x, pixel.x) && spans(&ScreenVertex::y, pixel.y);
}

bool is_candidate(std::array<Float4, 3> clip, const View& view, const Viewport& viewport, Vec2<int> pixel) {
  if (std::ranges::all_of(clip, [&](const Float4& corner) { return needs_no_clipping(corner, viewport); })) {
    const auto snapped = [&](int k) { return std::bit_cast<ScreenVertex>(snap(clip[k], viewport)); };
    return box_holds(std::array{snapped(0), snapped(1), snapped(2)}, pixel);
  }
  for (Float4& corner : clip) {
    corner = view.projection == Projection::perspective
                 ? Float4{corner.x * kNearer, corner.y * kNearer, corner.z, corner.w * kNearer}
                 : Float4{corner.x, corner.y, 0, corner.w};
  }
  const ClippedPolygon polygon = clip_triangle(clip, viewport);
  return box_holds(std::span(polygon.corners).first(polygon.count), pixel);
}

using Side = TriangleTrace::Side;

std::string why_uncovered(std::span<const Side> sides, const Vec2<int>& sample) {
  for (const Side& side : sides) {
    if (side.opposite && side.edge.at(sample) < 0) return fmt::format("outside edge {}", *side.opposite);
  }
  for (const Side& side : sides) {
    if (side.opposite && side.edge.coverage_at(sample) < 0) return fmt::format("fill rule on edge {}", *side.opposite);
  }
  return "clipped";
}

/// The fate of the tile's `triangle` at a sample that it covers.
const char* depth_fate(const TileTriangles& tile, int triangle, float depth, int winner, float winner_depth) {
  if (triangle == winner) return "visible";
  if (depth <= tile.far_depth) return "clipped";
  if (triangle >= tile.masked_end) return depth > winner_depth ? "blended" : "behind";
  // Only the alpha test can stop a triangle that would have won.
  return depth > winner_depth || (depth == winner_depth && triangle < winner) ? "masked" : "behind";
}

/// Lists what a vertex function names at one corner, as vertex-K-NAME.
class CornerRecorder final : public Recorder {
 public:
  CornerRecorder(int corner, std::vector<NamedValue>& values) : corner_(corner), values_(values) {}

  void pixel(int /*x*/, int /*y*/) override {}
  void stage(const char* /*name*/, int /*subject*/) override {}
  void note(const char* name, const double* numbers, int count) override {
    values_.push_back({fmt::format("vertex-{}-{}", corner_, name), {numbers, numbers + count}});
  }

 private:
  int corner_;
  std::vector<NamedValue>& values_;
};

}  // namespace

std::vector<DrawnTriangle> find_candidates(const DrawList& list, const View& view, Vec2<int> pixel) {
  const Viewport viewport = view.viewport(1, {pixel.x, pixel.y, 1, 1});
  std::vector<DrawnTriangle> found;
  for (int index = 0; index < std::ssize(list.draws()); ++index) {
    const Draw& draw = list.draws()[index];
    if (draw.faces == Faces::back) continue;  // The next draw has the same triangles.
    const ClusterCuller culler(narrowed(view, pixel), draw);
    const Matrix clip_from_object = to_rows(view.clip_from_object(draw.world_from_object));
    for (const Cluster& cluster : draw.mesh->clusters()) {
      if (culler.outside(cluster)) continue;
      for (int number = cluster.first_triangle; number < cluster.first_triangle + cluster.triangle_count; ++number) {
        const auto clip = [&](int k) {
          return transform_point(clip_from_object, draw.mesh->position(draw.mesh->vertex(cluster, number, k)));
        };
        if (is_candidate({clip(0), clip(1), clip(2)}, view, viewport, pixel)) found.push_back({index, number});
      }
    }
  }
  return found;
}

CandidateTrace::CandidateTrace(const FrameDriver& driver, const View& view, DrawnTriangle triangle)
    : driver_(&driver), triangle_(triangle), trace_(driver.draw_list().draws()[triangle.draw], triangle.number, view) {}

Candidate CandidateTrace::conclude(const TileTriangles& tile, const Visibility& visibility) const {
  const DrawList& list = driver_->draw_list();
  Candidate candidate = {.object = list.constants()[triangle_.draw].object_number, .triangle = triangle_.number};
  name_object(driver_->scene(), candidate.object, candidate);
  const ClusteredMesh& mesh = *list.draws()[triangle_.draw].mesh;
  for (int k = 0; k < 3; ++k) {
    CornerRecorder recorder(k, candidate.values);
    const int vertex = mesh.vertex(mesh.cluster_of(triangle_.number), triangle_.number, k);
    driver_->scene().retell_vertex(candidate.object, mesh.sources()[vertex], recorder);
  }
  trace_.tell([&](std::string_view pattern, int k, std::initializer_list<double> numbers) {
    candidate.values.push_back({join_numbered(pattern, k), numbers});
  });

  Draw draw = list.draws()[triangle_.draw];
  if (triangle_.draw > 0 && list.draws()[triangle_.draw - 1].faces == Faces::back) draw.faces = Faces::both;
  const int count = tile.samples.count;
  const std::int64_t area = trace_.area();
  if (area == 0 || !draw.keeps(area < 0)) {
    candidate.fates.assign(count, trace_.is_clipped_away() ? "clipped" : area == 0 ? "no area" : "back-facing");
    return candidate;
  }

  const auto sample = [&](int s) {
    return Vec2<int>{(tile.origin.x + tile.scissor.x) * kSubpixels + tile.samples.at[s].x,
                     (tile.origin.y + tile.scissor.y) * kSubpixels + tile.samples.at[s].y};
  };
  const std::vector<Side> sides = trace_.sides();
  for (int s = 0; s < count; ++s) candidate.fates.push_back(why_uncovered(sides, sample(s)));
  for (const Side& side : sides) {
    if (!side.opposite) continue;
    NamedValue& edge = candidate.values.emplace_back(NamedValue{fmt::format("edge-{}", *side.opposite)});
    for (int s = 0; s < count; ++s) edge.numbers.push_back(static_cast<double>(side.edge.at(sample(s))));
  }

  NamedValue depths = {"screen-depth", std::vector<double>(count)};
  bool covers = false;
  for (int piece = 0; piece < tile.blended_end; ++piece) {
    const BinnedTriangle& binned = tile.triangles[piece];
    if (binned.triangle != candidate.triangle || list.constants()[binned.draw].object_number != candidate.object) {
      continue;
    }
    walk_triangles<float>(tile, piece, piece + 1, [&](int /*triangle*/, int slot, const BlockCoverage<float>& block) {
      for (int s = 0; s < count; ++s) {
        if (block.covers(s) || !covers) depths.numbers[s] = block.depth(s);
        if (!block.covers(s)) continue;
        candidate.fates[s] =
            depth_fate(tile, piece, block.depth(s), visibility.triangle[s].at[slot], visibility.depth[s].at[slot]);
      }
      for (int s = 0; s < count; ++s) covers |= block.covers(s);
    });
  }
  if (covers) candidate.values.push_back(std::move(depths));
  return candidate;
}

}  // namespace tessera
