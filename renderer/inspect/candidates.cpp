#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include <tessera/rasterizer/coverage/strips.hpp>
#include <tessera/rasterizer/geometry/cluster_culling.hpp>
#include <tessera/renderer/inspect/candidates.hpp>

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

/// Catches the clip-space position, which `project_vertex` only notes.
struct ClipRecorder final : Recorder {
  Float4 clip{};

  void pixel(int /*x*/, int /*y*/) override {}
  void stage(const char* /*name*/, int /*subject*/) override {}
  void note(const char* name, const double* numbers, int /*count*/) override {
    if (std::string_view(name) == "clip") clip = to_float4({numbers[0], numbers[1], numbers[2]}, numbers[3]);
  }
};

std::vector<double> screen_numbers(const ScreenVertex& vertex) {
  return {static_cast<double>(vertex.x) / kSubpixels, static_cast<double>(vertex.y) / kSubpixels, vertex.depth};
}

Vec2<std::int64_t> place_of(const ScreenVertex& vertex) { return {vertex.x, vertex.y}; }

/// A side of what is left of a triangle.
struct Side {
  Edge<std::int64_t> edge;
  std::optional<int> opposite;  ///< The triangle's corner across from it. None if clipping made the side.
};

std::vector<Side> sides_of(const ClippedPolygon& polygon, bool clockwise) {
  std::vector<Side> sides;
  for (int from = 0; from < polygon.count; ++from) {
    const int to = (from + 1) % polygon.count;
    const Vec2<std::int64_t> ends[3] = {{}, place_of(polygon.corners[from]), place_of(polygon.corners[to])};
    if (ends[1] == ends[2]) continue;
    Side& side = sides.emplace_back(Side{make_edge(ends, 0, clockwise)});
    const Float3 weights = polygon.weights[from] + polygon.weights[to];
    if (min_component(weights) == 0) side.opposite = weights.x == 0 ? 0 : weights.y == 0 ? 1 : 2;
  }
  std::ranges::stable_sort(sides, {}, [](const Side& side) { return side.opposite.value_or(3); });
  return sides;
}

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

Candidate named_candidate(const PreparedScene& scene, int object, int triangle) {
  const Instance& instance = scene.objects()[object].instance;
  Candidate candidate = {.object = object, .material = scene.materials()[instance.material].name, .triangle = triangle};
  candidate.material_index = scene.source_material(object);
  candidate.node = scene.is_ground(object) ? "ground" : scene.source().nodes[instance.node].name;
  candidate.mesh = scene.is_ground(object) ? "ground" : scene.source().primitives[instance.primitive].name;
  return candidate;
}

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
    : list_(&driver.draw_list()),
      draw_(list_->draws()[triangle.draw]),
      candidate_(named_candidate(driver.scene(), list_->constants()[triangle.draw].object_number, triangle.number)),
      polygon_{.count = 3, .weights = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}} {
  if (triangle.draw > 0 && list_->draws()[triangle.draw - 1].faces == Faces::back) draw_.faces = Faces::both;
  const Viewport viewport = view.viewport(1, {});
  const Matrix clip_from_object = to_rows(view.clip_from_object(draw_.world_from_object));
  const Cluster& cluster = draw_.mesh->cluster_of(triangle.number);

  std::array<Float4, 3> clip{};
  bool must_clip = false;
  for (int k = 0; k < 3; ++k) {
    const Float3 position = draw_.mesh->position(draw_.mesh->vertex(cluster, triangle.number, k));
    ClipRecorder recorder;
    const Projected<float> vertex = project_vertex(position, clip_from_object, viewport, RecordingProbe(&recorder));
    polygon_.corners[k] = std::bit_cast<ScreenVertex>(vertex);
    clip[k] = recorder.clip;
    must_clip |= vertex.inverse_w == 0;

    const glm::dvec3 world = transformed(draw_.world_from_object, to_double(position));
    const auto add = [&](const char* space, std::vector<double> numbers) {
      candidate_.values.push_back({fmt::format("vertex-{}-{}", k, space), std::move(numbers)});
    };
    add("object", {position.x, position.y, position.z});
    add("world", {world.x, world.y, world.z});
    add("clip", {clip[k].x, clip[k].y, clip[k].z, clip[k].w});
    if (vertex.inverse_w != 0) add("screen", screen_numbers(polygon_.corners[k]));
  }

  if (must_clip) polygon_ = clip_triangle(clip, viewport);
  for (int i = 0; i < polygon_.count; ++i) {
    const auto& corners = polygon_.corners;
    if (must_clip) candidate_.values.push_back({fmt::format("clipped-{}-screen", i), screen_numbers(corners[i])});
    if (i >= 2) area_ += signed_area(place_of(corners[0]), place_of(corners[i - 1]), place_of(corners[i]));
  }
  if (polygon_.count > 0) {
    candidate_.values.push_back({"area", {static_cast<double>(area_) / (2 * kSubpixels * kSubpixels)}});
  }
}

Candidate CandidateTrace::conclude(const TileTriangles& tile, const Visibility& visibility) const {
  Candidate candidate = candidate_;
  const int count = tile.samples.count;
  if (area_ == 0 || !draw_.keeps(area_ < 0)) {
    candidate.fates.assign(count, polygon_.count == 0 ? "clipped" : area_ == 0 ? "no area" : "back-facing");
    return candidate;
  }

  const auto sample = [&](int s) {
    return Vec2<int>{(tile.origin.x + tile.scissor.x) * kSubpixels + tile.samples.at[s].x,
                     (tile.origin.y + tile.scissor.y) * kSubpixels + tile.samples.at[s].y};
  };
  const std::vector<Side> sides = sides_of(polygon_, area_ < 0);
  for (int s = 0; s < count; ++s) candidate.fates.push_back(why_uncovered(sides, sample(s)));
  for (const Side& side : sides) {
    if (!side.opposite) continue;
    NamedValue& edge = candidate.values.emplace_back(NamedValue{fmt::format("edge-{}", *side.opposite)});
    for (int s = 0; s < count; ++s) edge.numbers.push_back(static_cast<double>(side.edge.at(sample(s))));
  }

  if (const float steps = draw_.lift(area_ < 0).errors; steps != 0) candidate.values.push_back({"depth-lift", {steps}});
  NamedValue depths = {"screen-depth", std::vector<double>(count)};
  bool covers = false;
  for (int piece = 0; piece < tile.blended_end; ++piece) {
    const BinnedTriangle& binned = tile.triangles[piece];
    if (binned.triangle != candidate.triangle || list_->constants()[binned.draw].object_number != candidate.object) {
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
