#pragma once

#include <functional>
#include <span>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <tessera/rasterizer/mesh.hpp>

// Internal: meshes from formulas.
namespace tessera::builtin {

struct SurfacePoint {
  glm::dvec3 position;
  glm::dvec3 normal;
  glm::dvec2 uv;
};

/// The cosine and sine of a number of whole turns. Exact at each quarter turn, so that seams and poles close.
glm::dvec2 on_circle(double turns);

/// Throws LimitError if a grid of this many squares has too many triangles.
void check_square_count(double squares);

/// Appends a grid over `surface(u, v)`, with both from 0 to 1. Seen from the front, u runs right and v down.
/// Triangles without an area, as at a pole, are left out.
void append_surface(Mesh& mesh, int columns, int rows, const std::function<SurfacePoint(double, double)>& surface);

/// Turns an outline of (radius, height) points about the Y axis, as on a lathe. The outline runs downwards on the
/// outside. v is the share of its length.
Mesh make_turned(std::span<const glm::dvec2> outline, int segments);

/// A tube along the closed curve `path(t)`, with t from 0 to 1, which must never run parallel to Z.
Mesh make_tube(const std::function<glm::dvec3(double)>& path, double radius, int segments, int sides);

}  // namespace tessera::builtin
