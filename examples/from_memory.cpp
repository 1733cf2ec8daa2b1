// Draws a model, an environment and a map that never were files, moves the model, and follows the progress.
#include <cstdint>
#include <iostream>
#include <memory>
#include <string_view>
#include <vector>

#include <tessera/renderer/tessera.hpp>

int main() {
  constexpr std::string_view kModel = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
  const std::vector<std::uint8_t> bytes(kModel.begin(), kModel.end());
  tessera::Renderer renderer(tessera::load_scene("sail.obj", {.memory = {{"sail.obj", bytes}}}));

  tessera::Settings settings = {.size = {320, 240}};
  const tessera::FloatImage dusk(64, 32, {0.9F, 0.5F, 0.3F, 1});
  const std::vector<std::uint8_t> stripes = {255, 60, 255, 60};
  settings.light.environment_image = std::make_shared<const tessera::FloatImage>(dusk);
  settings.material.map_images[tessera::Map::base_color] = tessera::make_texture(4, 1, 1, stripes);

  renderer.set_transform(0, tessera::Trs{.scale = {1, 2, 1}}.matrix());

  renderer.set_progress_callback([](double done) {
    std::cout << '\r' << static_cast<int>(100 * done) << '%' << std::flush;
    return true;  // False would cancel.
  });
  tessera::save_picture(renderer.render(settings), "sail.png");
  std::cout << '\n';
}
