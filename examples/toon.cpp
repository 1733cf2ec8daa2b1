// Draws with the shader in toon_shader.cpp, then asks of it what one may ask of a built-in one.

#include <iostream>

#include <tessera/renderer/tessera.hpp>

extern const tessera::CustomShader toon;

int main() {
  tessera::Renderer renderer(tessera::load_scene("builtin:torus"));
  tessera::Settings settings = {.size = {640, 480}};
  tessera::set_setting(settings, "base-color", "0.9,0.3,0.1");
  tessera::set_setting(settings, "sun", "-0.5,0.6,0.7");
  tessera::set_setting(settings, "ambient", "0.15");
  tessera::set_setting(settings, "background", "0.6,0.7,0.8");
  settings.shader = &toon;
  settings.shader_parameters = {3, 0.35F};
  tessera::save_picture(renderer.render(settings), "toon.png");

  std::cout << tessera::explanation_text(renderer.explain(settings, 200, 200));

  // Above 1, the BRDF would create light.
  const tessera::Lobes furnace = tessera::BrdfProbe({}, settings).energy(tessera::direction_at(45));
  std::cout << "\nenergy out over energy in: " << furnace.diffuse.x + furnace.specular.x << '\n';

  const tessera::CostReport costs = tessera::measure_costs({.settings = {{"size", "128x64"}},
                                                            .shader = &toon,
                                                            .shader_parameters = settings.shader_parameters,
                                                            .seconds = 0.5});
  for (const tessera::CostRow& row : costs.models) {
    std::cout << row.name << ": " << row.nanoseconds.back() << " ns a pixel on " << costs.isas.back() << '\n';
  }

  settings.view = "band";
  tessera::save_picture(renderer.render(settings), "toon-bands.png");
}
