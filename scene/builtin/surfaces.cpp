#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/exact_double.hpp>
#include <tessera/core/limits.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/scene/builtin/surfaces.hpp>
#include <tessera/scene/preparation/vertices.hpp>

namespace tessera::builtin {
namespace {

/// Triangles come in compact patches, which share most of their vertices and are culled and binned together.
constexpr int kPatchSide = 8;

void append_triangle(Mesh& mesh, std::array<std::uint32_t, 3> corners) {
  const Float3 a = mesh.positions[corners[0]];
  const Float3 b = mesh.positions[corners[1]];
  const Float3 c = mesh.positions[corners[2]];
  if (a != b && b != c && c != a) mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
}

void append_squares(Mesh& mesh, std::size_t first_vertex, int columns, int rows) {
  const auto vertex = [&](int column, int row) {
    return static_cast<std::uint32_t>(first_vertex + static_cast<std::size_t>(row) * (columns + 1) + column);
  };
  mesh.indices.reserve(mesh.indices.size() + std::size_t{6} * columns * rows);
  for (int top = 0; top < rows; top += kPatchSide) {
    for (int left = 0; left < columns; left += kPatchSide) {
      for (int y = top; y < std::min(top + kPatchSide, rows); ++y) {
        for (int x = left; x < std::min(left + kPatchSide, columns); ++x) {
          append_triangle(mesh, {vertex(x, y), vertex(x, y + 1), vertex(x + 1, y + 1)});
          append_triangle(mesh, {vertex(x, y), vertex(x + 1, y + 1), vertex(x + 1, y)});
        }
      }
    }
  }
}

}  // namespace

glm::dvec2 on_circle(double turns) {
  const double quarters = std::floor(4 * turns);
  const double angle = (4 * turns - quarters) * (exact::kPi / 2);
  glm::dvec2 point(exact::cos(angle), exact::sin(angle));
  for (int i = 0; i < (static_cast<int>(quarters) & 3); ++i) point = {-point.y, point.x};
  return point;
}

void check_square_count(double squares) {
  if (2 * squares > kMaxTriangles) {
    throw LimitError(fmt::format("the shape would have {:.0f} triangles; the limit is {}", 2 * squares, kMaxTriangles));
  }
}

void append_surface(Mesh& mesh, int columns, int rows, const std::function<SurfacePoint(double, double)>& surface) {
  check_square_count(static_cast<double>(columns) * rows);
  const std::size_t first = mesh.positions.size();
  const std::size_t count = first + static_cast<std::size_t>(columns + 1) * (rows + 1);
  mesh.positions.resize(count);
  mesh.normals.resize(count);
  mesh.uv_sets.resize(1);
  mesh.uv_sets[0].resize(count);
  parallel_for(rows + 1, [&](int row) {
    for (int column = 0; column <= columns; ++column) {
      const SurfacePoint point = surface(static_cast<double>(column) / columns, static_cast<double>(row) / rows);
      const std::size_t vertex = first + static_cast<std::size_t>(row) * (columns + 1) + column;
      mesh.positions[vertex] = preparation::narrow(point.position);
      mesh.normals[vertex] = preparation::narrow(point.normal);
      mesh.uv_sets[0][vertex] = {static_cast<float>(point.uv.x), static_cast<float>(point.uv.y)};
    }
  });
  append_squares(mesh, first, columns, rows);
  preparation::order_vertices_by_use(mesh);
}

Mesh make_turned(std::span<const glm::dvec2> outline, int segments) {
  const int rows = static_cast<int>(outline.size()) - 1;
  std::vector<double> lengths = {0};
  for (int i = 0; i < rows; ++i) lengths.push_back(lengths.back() + glm::distance(outline[i], outline[i + 1]));

  Mesh mesh;
  append_surface(mesh, segments, rows, [&](double u, double v) {
    const auto i = static_cast<int>(std::round(v * rows));
    // The longer neighbour sets the normal, so a flat side stays flat up to its bevel.
    const glm::dvec2 along = glm::normalize(outline[std::min(i + 1, rows)] - outline[std::max(i - 1, 0)]);
    const glm::dvec2 around = on_circle(u - 0.5);
    const auto turn = [&](double radius, double y) { return glm::dvec3(radius * around.y, y, radius * around.x); };
    return SurfacePoint{turn(outline[i].x, outline[i].y), turn(-along.y, along.x), {u, lengths[i] / lengths.back()}};
  });
  return mesh;
}

Mesh make_tube(const std::function<glm::dvec3(double)>& path, double radius, int segments, int sides) {
  constexpr double kStep = 1.0 / 65536;
  check_square_count(static_cast<double>(segments) * sides);
  struct Section {
    glm::dvec3 center, across, top;
  };
  std::vector<Section> sections;
  for (int i = 0; i < segments; ++i) {
    const double t = static_cast<double>(i) / segments;
    const glm::dvec3 forward = glm::normalize(path(t + kStep) - path(t - kStep));
    const glm::dvec3 across = glm::normalize(glm::cross(forward, glm::dvec3(0, 0, 1)));
    sections.push_back({path(t), across, glm::cross(across, forward)});
  }

  Mesh mesh;
  append_surface(mesh, segments, sides, [&](double u, double v) {
    const Section& section = sections[static_cast<int>(std::round(u * segments)) % segments];
    const glm::dvec2 around = on_circle(v - 0.5);
    const glm::dvec3 normal = around.x * section.top + around.y * section.across;
    return SurfacePoint{section.center + radius * normal, normal, {u, v}};
  });
  return mesh;
}

}  // namespace tessera::builtin
