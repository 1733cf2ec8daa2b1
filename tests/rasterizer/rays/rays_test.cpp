#include <algorithm>
#include <optional>

#include <gtest/gtest.h>

#include <tessera/core/isa.hpp>
#include <tessera/core/math/host_algebra.hpp>
#include <tessera/rasterizer/rays/tree_builder.hpp>
#include <tessera/scene/builtin/shapes.hpp>

#include "random.hpp"

namespace tessera::test {
namespace {

Float3 anywhere(Random& random, double reach) {
  const auto coordinate = [&] { return static_cast<float>(reach * random.whole(-100000, 100000) / 100000); };
  return {coordinate(), coordinate(), coordinate()};
}

Ray ray_along(const Float3& origin, const glm::dvec3& direction) {
  return {.origin = origin,
          .direction = to_float3(glm::normalize(direction)),
          .distance = Ray::kEndless,
          .triangle = Ray::kNothing,
          .source = Ray::kNothing,
          .hole = Ray::kNothing};
}

/// As every instruction set leaves it.
Ray cast_ray(const BuiltRayTree& built, const Ray& start) {
  std::vector<Ray> rays;
  for (const Isa isa : supported_isas()) {
    kernels<RayKernels>(isa).cast(built.tree(), rays.emplace_back(start));
    EXPECT_TRUE(rays.back().triangle == rays[0].triangle && rays.back().distance == rays[0].distance &&
                rays.back().weights == rays[0].weights)
        << isa_name(isa);
  }
  return rays[0];
}

/// The distance and the two weights, by solving the three equations in float64.
std::optional<glm::dvec3> solve_hit(const RayTriangle& triangle, const Ray& ray) {
  const glm::dvec3 a = to_double(triangle.corners[0]);
  const glm::dmat3 system(-to_double(ray.direction), to_double(triangle.corners[1]) - a,
                          to_double(triangle.corners[2]) - a);
  const glm::dvec3 hit = glm::inverse(system) * (to_double(ray.origin) - a);
  return hit.x >= 0 && hit.y >= 0 && hit.z >= 0 && hit.y + hit.z <= 1 ? std::optional(hit) : std::nullopt;
}

TEST(Rays, FindWhatTryingEveryTriangleFinds) {
  Random random(1);
  std::vector<RayTriangle> triangles(700);
  for (RayTriangle& triangle : triangles) {
    const glm::dvec3 centre = to_double(anywhere(random, 1));
    for (Float3& corner : triangle.corners) corner = to_float3(centre + to_double(anywhere(random, 0.25)));
  }
  const BuiltRayTree built(triangles);
  int hits = 0;
  for (int i = 0; i < 300; ++i) {
    Ray ray = ray_along(anywhere(random, 1), i % 10 == 0 ? glm::dvec3(0, -1, 0) : to_double(anywhere(random, 1)));
    int nearest = Ray::kNothing;
    glm::dvec3 expected(1e9);
    for (int t = 0; t < std::ssize(triangles); ++t) {
      const glm::dvec3 hit = solve_hit(triangles[t], ray).value_or(expected);
      if (hit.x < expected.x) nearest = t, expected = hit;
    }
    const Ray found = cast_ray(built, ray);
    ASSERT_EQ(found.triangle, nearest);
    ray.is_shadow = true;
    EXPECT_EQ(cast_ray(built, ray).triangle == Ray::kNothing, nearest == Ray::kNothing);
    if (nearest == Ray::kNothing) continue;
    ++hits;
    EXPECT_LT(glm::distance(glm::dvec3(found.distance, found.weights.x, found.weights.y), expected), 1e-3);
  }
  EXPECT_GT(hits, 150);
}

TEST(Rays, NeverSlipThroughTheEdgesOrCornersOfAClosedMesh) {
  const Mesh cube = make_cube(7);
  std::vector<RayTriangle> triangles(cube.indices.size() / 3);
  for (std::size_t i = 0; i < cube.indices.size(); ++i) {
    const glm::dvec3 p = to_double(cube.positions[cube.indices[i]]);
    triangles[i / 3].corners[i % 3] = to_float3(glm::normalize(p) * 0.7 + glm::dvec3(p.y, p.z, p.x) * 0.1);
  }
  const BuiltRayTree built(triangles);
  Random random(2);
  for (const RayTriangle& triangle : triangles) {
    for (const double along : {0.0, 0.5, 0.3, 1.0}) {
      const Float3 origin = anywhere(random, 0.2);
      const glm::dvec3 target = glm::mix(to_double(triangle.corners[0]), to_double(triangle.corners[1]), along);
      ASSERT_NE(cast_ray(built, ray_along(origin, target - to_double(origin))).triangle, Ray::kNothing);
    }
  }
}

TEST(Rays, PassEachHoleOnceAndInOrderEvenInOnePlane) {
  const std::vector<RayTriangle> triangles(100, {{{-1, -1, 0.5F}, {1, -1, 0.5F}, {0, 1, 0.5F}}, Obstacle::cut_out});
  const BuiltRayTree built(triangles);
  Ray ray = ray_along({0, 0, 0}, {0, 0, 1});
  for (int expected = 0; expected < 100; ++expected) {
    const Ray found = cast_ray(built, ray);
    ASSERT_EQ(found.triangle, expected);
    ray.hole = found.triangle;
    ray.hole_distance = found.distance;
  }
  EXPECT_EQ(cast_ray(built, ray).triangle, Ray::kNothing);
  EXPECT_EQ(cast_ray(BuiltRayTree(), ray).triangle, Ray::kNothing);
}

}  // namespace
}  // namespace tessera::test
