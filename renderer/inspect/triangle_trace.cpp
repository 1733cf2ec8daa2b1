#include <algorithm>
#include <bit>

#include <tessera/rasterizer/geometry/projection.hpp>
#include <tessera/renderer/inspect/opengl_matrices.hpp>
#include <tessera/renderer/inspect/triangle_trace.hpp>

namespace tessera {
namespace {

Vec2<std::int64_t> place_of(const ScreenVertex& vertex) { return {vertex.x, vertex.y}; }

}  // namespace

TriangleTrace::TriangleTrace(const Draw& draw, int triangle, const View& view) : view_(&view), draw_(&draw) {
  const Viewport viewport = view.viewport(1, {});
  const Matrix clip_from_object = to_rows(view.clip_from_object(draw.world_from_object));
  const Cluster& cluster = draw.mesh->cluster_of(triangle);
  for (int k = 0; k < 3; ++k) {
    positions_[k] = draw.mesh->position(draw.mesh->vertex(cluster, triangle, k));
    projected_[k] =
        std::bit_cast<ScreenVertex>(project_vertex(positions_[k], clip_from_object, viewport, RecordingProbe(nullptr)));
    clip_[k] = transform_point(clip_from_object, positions_[k]);
    must_clip_ |= projected_[k].inverse_w == 0;
  }

  polygon_ = must_clip_ ? clip_triangle(clip_, viewport)
                        : ClippedPolygon{.count = 3,
                                         .corners = {projected_[0], projected_[1], projected_[2]},
                                         .weights = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
  const auto& corners = polygon_.corners;
  for (int i = 2; i < polygon_.count; ++i) {
    area_ += signed_area(place_of(corners[0]), place_of(corners[i - 1]), place_of(corners[i]));
  }
}

std::vector<TriangleTrace::Side> TriangleTrace::sides() const {
  std::vector<Side> found;
  for (int from = 0; from < polygon_.count; ++from) {
    const int to = (from + 1) % polygon_.count;
    const Vec2<std::int64_t> ends[3] = {{}, place_of(polygon_.corners[from]), place_of(polygon_.corners[to])};
    if (ends[1] == ends[2]) continue;
    Side& side = found.emplace_back(Side{make_edge(ends, 0, area_ < 0)});
    const Float3 weights = polygon_.weights[from] + polygon_.weights[to];
    if (min_component(weights) == 0) side.opposite = weights.x == 0 ? 0 : weights.y == 0 ? 1 : 2;
  }
  std::ranges::stable_sort(found, {}, [](const Side& side) { return side.opposite.value_or(3); });
  return found;
}

void TriangleTrace::tell(const Listener& listener) const {
  const auto tell_screen = [&](std::string_view pattern, int k, const ScreenVertex& vertex) {
    listener(pattern, k,
             {static_cast<double>(vertex.x) / kSubpixels, static_cast<double>(vertex.y) / kSubpixels, vertex.depth});
  };
  const glm::dmat4 view_matrix = opengl_view_matrix(*view_);
  const glm::dmat4 projection_matrix = opengl_projection_matrix(*view_);
  for (int k = 0; k < 3; ++k) {
    const glm::dvec3 world = transformed(draw_->world_from_object, to_double(positions_[k]));
    const glm::dvec3 seen = transformed(view_matrix, world);
    const glm::dvec4 gl_clip = projection_matrix * glm::dvec4(seen, 1);
    listener("vertex-K-object", k, {positions_[k].x, positions_[k].y, positions_[k].z});
    listener("vertex-K-world", k, {world.x, world.y, world.z});
    listener("vertex-K-view", k, {seen.x, seen.y, seen.z});
    listener("vertex-K-gl-clip", k, {gl_clip.x, gl_clip.y, gl_clip.z, gl_clip.w});
    listener("vertex-K-clip", k, {clip_[k].x, clip_[k].y, clip_[k].z, clip_[k].w});
    if (projected_[k].inverse_w != 0) tell_screen("vertex-K-screen", k, projected_[k]);
  }
  for (int k = 0; must_clip_ && k < polygon_.count; ++k) tell_screen("clipped-K-screen", k, polygon_.corners[k]);
  if (polygon_.count > 0) listener("area", 0, {static_cast<double>(area_) / (2 * kSubpixels * kSubpixels)});
  if (const float steps = draw_->lift(area_ < 0).errors; steps != 0) listener("depth-lift", 0, {steps});
}

}  // namespace tessera
