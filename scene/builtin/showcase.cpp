#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include <tessera/scene/builtin/occlusion.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/builtin/showcase.hpp>
#include <tessera/scene/builtin/showcase_materials.hpp>
#include <tessera/scene/builtin/staging.hpp>
#include <tessera/scene/builtin/surfaces.hpp>

namespace tessera::builtin {
namespace {

using Outline = std::vector<glm::dvec2>;

constexpr Ball resting(double x, double z, double radius) { return {{x, radius, z}, radius}; }

constexpr double kRoomHalfWidth = 6;
constexpr double kWallZ = -2;
constexpr double kFloorDepth = 7;
constexpr double kWallHeight = 4;
constexpr double kPlinthRadius = 0.95;
constexpr double kPlinthHeight = 0.36;
constexpr double kKnotTubeRadius = 0.165;
constexpr double kKnotScale = 0.28;
/// The trefoil's two lower lobes reach down to 33/16.
constexpr glm::dvec3 kKnotCenter(0, kPlinthHeight + kKnotTubeRadius + kKnotScale * 33 / 16, 0);
constexpr glm::dvec3 kVasePlace(-2.05, 0, -0.6);
constexpr Ball kCopperBall = resting(2.05, -0.45, 0.62);
constexpr Ball kRedBall = resting(-1.22, 1.2, 0.33);
constexpr Ball kSteelBall = resting(1.3, 1.05, 0.3);
constexpr Ball kSilverBall = resting(0.72, 1.65, 0.16);
constexpr Ball kVaseBulk = {{kVasePlace.x, 0.66, kVasePlace.z}, 0.6};
constexpr Ball kKnotBulk = {kKnotCenter, 0.65};

/// A trefoil, with one lobe up and two to stand on.
glm::dvec3 knot_path(double t) {
  const glm::dvec2 once = on_circle(t);
  const glm::dvec2 twice = on_circle(2 * t);
  return kKnotScale * glm::dvec3(once.y + 2 * twice.y, 2 * twice.x - once.x, -1.15 * on_circle(3 * t).y);
}

/// Cuts each corner of an outline off, several times over, which tends to a quadratic spline (Chaikin 1974).
Outline rounded(Outline outline, int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    Outline finer = {outline.front()};
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
      finer.push_back(0.75 * outline[i] + 0.25 * outline[i + 1]);
      finer.push_back(0.25 * outline[i] + 0.75 * outline[i + 1]);
    }
    finer.push_back(outline.back());
    outline = std::move(finer);
  }
  return outline;
}

Material gold(float roughness) {
  return {.name = "gold", .base_color = {1, 0.69F, 0.27F}, .metallic = 1, .roughness = roughness};
}

std::vector<Ball> loose_things() { return {kCopperBall, kRedBall, kSteelBall, kSilverBall, kVaseBulk}; }

/// Adds an object in the shade of the others. A row of beads stands in for the knot.
void add_shaded(Scene& scene, const std::string& name, Mesh mesh, Material material, const glm::dvec3& position,
                double scale = 1) {
  constexpr int kBeads = 30;
  std::vector<Ball> balls = loose_things();
  for (int i = 0; i < kBeads; ++i) balls.push_back({kKnotCenter + knot_path(1.0 * i / kBeads), kKnotTubeRadius});
  glm::dmat4 transform{glm::dmat3(scale)};
  transform[3] = glm::dvec4(position, 1);
  occlude_vertices(mesh, material, transform, balls);
  add_object(scene, name, std::make_shared<const Mesh>(std::move(mesh)), material, position, scale);
}

/// How much of the room's light reaches a point of the floor or the wall.
double room_openness(const glm::dvec3& point, const glm::dvec3& normal, std::span<const Ball> balls) {
  // Right beside a step, a little over half of the view is hidden.
  const auto beside = [](double gap, double height) {
    return 0.3 + 0.7 * gap / std::sqrt(gap * gap + height * height);
  };
  const double past_plinth = beside(std::max(0.0, glm::length(point) - kPlinthRadius), kPlinthHeight);
  const double past_corner = beside(point.y + point.z - kWallZ, 1);
  const double from_middle = point.x / 3.2;
  return openness(point, normal, balls) * past_plinth * past_corner / (1 + from_middle * from_middle);
}

/// A rectangle as wide as the room, from its top left `corner`. `uv_at` lays the material's pattern on it.
void add_backdrop(Scene& scene, Material material, const glm::dvec3& corner, const glm::dvec3& down,
                  const std::function<glm::dvec2(const glm::dvec3&)>& uv_at) {
  const glm::dvec3 right(2 * kRoomHalfWidth, 0, 0);
  const glm::dvec3 normal = glm::normalize(glm::cross(down, right));
  const auto point_at = [&](double u, double v) { return corner + u * right + v * down; };
  std::vector<Ball> balls = loose_things();
  balls.push_back(kKnotBulk);
  material.map(Map::occlusion) =
      paint_occlusion(256, 160, [&](double u, double v) { return room_openness(point_at(u, v), normal, balls); });

  // Enough vertices for Gouraud shading to have something to work with.
  Mesh mesh;
  append_surface(mesh, 24, 16, [&](double u, double v) { return SurfacePoint{point_at(u, v), normal, {u, v}}; });
  mesh.uv_sets.push_back(mesh.uv_sets[0]);
  for (Float2& uv : mesh.uv_sets[0]) {
    const glm::dvec2 pattern = uv_at(point_at(uv.x, uv.y));
    uv = {static_cast<float>(pattern.x), static_cast<float>(pattern.y)};
  }
  add_object(scene, material.name, std::make_shared<const Mesh>(std::move(mesh)), material, {0, 0, 0});
}

void add_room(Scene& scene) {
  add_backdrop(scene, herringbone_oak(), {-kRoomHalfWidth, 0, kWallZ}, {0, 0, kFloorDepth},
               [](const glm::dvec3& point) { return glm::dvec2(point.x + point.z, point.z - point.x) / 4.2; });
  add_backdrop(scene, glazed_tiles(), {-kRoomHalfWidth, kWallHeight, kWallZ}, {0, -kWallHeight, 0},
               [](const glm::dvec3& point) { return glm::dvec2(point.x, -point.y) / 2.6; });

  Mesh beading;
  append_surface(beading, 8, 6, [](double u, double v) {
    const glm::dvec2 around = on_circle(v / 4);
    const glm::dvec3 normal(0, around.x, around.y);
    return SurfacePoint{glm::dvec3((2 * u - 1) * kRoomHalfWidth, 0, 0) + 0.04 * normal, normal, {u, v}};
  });
  add_object(scene, "beading", std::make_shared<const Mesh>(std::move(beading)), gold(0.35F), {0, 0, kWallZ});
}

void add_plinth(Scene& scene) {
  constexpr double kRim = kPlinthRadius;
  constexpr double kTop = kPlinthHeight;
  constexpr double kFoot = 0.05;
  const Outline outline = {{0, kTop},           {0.2, kTop},  {0.4, kTop},         {0.6, kTop},          {0.8, kTop},
                           {kRim - 0.04, kTop}, {kRim, kTop}, {kRim, kTop - 0.04}, {kRim, kFoot + 0.02}, {kRim, kFoot},
                           {kRim - 0.04, kFoot}};
  Mesh stone = make_turned(rounded(outline, 2), 96);
  // A slanted projection runs the veins over the edge, as in a solid block.
  for (std::size_t i = 0; i < stone.positions.size(); ++i) {
    const Float3 point = stone.positions[i];
    stone.uv_sets[0][i] = {0.42F * (point.x + 0.3F * point.y), 0.42F * (point.z - point.y)};
  }
  add_shaded(scene, "plinth", std::move(stone), white_marble(), {0, 0, 0});
  const Outline foot = {{kRim - 0.03, kFoot}, {kRim - 0.03, 0}};
  add_shaded(scene, "plinth foot", make_turned(foot, 96), gold(0.35F), {0, 0, 0});
}

void add_vase(Scene& scene) {
  const Outline outline = {{0, 1.3},    {0.1, 1.4},   {0.12, 1.72}, {0.22, 1.9},  {0.27, 1.88},
                           {0.16, 1.7}, {0.15, 1.38}, {0.56, 1.12}, {0.68, 0.66}, {0.5, 0.22},
                           {0.3, 0.07}, {0.33, 0.04}, {0.32, 0}};
  add_shaded(scene, "vase", make_turned(rounded(outline, 3), 64), mended_porcelain(), kVasePlace);
}

void add_balls(Scene& scene) {
  const Mesh sphere = make_sphere(80, 40);
  const auto add = [&](const Ball& ball, const Material& material) {
    add_shaded(scene, material.name + " ball", sphere, material, ball.center, ball.radius);
  };
  Material copper = hammered_copper();
  for (TextureMap& map : copper.maps) map.transform = {{4, 0, 0}, {0, 2, 0}};
  add(kCopperBall, copper);
  add(kSteelBall, brushed_steel());
  add(kSilverBall, {.name = "chromium", .base_color = {0.55F, 0.556F, 0.554F}, .metallic = 1, .roughness = 0.05F});
  add(kRedBall, {.name = "red lacquer",
                 .base_color = {0.5F, 0.012F, 0.015F},
                 .metallic = 0.7F,
                 .roughness = 0.38F,
                 .clearcoat = 1,
                 .clearcoat_roughness = 0.04F});
}

}  // namespace

Scene make_showcase() {
  Scene scene;
  add_shaded(scene, "knot", make_tube(knot_path, kKnotTubeRadius, 320, 40), gold(0.12F), kKnotCenter);
  add_plinth(scene);
  add_vase(scene);
  add_balls(scene);
  add_room(scene);
  add_camera(scene, {0, 2.2, 7}, {0, 0.8, 0}, 27);
  // Trilinear filtering blurs a floor at this angle.
  scene.settings.push_back({.name = "filter", .value = "anisotropic", .origin = "builtin:showcase"});
  return scene;
}

}  // namespace tessera::builtin
