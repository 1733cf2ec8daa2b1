// A textured cube as a calibrated camera sees it, with the depth, normal and object at each pixel.

#include <cstdint>
#include <iostream>
#include <vector>

#include <glm/ext/matrix_transform.hpp>

#include <tessera/renderer/tessera.hpp>

int main() {
  const std::vector<std::uint8_t> checker = {255, 60, 60, 255};
  tessera::Material material = {.roughness = 0.4F};
  material.map(tessera::Map::base_color) = {.image = tessera::make_texture(2, 2, 1, checker),
                                            .sampler = {.magnify_linear = false}};
  tessera::Scene scene;
  const int cube =
      tessera::add_object(scene, tessera::make_cube(1), material, glm::translate(glm::dmat4(1), {0, 0, 6}));
  tessera::Renderer renderer(scene);

  tessera::Settings settings = {.size = {640, 480}};
  const glm::dmat4 camera_from_world(1);
  settings.camera = tessera::camera_from_intrinsics({.fx = 525, .fy = 525, .cx = 319.5, .cy = 239.5}, camera_from_world,
                                                    settings.size);

  tessera::Picture picture;
  tessera::GeometryBuffers geometry;
  renderer.render_with_geometry(picture, geometry, settings, {.positions = true, .axes = tessera::Axes::opencv_camera});
  const int object = geometry.objects.at(300, 200);
  std::cout << "red " << picture.linear.at(300, 200).x << ", depth " << geometry.depth.at(300, 200) << ", normal z "
            << geometry.normals.at(300, 200).z << '\n';
  return object >= 0 && geometry.object_nodes[object] == cube ? 0 : 1;
}
