// Prints the hash of a built-in scene, as `tessera render builtin:showcase --size=96x54 --hash` does.

#include <iostream>

#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/load.hpp>

namespace tessera::inline scalar {
float multiply_add(float a, float b, float c);
}

int main() {
  // (1 + 2^-13)(1 - 2^-13) rounds to 1. A fused multiply-add would keep the -2^-26.
  if (tessera::scalar::multiply_add(1 + 0x1p-13F, 1 - 0x1p-13F, -1) != 0) {
    std::cerr << "A shader was compiled with fused multiply-adds.\n";
    return 1;
  }
  tessera::Renderer renderer(tessera::load_scene("builtin:showcase"));
  tessera::Settings settings;
  tessera::apply_settings(settings, renderer.scene().settings);
  settings.size = {96, 54};
  std::cout << tessera::picture_hash(renderer.render(settings)) << '\n';
}
