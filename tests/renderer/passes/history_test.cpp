#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/scene/load.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

double typical_error(const FloatImage& a, const FloatImage& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::pow(a.pixels[i].x - b.pixels[i].x, 2);
  return std::sqrt(sum / static_cast<double>(a.pixels.size()));
}

TEST(TemporalAntiAliasing, ComesCloserToTheTrueCoverageThanOneSample) {
  Renderer renderer(load_scene("builtin:cube"));
  // In motion, reading the history between its pixels blurs it, which costs some of the gain.
  for (const auto& [motion, share] : {std::pair{"frame-orbit=0", 0.5}, {"frame-orbit=1.5", 0.9}}) {
    const std::string flags = fmt::format("size=48x48 brdf=unlit orbit=10,25 eye=0,0,5 frame=24 {} ", motion);
    const FloatImage truth = draw(renderer, flags + "samples=8 supersample=16");
    EXPECT_LT(typical_error(draw(renderer, flags + "taa=on"), truth),
              share * typical_error(draw(renderer, flags), truth))
        << motion;
  }
}

TEST(TemporalAntiAliasing, FollowsASurfaceThatAnAnimationMoves) {
  const TextureMap waves =
      painted_map(64, [](double u, double /*v*/) { return glm::dvec3(0.5 + 0.4 * std::sin(25 * u)); });
  Scene scene =
      scene_of(wall(), wearing(Map::base_color, waves, {.workflow = Workflow::unlit}), placed({0, 0, 0}, {2, 2, 1}));
  scene.animations = {{.channels = {{.times = {0, 1}, .values = {0, 0, 0, 0.25F, 0, 0}}}}};
  Renderer renderer(scene);
  const std::string flags = kFacingWall + "size=64x8 fov=14 frame=10 frame-time=0.05 taa-clamp=off ";
  const FloatImage truth = draw(renderer, flags);
  EXPECT_LT(typical_error(draw(renderer, flags + "taa=on"), truth), 0.015);
  EXPECT_GT(typical_error(draw(renderer, flags + "taa=on taa-reprojection=off"), truth), 0.06);
}

TEST(TemporalAntiAliasing, AFrameIsTheSameAloneAsInItsSequence) {
  Renderer played(load_scene("builtin:torus:segments=12"));
  Settings settings =
      with_flags("size=80x40 env=none sun=1,1,1 shadow-size=32 ground=on taa=on frame-orbit=3 bloom=0.1");
  for (; settings.sequence.frame < 5; ++settings.sequence.frame) {
    const Picture picture = played.render(settings);
    EXPECT_EQ(picture_hash(picture), picture_hash(Renderer(played.scene()).render(settings)));
    EXPECT_EQ(played.explain(settings, 35, 12).rgba, picture.bytes.at(35, 12));
    EXPECT_EQ(played.render(with_flags("region=35,12,1,1", settings)).linear.at(0, 0), picture.linear.at(35, 12));
    if (settings.sequence.frame == 2) played.set_material(0, {.base_color = {1, 0, 0}});
  }
}

}  // namespace
}  // namespace tessera::test
