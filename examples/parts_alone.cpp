// The rasterizer without shading, and shading without the rasterizer.

#include <iostream>

#include <tessera/rasterizer/rasterize.hpp>
#include <tessera/renderer/brdf_probe.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/shading/microfacet.hpp>

int main() {
  const tessera::Raster raster =
      tessera::rasterize(tessera::make_sphere(32, 16), {.eye = {0, 0, 4}}, {.size = {64, 64}});
  std::cout << "triangle " << raster.triangles.at(32, 32) << " at depth " << raster.depth.at(32, 32) << '\n';

  const tessera::Float3 N = {0, 0, 1};
  std::cout << "GGX peaks at " << tessera::ggx_distribution(N, N, 0.25F) << '\n';

  tessera::BrdfProbe gold({.base_color = {1, 0.77F, 0.34F}, .metallic = 1}, {});
  const tessera::BrdfSample mirrored = gold.evaluate(tessera::direction_at(30), tessera::direction_at(-30));
  std::cout << "gold mirrors " << mirrored.radiance.specular.x << " of red\n";
}
