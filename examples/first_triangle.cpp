// A triangle from three arrays, and the story of one of its pixels.

#include <iostream>

#include <tessera/renderer/tessera.hpp>

int main() {
  const tessera::Mesh triangle = {.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}},
                                  .colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}};
  tessera::Scene scene;
  tessera::add_object(scene, triangle, {.workflow = tessera::Workflow::unlit});

  tessera::Renderer renderer(scene);
  const tessera::Settings settings = {.size = {512, 512}};
  tessera::save_picture(renderer.render(settings), "triangle.png");
  std::cout << tessera::explanation_text(renderer.explain(settings, 256, 256));
}
