#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include <tessera/core/parallel.hpp>
#include <tessera/scene/builtin/painting.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/builtin/showcase.hpp>
#include <tessera/scene/builtin/showcase_materials.hpp>
#include <tessera/scene/builtin/staging.hpp>
#include <tessera/scene/builtin/surfaces.hpp>
#include <tessera/shading/metals.hpp>

namespace tessera::builtin {
namespace {

using Outline = std::vector<glm::dvec2>;

struct Ball {
  glm::dvec3 center;
  double radius;
};

constexpr Ball resting(double x, double z, double radius) { return {{x, radius, z}, radius}; }

constexpr double kRoomHalfWidth = 6;
constexpr double kWallZ = -2.2;
constexpr double kFloorDepth = 7;
constexpr double kWallHeight = 4;
constexpr double kPlinthRadius = 0.95;
constexpr double kPlinthHeight = 0.42;
constexpr glm::dvec3 kVasePlace(-2.05, 0, -0.75);
constexpr Ball kCopperBall = resting(1.95, -0.35, 0.62);
constexpr Ball kRedBall = resting(-1.4, 1.1, 0.36);
constexpr Ball kSteelBall = resting(1.3, 1.25, 0.3);
constexpr Ball kSilverBall = resting(-0.68, 1.7, 0.15);
/// The vase and the knot, roughly, for the light that they keep from the floor and the wall.
constexpr Ball kVaseBulk = {{kVasePlace.x, 0.66, kVasePlace.z}, 0.62};
constexpr Ball kKnotBulk = {{0, 1.3, 0}, 0.65};

std::shared_ptr<const Mesh> share(Mesh mesh) { return std::make_shared<const Mesh>(std::move(mesh)); }

glm::dmat3 turned_about_y(double turns) {
  const glm::dvec2 turn = on_circle(turns);
  return {turn.x, 0, -turn.y, 0, 1, 0, turn.y, 0, turn.x};
}

void repeat_maps(Material& material, float along_u, float along_v) {
  for (TextureMap& map : material.maps) map.transform = {{along_u, 0, 0}, {0, along_v, 0}};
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

/// The share of the surroundings that a point of the floor or the wall sees. A ball hides cosine * (radius/distance)^2.
double openness(const glm::dvec3& point, const glm::dvec3& normal) {
  double open = 1;
  for (const Ball& ball : {kCopperBall, kRedBall, kSteelBall, kSilverBall, kVaseBulk, kKnotBulk}) {
    const glm::dvec3 toward = ball.center - point;
    const double distance = glm::length(toward);
    open *= 1 - std::clamp(glm::dot(normal, toward) * ball.radius * ball.radius / (distance * distance * distance), 0.0,
                           1.0);
  }
  const auto beside = [](double gap, double height) {
    return 0.4 + 0.6 * gap / std::sqrt(gap * gap + height * height);
  };
  open *= beside(std::max(0.0, glm::length(point) - kPlinthRadius), kPlinthHeight);
  return open * beside(point.y + point.z - kWallZ, 1.2);
}

/// A rectangle from `corner`, whose second UV set carries an occlusion map of everything in the room.
void add_backdrop(Scene& scene, Material material, const glm::dvec3& corner, const glm::dvec3& down,
                  const std::function<glm::dvec2(const glm::dvec3&)>& uv_at) {
  constexpr int kWidth = 384;
  constexpr int kHeight = 224;
  const glm::dvec3 right(2 * kRoomHalfWidth, 0, 0);
  const glm::dvec3 normal = glm::normalize(glm::cross(down, right));
  const auto point_at = [&](double u, double v) { return corner + u * right + v * down; };

  auto shade = std::make_shared<TextureImage>(TextureImage{.width = kWidth, .height = kHeight, .channels = 1});
  shade->samples8.resize(std::size_t{kWidth} * kHeight);
  parallel_for(kHeight, [&](int y) {
    for (int x = 0; x < kWidth; ++x) {
      const double open = openness(point_at((x + 0.5) / kWidth, (y + 0.5) / kHeight), normal);
      shade->samples8[y * kWidth + x] = to_byte(static_cast<float>(open));
    }
  });
  material.map(Map::occlusion) = {
      .image = shade, .uv_set = 1, .sampler = {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}};

  // Enough vertices for Gouraud shading to have something to work with.
  Mesh mesh;
  append_surface(mesh, 24, 16, [&](double u, double v) { return SurfacePoint{point_at(u, v), normal, {u, v}}; });
  mesh.uv_sets.push_back(mesh.uv_sets[0]);
  for (Float2& uv : mesh.uv_sets[0]) {
    const glm::dvec2 pattern = uv_at(point_at(uv.x, uv.y));
    uv = {static_cast<float>(pattern.x), static_cast<float>(pattern.y)};
  }
  add_object(scene, material.name, share(std::move(mesh)), material, {0, 0, 0});
}

void add_room(Scene& scene) {
  add_backdrop(scene, herringbone_oak(), {-kRoomHalfWidth, 0, kWallZ}, {0, 0, kFloorDepth},
               [](const glm::dvec3& point) { return glm::dvec2(point.x + point.z, point.z - point.x) / 6.0; });
  add_backdrop(scene, glazed_tiles(), {-kRoomHalfWidth, kWallHeight, kWallZ}, {0, -kWallHeight, 0},
               [](const glm::dvec3& point) { return glm::dvec2(point.x, -point.y) / 2.8; });
}

Material polished(std::string_view metal, float roughness) {
  return {.name = std::string(metal),
          .base_color = std::ranges::find(kMetals, metal, &Metal::name)->f0,
          .metallic = 1,
          .roughness = roughness};
}

void add_plinth(Scene& scene) {
  constexpr double kR = kPlinthRadius;
  constexpr double kH = kPlinthHeight;
  constexpr double kFoot = 0.06;
  Mesh stone = make_turned(
      rounded(
          {{0, kH}, {kR - 0.05, kH}, {kR, kH}, {kR, kH - 0.05}, {kR, kFoot + 0.02}, {kR, kFoot}, {kR - 0.04, kFoot}},
          2),
      96);
  // A slanted projection runs the veins over the edge, as in a solid block.
  for (std::size_t i = 0; i < stone.positions.size(); ++i) {
    const Float3 point = stone.positions[i];
    stone.uv_sets[0][i] = {0.42F * (point.x + 0.3F * point.y), 0.42F * (point.z - point.y)};
  }
  add_object(scene, "plinth", share(std::move(stone)), white_marble(), {0, 0, 0});
  const Outline foot = {{kR - 0.03, kFoot}, {kR - 0.03, 0}};
  add_object(scene, "plinth foot", share(make_turned(foot, 96)), polished("gold", 0.35F), {0, 0, 0});
}

/// A trefoil: twice around a ring, and three times through it. It stands on two of its lobes.
void add_knot(Scene& scene) {
  const auto path = [](double t) {
    const glm::dvec2 through = on_circle(3 * t);
    return glm::dvec3((0.56 + 0.25 * through.x) * on_circle(2 * t + 0.25), 0.3 * through.y);
  };
  Mesh knot = make_tube(path, 0.175, 320, 40);
  const double lowest = std::ranges::min(knot.positions, {}, &Float3::y).y;
  add_object(scene, "knot", share(std::move(knot)), polished("gold", 0.14F), {0, kPlinthHeight - lowest, 0},
             turned_about_y(-0.03));
}

void add_vase(Scene& scene) {
  const Outline outline = {{0.1, 1.4},   {0.12, 1.72}, {0.22, 1.9}, {0.27, 1.88}, {0.16, 1.7},  {0.15, 1.38},
                           {0.56, 1.12}, {0.68, 0.66}, {0.5, 0.22}, {0.3, 0.07},  {0.33, 0.04}, {0.32, 0}};
  Material porcelain = mended_porcelain();
  add_object(scene, "vase", share(make_turned(rounded(outline, 3), 64)), porcelain, kVasePlace);
}

void add_balls(Scene& scene) {
  const auto sphere = share(make_sphere(96, 48));
  const auto add = [&](const Ball& ball, const Material& material) {
    add_object(scene, material.name + " ball", sphere, material, ball.center, glm::dmat3(ball.radius));
  };
  Material copper = hammered_copper();
  repeat_maps(copper, 4, 2);
  add(kCopperBall, copper);
  add(kSteelBall, brushed_steel());
  add(kSilverBall, polished("silver", 0.05F));
  add(kRedBall, {.name = "red lacquer",
                 .base_color = {0.5F, 0.012F, 0.015F},
                 .metallic = 0.5F,
                 .roughness = 0.42F,
                 .clearcoat = 1,
                 .clearcoat_roughness = 0.04F});
}

}  // namespace

Scene make_showcase() {
  Scene scene;
  add_knot(scene);
  add_plinth(scene);
  add_vase(scene);
  add_balls(scene);
  add_room(scene);
  add_camera(scene, {0.35, 2.35, 6.9}, {0, 0.8, 0}, 28);
  return scene;
}

}  // namespace tessera::builtin
