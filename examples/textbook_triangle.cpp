// One triangle through the textbook renderer. docs/debugging.md steps through this program in gdb.

#include <tessera/core/image_files.hpp>
#include <tessera/scene/build.hpp>
#include <tessera/textbook/textbook.hpp>

int main() {
  using namespace tessera;

  // A piece of floor, whose last corner lies behind the camera.
  Scene scene;
  add_object(scene, {.positions = {{2, -1, -4}, {-2, -1, -4}, {0, -1, 2}}}, {.base_color = {0.8F, 0.3F, 0.1F}});
  add_light(scene, {.direction = {0, -3, -4}, .intensity = 3});

  textbook::World world = textbook::make_world(scene);
  world.camera = {.fov = 90, .near_plane = 1, .far_plane = 9};
  const textbook::Options options = {.size = {64, 64}, .shadow_size = 0, .tonemap = textbook::ToneMap::reinhard};
  write_png("textbook_triangle.png", textbook::render(world, options).bytes);
}
