#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <gtest/gtest.h>

#include <tessera/core/isa.hpp>

#include "renderer/stage.hpp"

namespace tessera::test {
namespace {

const Material kTinted = {.workflow = Workflow::unlit, .base_color = {1, 1, 1}, .alpha_mode = AlphaMode::blend};

/// Adds a card as large as `wall`, whose left and right edges lie at these depths.
void add_card(Mesh& mesh, float left_z, float right_z, const Float4& color) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const std::uint32_t corner : wall().indices) mesh.indices.push_back(first + corner);
  for (const Float3& at : wall().positions) {
    mesh.positions.push_back({at.x, at.y, at.x < 0 ? left_z : right_z});
    mesh.colors.push_back(color);
  }
}

TEST(Blending, CardsThatCrossChangePlacesAtTheCrossing) {
  Mesh cards;
  add_card(cards, 0.5F, -0.5F, {1, 0, 0, 0.5F});
  add_card(cards, -0.5F, 0.5F, {0, 0, 1, 0.5F});
  for (const char* samples : {"samples=1", "samples=4", "samples=8"}) {
    const FloatImage image = draw(scene_of(cards, kTinted), kFacingWall + samples);
    // The nearer card gives a half, and the other a half of what is left.
    EXPECT_EQ(image.at(15, 9), (Float4{0.5F, 0, 0.25F, 0.75F})) << samples;
    EXPECT_EQ(image.at(17, 9), (Float4{0.25F, 0, 0.5F, 0.75F})) << samples;
  }
  // They cross in the middle of a pixel, and half of its samples lie on each side.
  EXPECT_EQ(draw(scene_of(cards, kTinted), kFacingWall + "samples=4").at(16, 9), (Float4{0.375F, 0, 0.375F, 0.75F}));
}

/// Card n of `count` lies n-th from the back. They are listed in steps of `stride`.
Scene stack_of_cards(int count, int stride) {
  Mesh cards;
  for (int i = 0; i < count; ++i) {
    const int n = i * stride % count;
    const float z = static_cast<float>(n) / static_cast<float>(count) - 0.5F;
    add_card(cards, z, z, {static_cast<float>(n % 2), static_cast<float>(n % 3) / 2, 1, 0.25F});
  }
  return scene_of(cards, kTinted);
}

TEST(Blending, MoreLayersThanTheListHoldsGiveTheSameInAnyOrder) {
  // 41 layers over 33x33 pixels are more than a tile's list holds.
  const FloatImage in_order = draw(stack_of_cards(41, 1), kFacingWall);
  double red = 0;
  for (int n = 0; n < 41; ++n) red += (n % 2 - red) * 0.25;
  EXPECT_NEAR(in_order.at(5, 20).x, red, 1e-6);
  for (const Isa isa : supported_isas()) {
    const std::string flags = kFacingWall + "isa=" + std::string(isa_name(isa));
    EXPECT_TRUE(draw(stack_of_cards(41, 17), flags).pixels == in_order.pixels) << flags;
  }
}

TEST(Blending, OnePixelMayHaveMoreLayersThanTheListHolds) {
  Mesh cards;
  constexpr int kCards = 40000;
  for (int i = 0; i < kCards; ++i)
    add_card(cards, 0.25F * static_cast<float>(i % 2), 0.25F * static_cast<float>(i % 2), {1, 1, 1, 2e-5F});
  EXPECT_NEAR(draw(scene_of(cards, kTinted), kFacingWall + "size=1x1").at(0, 0).w, 1 - std::pow(1 - 2e-5, kCards),
              1e-3);
}

TEST(Blending, CardsInOnePlaneKeepTheirOrder) {
  Mesh cards;
  add_card(cards, 0, 0, {1, 0, 0, 1});
  add_card(cards, 0, 0, {0, 1, 0, 1});
  for (int corner = 4; corner < 8; ++corner)
    cards.positions[corner] = to_float3(to_double(cards.positions[corner]) * 0.83);
  const FloatImage image = draw(scene_of(cards, kTinted), "eye=1.5,1,2 target=0,0,0 fov=12");
  EXPECT_EQ(std::count(image.pixels.begin(), image.pixels.end(), Float4{0, 1, 0, 1}), 33 * 33);
}

TEST(MaskCoverage, AFenceTooFineToSeeCoversItsShare) {
  const TextureMap wires = painted(256, 256, [](int x, int /*y*/) {
    return Rgba8{255, 255, 255, x % 4 == 0 ? std::uint8_t{255} : std::uint8_t{0}};
  });
  const Material fence = wearing_cut_out(wires, {.workflow = Workflow::unlit, .alpha_mode = AlphaMode::mask});
  const auto covered = [&](const std::string& flags) {
    const FloatImage image = draw(scene_of(wall(), fence), kFacingWall + flags);
    const auto add_alpha = [](double sum, const Float4& pixel) { return sum + pixel.w; };
    return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0, add_alpha) / (33 * 33);
  };
  EXPECT_EQ(covered(""), 0);
  for (const std::string samples : {"1", "4", "8"})
    EXPECT_NEAR(covered("mask-coverage=on samples=" + samples), 0.25, 0.02);

  // From near, the cutoff decides as ever.
  const std::string near = " eye=0,0,1 target=0,0,0 fov=4 projection=orthographic ";
  EXPECT_TRUE(draw(scene_of(wall(), fence), near).pixels ==
              draw(scene_of(wall(), fence), near + "mask-coverage=on").pixels);
}

TEST(Emission, AHugeOneStaysFiniteOnEveryInstructionSet) {
  Renderer renderer(scene_of(wall(), {.emissive = {1e38F, 1e38F, 1e38F}}));
  for (const std::string flags : {"samples=4", "samples=8 bloom=0.2", "supersample=4 tonemap=aces", "exposure=1e6"}) {
    const Picture plain = renderer.render(with_flags("size=24x24 env=none orbit=20,10 isa=scalar " + flags));
    const auto is_finite = [](const Float4& pixel) { return std::isfinite(pixel.x + pixel.y + pixel.z); };
    EXPECT_TRUE(std::all_of(plain.linear.pixels.begin(), plain.linear.pixels.end(), is_finite)) << flags;
    EXPECT_EQ(plain.bytes.at(12, 12), grey(255)) << flags;
    for (const Isa isa : supported_isas()) {
      const Picture wide = renderer.render(
          with_flags("size=24x24 env=none orbit=20,10 isa=" + std::string(isa_name(isa)) + " " + flags));
      EXPECT_TRUE(wide.linear.pixels == plain.linear.pixels && wide.bytes.pixels == plain.bytes.pixels) << flags;
    }
  }
}

TEST(Emission, AClearCoatHoldsBackWhatItWouldReflect) {
  const Material lamp = {.emissive = {1, 1, 1}, .clearcoat = 1};
  for (const char* rate : {"shading=phong", "shading=gouraud"}) {
    EXPECT_NEAR(draw(scene_of(wall(), lamp), kFacingWall + "ambient=0 " + rate).at(16, 16).x, 0.96, 1e-6) << rate;
  }
  // At 60 degrees, Schlick's term is 0.04 + 0.96 / 2^5.
  EXPECT_NEAR(draw(scene_of(wall(), lamp), "orbit=60,0 projection=orthographic ambient=0").at(16, 16).x, 0.93, 1e-5);
}

TEST(Supersampling, ARegionOfAHugePictureNeedsSumsForItselfAlone) {
  const Material white = {.workflow = Workflow::unlit, .base_color = {1, 1, 1}};
  const FloatImage image =
      draw(scene_of(wall(), white), kFacingWall + "size=16384x16384 region=9020,7035,16,16 supersample=2");
  EXPECT_EQ(std::count(image.pixels.begin(), image.pixels.end(), Float4{1, 1, 1, 1}), 16 * 16);
}

}  // namespace
}  // namespace tessera::test
