// Casts the same rays with Tessera and with Embree, in turns, and prints how many each does in a second.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <numeric>
#include <vector>

#include <embree3/rtcore.h>
#include <fmt/format.h>

#include <tessera/core/isa.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/passes/ray_geometry.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/shading/scatter/directions.hpp>
#include <tessera/shading/scatter/sample_points.hpp>

namespace tessera::rays {
namespace {

constexpr int kSide = 512;
constexpr int kRounds = 7;

class Embree {
 public:
  explicit Embree(const std::vector<RayTriangle>& triangles) {
    RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* corners = static_cast<Float3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                 sizeof(Float3), 3 * triangles.size()));
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                   3 * sizeof(unsigned), triangles.size()));
    std::iota(indices, indices + 3 * triangles.size(), 0U);
    for (const RayTriangle& triangle : triangles) corners = std::copy_n(triangle.corners, 3, corners);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_);
  }
  ~Embree() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }
  Embree(const Embree&) = delete;
  Embree& operator=(const Embree&) = delete;

  void cast(Ray& ray) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    const auto [x, y, z] = ray.origin;
    const auto [dx, dy, dz] = ray.direction;
    RTCRayHit query = {.ray = {x, y, z, 0, dx, dy, dz, 0, ray.distance, ~0U},
                       .hit = {.primID = RTC_INVALID_GEOMETRY_ID, .geomID = RTC_INVALID_GEOMETRY_ID}};
    ray.is_shadow ? rtcOccluded1(scene_, &context, &query.ray) : rtcIntersect1(scene_, &context, &query);
    ray.triangle = query.ray.tfar < 0 ? 0 : static_cast<std::int32_t>(query.hit.primID);
    ray.distance = query.ray.tfar;
  }

 private:
  RTCDevice device_ = rtcNewDevice(nullptr);
  RTCScene scene_ = rtcNewScene(device_);
};

Ray ray_from(const Float3& origin, const Float3& direction) {
  return {.origin = origin,
          .direction = direction,
          .distance = Ray::kEndless,
          .triangle = Ray::kNothing,
          .source = Ray::kNothing,
          .hole = Ray::kNothing};
}

/// From the scene's centre, along +X, over 90 degrees.
std::vector<Ray> camera_rays() {
  std::vector<Ray> rays;
  const auto place = [](int pixel) { return (2 * to_float(pixel) + 1) / kSide - 1; };
  rays.reserve(kSide * kSide);
  for (int i = 0; i < kSide * kSide; ++i)
    rays.push_back(ray_from({0, 0, 0}, normalize(Float3{1, -place(i / kSide), place(i % kSide)})));
  return rays;
}

/// As a matte surface scatters the rays that have hit it.
std::vector<Ray> bounced(const std::vector<Ray>& landed, const RayGeometry& geometry) {
  std::vector<Ray> rays;
  for (const Ray& ray : landed) {
    if (ray.triangle == Ray::kNothing) continue;
    const auto& [a, b, c] = geometry.triangles[ray.triangle].corners;
    const Float3 front = normalize(cross(b - a, c - a) * 1e9F);
    const Float3 N = dot(front, ray.direction) < 0 ? front : -front;
    const Float2 u = sample_point<float>(0U, mix_bits(Bits<float>(to_bits(ray.distance)), Bits<float>(ray.triangle)));
    rays.push_back(ray_from(ray.origin + ray.direction * ray.distance + N * 1e-5F,
                            basis_along(perpendicular(N), N).to_world(cosine_direction(u))));
  }
  return rays;
}

/// Millions of rays in a second.
template <class Cast>
double rate_of(std::vector<Ray>& rays, const Cast& cast) {
  constexpr int kTasks = 256;
  const auto start = std::chrono::steady_clock::now();
  parallel_for(kTasks, [&](int task) {
    for (std::size_t i = rays.size() * task / kTasks; i < rays.size() * (task + 1) / kTasks; ++i) cast(rays[i]);
  });
  return static_cast<double>(rays.size()) /
         std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// Returns the rays as Tessera left them.
std::vector<Ray> race(const char* name, const std::vector<Ray>& rays, const RayTree& tree, Isa isa,
                      const Embree& embree) {
  const auto cast = kernels<RayKernels>(isa).cast;
  std::vector<Ray> ours;
  std::vector<Ray> theirs;
  std::vector<double> our_rates;
  std::vector<double> their_rates;
  std::vector<double> ratios;
  for (int round = 0; round < kRounds; ++round) {
    ours = theirs = rays;
    our_rates.push_back(rate_of(ours, [&](Ray& ray) { cast(tree, ray); }));
    their_rates.push_back(rate_of(theirs, [&](Ray& ray) { embree.cast(ray); }));
    ratios.push_back(our_rates.back() / their_rates.back());
  }
  const auto agrees = [](const Ray& a, const Ray& b) {
    const bool hits = a.triangle != Ray::kNothing;
    return hits == (b.triangle != Ray::kNothing) && (!hits || a.is_shadow || abs(a.distance - b.distance) < 1e-4F);
  };
  const double same = std::inner_product(ours.begin(), ours.end(), theirs.begin(), 0.0, std::plus(), agrees);
  fmt::print("{:16}{:9.2f}{:9.2f}{:8.2f}{:10.3f}%\n", name, median(our_rates), median(their_rates), median(ratios),
             100 * same / static_cast<double>(rays.size()));
  return ours;
}

void run(const char* source, const char* isa_name_given) {
  Settings settings;
  set_setting(settings, "isa", isa_name_given);
  const Isa isa = resolve_isa(settings.isa);
  PreparedScene scene(load_scene(source));
  scene.update(settings);
  RayGeometry geometry(scene);
  // Embree would need a callback for masks, so both take every triangle for solid.
  for (RayTriangle& triangle : geometry.triangles) triangle.obstacle = Obstacle::solid;
  const BuiltRayTree built(geometry.triangles);
  const Embree embree(geometry.triangles);
  fmt::print("{} triangles, {}, {} threads. Millions of rays in a second:\n", geometry.triangles.size(), isa_name(isa),
             thread_count());
  fmt::print("{:16}{:>9}{:>9}{:>8}{:>11}\n", "rays", "Tessera", "Embree", "ratio", "same hit");
  std::vector<Ray> rays = camera_rays();
  for (const char* name : {"from the eye", "first bounce", "second bounce"})
    rays = bounced(race(name, rays, built.tree(), isa, embree), geometry);
  for (Ray& ray : rays) ray.is_shadow = true;
  race("shadow", rays, built.tree(), isa, embree);
}

}  // namespace
}  // namespace tessera::rays

int main(int count, char** words) {
  if (count < 2 || count > 3) {
    std::fputs("usage: tessera-rays SCENE [ISA]\n", stderr);
    return 2;
  }
  try {
    tessera::rays::run(words[1], count == 3 ? words[2] : "auto");
  } catch (const std::exception& error) {
    fmt::print(stderr, "tessera-rays: {}\n", error.what());
    return 2;
  }
  return 0;
}
