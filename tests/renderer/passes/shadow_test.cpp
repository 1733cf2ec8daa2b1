#include <algorithm>
#include <cmath>
#include <string>

#include <gtest/gtest.h>

#include <tessera/renderer/passes/shadow_casters.hpp>
#include <tessera/renderer/passes/shadow_views.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

/// A square of side 0.2, level and 0.5 above the middle of a white ground.
Scene tile_over_ground(double ground, const Material& tile = {}) {
  Scene scene = scene_of(make_plane(1), {.base_color = {1, 1, 1}}, placed(glm::dvec3(0), glm::dvec3(ground)));
  add_object(scene, make_plane(1), tile, placed({0, 0.5, 0}, glm::dvec3(0.1)));
  return scene;
}

const std::string kNoon = " shadows=on sun=0,1,0 brdf=lambert ";

TEST(Shadows, StaySharpOnAHugeGround) {
  // The first view ends on the ground, and the second at the horizon. Each shows the shadow's middle at its own.
  for (const std::string view : {"eye=0,1,2 target=0,0,0 fov=20", "eye=0,0.3,1 target=0,0,0 fov=60"}) {
    for (const double ground : {4.0, 1e3, 1e4}) {
      const FloatImage image = draw(tile_over_ground(ground), view + kNoon);
      EXPECT_EQ(image.at(16, 16).x, 0) << view << ", ground " << ground;
      // Both views have the shadow's edge under 5 pixels from its middle.
      EXPECT_EQ(image.at(22, 16).x, image.at(32, 16).x) << view << ", ground " << ground;
    }
  }
}

TEST(Shadows, ACutOutCastsItsShapeAndGlassCastsNone) {
  const TextureMap half = painted(8, 8, [](int x, int /*y*/) {
    return Rgba8{0, 0, 0, x < 4 ? std::uint8_t{255} : std::uint8_t{0}};
  });
  const auto picture = [&](AlphaMode mode, float alpha) {
    const Material leaf = wearing_cut_out(half, {.alpha = alpha, .alpha_mode = mode});
    return draw(tile_over_ground(2, leaf), "eye=0,1,2 target=0,0,0 fov=10" + kNoon);
  };
  const FloatImage blended = picture(AlphaMode::blend, 1);
  EXPECT_EQ(blended.at(12, 16).x, 0);
  EXPECT_GT(blended.at(20, 16).x, 0);
  EXPECT_TRUE(blended.pixels == picture(AlphaMode::mask, 1).pixels);
  EXPECT_GT(picture(AlphaMode::blend, 0.8F).at(12, 16).x, 0);
}

TEST(Shadows, AMapThatIsDrawnOnDemandEqualsAWholeOne) {
  Renderer renderer(tile_over_ground(4));
  const std::string flags = "eye=0,1,2 target=0,0,0 fov=20 shadow-size=300" + kNoon;
  // The first frame draws the tiles that it reads, the second draws all, and the third keeps them.
  const FloatImage first = draw(renderer, flags);
  EXPECT_EQ(first.at(16, 16).x, 0);
  for (int frame = 1; frame < 3; ++frame) EXPECT_TRUE(draw(renderer, flags).pixels == first.pixels) << frame;
}

TEST(Shadows, ALampDrawsOnlyTheCastersInItsRange) {
  Scene street;
  for (int house = 0; house < 100; ++house) add_object(street, wall(), {}, translation({10 * house, 0, 0}));
  PreparedScene prepared(street);
  prepared.update({});
  Light lamp = {.type = LightType::point, .position = {505, 0, 1}, .range = 6};
  std::vector<View> faces;
  shadow_views(lamp, {}, prepared, 2048, faces);
  const View& face = faces[0];
  ShadowCasters casters;
  const std::span<const int> near = casters.for_map(prepared, lamp, face);
  EXPECT_EQ(std::vector(near.begin(), near.end()), (std::vector{50, 51}));
  lamp.range = 0;
  EXPECT_EQ(casters.for_map(prepared, lamp, face).size(), 100U);
}

}  // namespace
}  // namespace tessera::test
