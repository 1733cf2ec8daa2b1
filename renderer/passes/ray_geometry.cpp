#include <cmath>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/passes/ray_geometry.hpp>

namespace tessera {
namespace {

Obstacle obstacle_of(const Material& material) {
  if (material.alpha_mode != AlphaMode::opaque) return Obstacle::cut_out;
  return material.transmission > 0 ? Obstacle::glass : Obstacle::solid;
}

}  // namespace

RayGeometry::RayGeometry(const PreparedScene& scene) {
  const std::vector<Object>& objects = scene.objects();
  std::int64_t count = 0;
  for (int number = 0; number < std::ssize(objects); ++number) {
    const bool is_left_out = scene.is_stroke(number) || scene.is_catcher(number) || objects[number].bounds.empty();
    first_triangles.push_back(is_left_out ? -1 : static_cast<std::int32_t>(count));
    if (!is_left_out) count += objects[number].clusters->triangle_count();
    if (count > BuiltRayTree::kMostTriangles) {
      throw LimitError(fmt::format("indirect: rays can meet at most {} triangles, counting every copy of a mesh",
                                   BuiltRayTree::kMostTriangles));
    }
  }
  if (count == 0) return;

  centre = scene.bounds().centre();
  int exponent = 0;
  std::frexp(scene.bounds_with_ground().radius(), &exponent);
  unit = std::ldexp(1.0, std::clamp(exponent, -100, 100));  // A power of two rounds nothing.
  triangles.resize(count);
  sources.resize(count);
  parallel_for(static_cast<int>(objects.size()), [&](int number) {
    if (first_triangles[number] < 0) return;
    const ClusteredMesh& mesh = *objects[number].clusters;
    const glm::dmat4 relative = translation(-centre) * objects[number].instance.transform;
    const Obstacle obstacle = obstacle_of(scene.materials()[objects[number].instance.material]);
    for (const Cluster& cluster : mesh.clusters()) {
      for (int t = cluster.first_triangle; t < cluster.first_triangle + cluster.triangle_count; ++t) {
        RayTriangle& triangle = triangles[first_triangles[number] + t] = {.obstacle = obstacle};
        TriangleSource& source = sources[first_triangles[number] + t] = {.object = number};
        for (int k = 0; k < 3; ++k) {
          source.vertices[k] = mesh.vertex(cluster, t, k);
          triangle.corners[k] = to_float3(transformed(relative, to_double(mesh.position(source.vertices[k]))) / unit);
        }
      }
    }
  });
  built = BuiltRayTree(triangles);
}

}  // namespace tessera
