#include <cmath>
#include <string_view>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/float_environment.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/builtin/surfaces.hpp>

namespace tessera {
namespace {

using builtin::on_circle;
using builtin::SurfacePoint;

void require_at_least(int least, int count, std::string_view what) {
  if (count < least) throw DataError(fmt::format("{} must be at least {}, not {}", what, least, count));
}

void append_square(Mesh& mesh, int segments, const glm::dvec3& center, const glm::dvec3& normal, const glm::dvec3& up) {
  const glm::dvec3 right = glm::cross(up, normal);
  // Counted in whole steps from the middle, so that faces which run opposite ways along an edge meet exactly.
  const auto offset = [&](double share) { return (2 * std::round(share * segments) - segments) / segments; };
  builtin::append_surface(mesh, segments, segments, [&](double u, double v) {
    return SurfacePoint{center + offset(u) * right - offset(v) * up, normal, {u, v}};
  });
}

}  // namespace

Mesh make_sphere(int segments, int rings) {
  require_at_least(3, segments, "segments");
  require_at_least(2, rings, "rings");
  const StandardFloatEnvironment environment;
  Mesh mesh;
  builtin::append_surface(mesh, segments, rings, [](double u, double v) {
    const glm::dvec2 around = on_circle(u - 0.5);
    const glm::dvec2 down = on_circle(v / 2);
    const glm::dvec3 point(down.y * around.y, down.x, down.y * around.x);
    return SurfacePoint{point, point, {u, v}};
  });
  return mesh;
}

Mesh make_cube(int segments) {
  require_at_least(1, segments, "segments");
  builtin::check_square_count(6.0 * segments * segments);
  const StandardFloatEnvironment environment;
  Mesh mesh;
  for (const double side : {1.0, -1.0}) {
    append_square(mesh, segments, {0, 0, side}, {0, 0, side}, {0, 1, 0});
    append_square(mesh, segments, {side, 0, 0}, {side, 0, 0}, {0, 1, 0});
    append_square(mesh, segments, {0, side, 0}, {0, side, 0}, {0, 0, -side});
  }
  return mesh;
}

Mesh make_plane(int segments) {
  require_at_least(1, segments, "segments");
  const StandardFloatEnvironment environment;
  Mesh mesh;
  append_square(mesh, segments, {0, 0, 0}, {0, 1, 0}, {0, 0, -1});
  return mesh;
}

Mesh make_torus(int segments, int sides) {
  constexpr double kTubeRadius = 0.3;
  require_at_least(3, segments, "segments");
  require_at_least(3, sides, "sides");
  const StandardFloatEnvironment environment;
  // Clockwise from the bottom, so that the texture stands upright at the top.
  const auto ring = [](double t) { return glm::dvec3((1 - kTubeRadius) * on_circle(0.75 - t), 0); };
  return builtin::make_tube(ring, kTubeRadius, segments, sides);
}

Mesh make_triangle() {
  return {.indices = {0, 1, 2},
          .positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}},
          .normals = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
          .colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}},
          .uv_sets = {{{0, 1}, {1, 1}, {0.5F, 0}}}};
}

}  // namespace tessera
