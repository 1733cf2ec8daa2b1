// Which pixels a triangle covers, and where in the triangle each of them lies (Pineda 1988).

#include <cmath>
#include <utility>

#include <tessera/textbook/stages.hpp>

namespace tessera::textbook {

/// The perspective divide, and then the viewport: x and y in pixels from the top left corner, and a depth from 0 to 1.
vec3 to_screen(vec4 clip, vec2 size) {
  const vec3 ndc = vec3(clip) / clip.w;
  return {(1 + ndc.x) / 2 * size.x, (1 - ndc.y) / 2 * size.y, (1 + ndc.z) / 2};
}

/// Whether the corners run counter-clockwise on the screen.
bool is_front_facing(vec2 a, vec2 b, vec2 c) { return (c.x - a.x) * (b.y - a.y) > (c.y - a.y) * (b.x - a.x); }

/// Twice the area of the triangle a, b, p: positive if p lies to the left of the way from a to b.
/// Measured from p, the edge from b to a gets exactly the opposite value, so no rounding opens a crack between them.
float edge_function(vec2 a, vec2 b, vec2 p) { return (a.y - p.y) * (b.x - p.x) - (a.x - p.x) * (b.y - p.y); }

/// The fill rule. A centre exactly on an edge belongs to the triangle whose top or left edge that is, and so to just
/// one of the two that share it.
bool is_inside_edge(float value, vec2 a, vec2 b) {
  const bool is_top = a.y == b.y && b.x < a.x;
  const bool is_left = b.y > a.y;
  return value > 0 || (value == 0 && (is_top || is_left));
}

/// A corner's weight is the share of the triangle's area that lies between the pixel and the opposite edge.
vec3 barycentrics(float ab, float bc, float ca) { return vec3(bc, ca, ab) / (ab + bc + ca); }

/// The nearest wins, and of two that are as near, the first.
bool passes_depth_test(float depth, float stored) { return depth < stored; }

/// From weights on the screen to weights in the world. What changes evenly across the screen is not an attribute
/// itself, but the attribute over w.
vec3 perspective_correct(vec3 weights, vec3 w) {
  const vec3 over_w = weights / w;
  return over_w / (over_w[0] + over_w[1] + over_w[2]);
}

vec3 interpolate(vec3 weights, vec3 a, vec3 b, vec3 c) { return weights[0] * a + weights[1] * b + weights[2] * c; }

/// Nothing, if the triangle has no area or shows the wrong side.
std::optional<ScreenTriangle> project_and_cull(const Steps& steps, Triangle triangle, ivec2 size, Faces faces) {
  // As on a GPU, corners snap to 1/256 of a pixel. The edge values of a small triangle are then exact.
  const auto snap = [](vec3 p) { return vec3(std::rint(p.x * 256) / 256, std::rint(p.y * 256) / 256, p.z); };
  const vec3 a = snap(steps.to_screen(triangle[0].clip, size));
  vec3 b = snap(steps.to_screen(triangle[1].clip, size));
  vec3 c = snap(steps.to_screen(triangle[2].clip, size));
  const float twice_area = edge_function(a, b, c);
  if (twice_area == 0 || !std::isfinite(twice_area)) return std::nullopt;

  const bool front = steps.is_front_facing(a, b, c);
  if (faces == (front ? Faces::back : Faces::front)) return std::nullopt;
  if (twice_area < 0) {
    std::swap(b, c);
    std::swap(triangle[1], triangle[2]);
  }
  return ScreenTriangle{triangle, a, b, c, {a.z, b.z, c.z}, front};
}

/// The pixels that a triangle may cover, row by row.
std::vector<ivec2> bounding_box(const ScreenTriangle& triangle, ivec2 size) {
  const ivec2 low = clamp(floor(min(triangle.a, min(triangle.b, triangle.c))), vec2(0), vec2(size));
  const ivec2 high = clamp(ceil(max(triangle.a, max(triangle.b, triangle.c))), vec2(0), vec2(size));
  std::vector<ivec2> pixels;
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) pixels.emplace_back(x, y);
  }
  return pixels;
}

vec3 edge_values(const Steps& steps, const ScreenTriangle& triangle, vec2 p) {
  return {steps.edge_function(triangle.a, triangle.b, p), steps.edge_function(triangle.b, triangle.c, p),
          steps.edge_function(triangle.c, triangle.a, p)};
}

bool covers(const Steps& steps, const ScreenTriangle& triangle, vec3 edges) {
  return steps.is_inside_edge(edges[0], triangle.a, triangle.b) &&
         steps.is_inside_edge(edges[1], triangle.b, triangle.c) &&
         steps.is_inside_edge(edges[2], triangle.c, triangle.a);
}

Fragment make_fragment(const Steps& steps, const ScreenTriangle& triangle, vec3 weights, vec2 p) {
  const Triangle& corners = triangle.corners;
  const vec3 w(corners[0].clip.w, corners[1].clip.w, corners[2].clip.w);
  const Vertex point = mix_corners(steps.perspective_correct(weights, w), corners, steps);

  // A neighbouring pixel may lie outside the triangle, but the triangle's plane goes on.
  const auto uv_at = [&](vec2 neighbour) {
    const vec3 edges = edge_values(steps, triangle, neighbour);
    const vec3 there = perspective_correct(barycentrics(edges[0], edges[1], edges[2]), w);
    return there[0] * corners[0].uv + there[1] * corners[1].uv + there[2] * corners[2].uv;
  };
  return {point, triangle.front, uv_at(p + vec2(1, 0)) - point.uv, uv_at(p + vec2(0, 1)) - point.uv};
}

}  // namespace tessera::textbook
