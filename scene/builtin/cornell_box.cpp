#include <tessera/core/exact_double.hpp>
#include <tessera/scene/builtin/cornell_box.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/builtin/staging.hpp>

namespace tessera::builtin {
namespace {

Material paint(const char* name, const Float3& color) {
  return {.name = name, .base_color = color, .roughness = 1, .specular = 0};
}

/// Gives the last object these three axes.
void set_axes(Scene& scene, const glm::dvec3& x, const glm::dvec3& y, const glm::dvec3& z) {
  glm::dmat4& transform = scene.nodes.back().transform;
  transform = {glm::dvec4(x, 0), glm::dvec4(y, 0), glm::dvec4(z, 0), transform[3]};
}

}  // namespace

Scene make_cornell_box(bool balls) {
  Scene scene;
  const Material white = paint("white", {0.73F, 0.73F, 0.73F});
  const auto square = std::make_shared<const Mesh>(make_plane(1));
  const auto add_side = [&](const char* name, const Material& material, const glm::dvec3& inwards, double distance = 1,
                            double size = 1) {
    const glm::dvec3 along = inwards.x == 0 ? glm::dvec3(size, 0, 0) : glm::dvec3(0, size, 0);
    add_object(scene, name, square, material, -distance * inwards);
    set_axes(scene, along, inwards, glm::cross(along, inwards));
  };
  add_side("floor", white, {0, 1, 0});
  add_side("ceiling", white, {0, -1, 0});
  add_side("back wall", white, {0, 0, 1});
  add_side("red wall", paint("red", {0.65F, 0.05F, 0.05F}), {1, 0, 0});
  add_side("green wall", paint("green", {0.12F, 0.45F, 0.15F}), {-1, 0, 0});
  Material glowing = paint("lamp", {0, 0, 0});
  glowing.emissive = {17, 14.5F, 11};
  add_side("lamp", glowing, {0, -1, 0}, 0.995, 0.27);

  if (balls) {
    const auto ball = std::make_shared<const Mesh>(make_sphere(64, 32));
    add_object(scene, "mirror", ball,
               {.name = "mirror", .base_color = {0.95F, 0.95F, 0.95F}, .metallic = 1, .roughness = 0},
               {-0.45, -0.6, -0.35}, 0.4);
    add_object(scene, "glass", ball, {.name = "glass", .roughness = 0, .transmission = 1, .thickness = 2},
               {0.45, -0.6, 0.3}, 0.4);
  } else {
    const auto cube = std::make_shared<const Mesh>(make_cube(1));
    const auto add_block = [&](const char* name, double x, double z, double half_height, double degrees) {
      const glm::dvec3 side =
          0.3 * glm::dvec3(exact::cos(exact::radians(degrees)), 0, -exact::sin(exact::radians(degrees)));
      add_object(scene, name, cube, white, {x, half_height - 1, z});
      set_axes(scene, side, {0, half_height, 0}, {-side.z, 0, side.x});
    };
    add_block("tall block", -0.34, -0.3, 0.6, 18);
    add_block("short block", 0.34, 0.36, 0.3, -17);
  }
  add_camera(scene, {0, 0, 3.75}, {0, 0, 0}, 40);
  // Only rays carry the panel's light, so without them this is all there is.
  scene.settings = {{"ambient", "0.15", "builtin:cornell"}};
  return scene;
}

}  // namespace tessera::builtin
