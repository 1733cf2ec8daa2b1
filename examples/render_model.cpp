#include <tessera/renderer/tessera.hpp>

int main(int argc, char** argv) {
  tessera::Renderer renderer(tessera::load_scene(argc > 1 ? argv[1] : "builtin:showcase"));
  tessera::Settings settings;
  tessera::apply_settings(settings, renderer.scene().settings);  // A scene file may bring its own.
  settings.size = {960, 540};
  tessera::save_picture(renderer.render(settings), "model.png");
}
