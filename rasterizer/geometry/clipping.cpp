#include <algorithm>
#include <bit>

#include <tessera/core/math/host_algebra.hpp>
#include <tessera/rasterizer/geometry/clipping.hpp>
#include <tessera/rasterizer/geometry/projection.hpp>

namespace tessera {
namespace {

struct Corner {
  glm::dvec4 position;
  glm::dvec3 weights;
};

struct Polygon {
  int count = 0;
  std::array<Corner, ClippedPolygon::kMaxCorners> corners;

  void add(const Corner& corner) {
    if (count < ClippedPolygon::kMaxCorners) corners[count++] = corner;
  }
};

/// Always measured from the inner end, so that both of an edge's triangles round alike.
Corner crossing(const Corner& inner, const Corner& outer, const glm::dvec4& plane) {
  const double inside = glm::dot(plane, inner.position);
  const double t = inside / (inside - glm::dot(plane, outer.position));
  return {inner.position + (outer.position - inner.position) * t, inner.weights + (outer.weights - inner.weights) * t};
}

/// One step of Sutherland and Hodgman 1974.
Polygon cut(const Polygon& polygon, const glm::dvec4& plane) {
  Polygon kept;
  for (int i = 0; i < polygon.count; ++i) {
    const Corner& from = polygon.corners[i];
    const Corner& to = polygon.corners[(i + 1) % polygon.count];
    const bool from_inside = glm::dot(plane, from.position) >= 0;
    const bool to_inside = glm::dot(plane, to.position) >= 0;
    if (from_inside) kept.add(from);
    if (from_inside != to_inside) kept.add(from_inside ? crossing(from, to, plane) : crossing(to, from, plane));
  }
  return kept;
}

}  // namespace

ClippedPolygon clip_triangle(const std::array<Float4, 3>& clip_space, const Viewport& viewport) {
  ClippedPolygon result;
  Polygon polygon;
  for (int k = 0; k < 3; ++k) {
    const Float4& p = clip_space[k];
    if (!std::isfinite(p.x + p.y + p.z + p.w)) return result;
    polygon.add({{p.x, p.y, p.z, p.w}, {k == 0, k == 1, k == 2}});
  }

  const Float2 guard = viewport.guard;
  const std::array<glm::dvec4, 5> planes = {
      {{0, 0, -1, 1}, {1, 0, 0, guard.x}, {-1, 0, 0, guard.x}, {0, 1, 0, guard.y}, {0, -1, 0, guard.y}}};
  for (const glm::dvec4& plane : planes) {
    const auto outside = [&](const Corner& corner) { return glm::dot(plane, corner.position) < 0; };
    if (std::any_of(polygon.corners.begin(), polygon.corners.begin() + polygon.count, outside)) {
      polygon = cut(polygon, plane);
    }
  }

  result.count = polygon.count;
  for (int i = 0; i < polygon.count; ++i) {
    const glm::dvec4& p = polygon.corners[i].position;
    const Float4 clip = to_float4(p, std::max(p.w, 1.0));
    result.corners[i] = std::bit_cast<ScreenVertex>(snap(clip, viewport));
    result.weights[i] = to_float3(polygon.corners[i].weights);
  }
  return result;
}

}  // namespace tessera
