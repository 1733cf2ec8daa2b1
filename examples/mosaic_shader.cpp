// Reads textures and UV slopes: square tiles that each take one colour from the base colour map, with joints that are
// a pixel wide however far away they lie. The parameter is the number of tiles across the map.
//   tessera view builtin:showcase --shader mosaic_shader.cpp --shader-parameters 24

#include <tessera/shading/define_shader.hpp>
#include <tessera/shading/shader_functions.hpp>

namespace {

using namespace tessera;

/// 0 in the middle of a joint, and 1 from a pixel away.
template <Lanes F>
F clear_of_joint(F place, F change_per_pixel) {
  return smoothstep(0.0F, change_per_pixel, 0.5F - abs(fract(place) - 0.5F));
}

struct Mosaic {
  template <Lanes F, Probe P>
  static void surface(SurfacePoint<F>& point, const float* parameters, P probe) {
    const float tiles = parameters[0];
    const Vec2<F> place = tiles * point.uv;
    if (point.has(Map::base_color)) {
      const Vec2<F> centre = (Vec2<F>{floor(place.x), floor(place.y)} + 0.5F) / tiles;
      // With slopes as large as a tile, the lookup gives the mean colour under it.
      point.base_color = point.texture(Map::base_color, centre, {1 / tiles, 0.0F}, {0.0F, 1 / tiles});
    }
    const Vec2<F> ddx = tiles * point.uv_ddx;
    const Vec2<F> ddy = tiles * point.uv_ddy;
    const F tile = clear_of_joint(place.x, abs(ddx.x) + abs(ddy.x)) * clear_of_joint(place.y, abs(ddx.y) + abs(ddy.y));
    probe.note("tile", tile);
    point.base_color *= mix(0.3F, 1.0F, tile);
    point.roughness = mix(1.0F, point.roughness, tile);
  }
};

}  // namespace

TESSERA_DEFINE_SHADER(mosaic, Mosaic);
