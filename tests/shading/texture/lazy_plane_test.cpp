#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <tessera/core/isa.hpp>
#include <tessera/scene/build.hpp>
#include <tessera/shading/texture/material_textures.hpp>

#include "random.hpp"

namespace tessera::test {
namespace {

std::shared_ptr<const TextureImage> noise_image(int width, int height) {
  Random random(width);
  std::vector<std::uint8_t> samples(4L * width * height);
  for (std::uint8_t& sample : samples) sample = static_cast<std::uint8_t>(random.whole(0, 255));
  return make_texture(width, height, 4, samples);
}

PlaneRecipe all_channels_of(const std::shared_ptr<const TextureImage>& image) {
  return {.sources = {{image, 0}, {image, 1}, {image, 2}, {image, 3}}};
}

/// Columns and rows count from the border.
std::int32_t place_of(const MipLevel& level, int x, int y) {
  return level.first + x / kTexelStripWidth * level.pitch + y * kTexelRowPitch + x % kTexelStripWidth;
}

const Texel* looked_up(LazyPlane& plane, std::int32_t corner) {
  const std::int32_t coarser = 0;
  return plane.make(plane, &corner, &coarser, 1) + corner;
}

void expect_lookups_to_find_the_finished_texels(const PlaneRecipe& recipe) {
  LazyPlane whole(recipe);
  whole.finish();
  LazyPlane lazy(recipe);
  lazy.start_frame(supported_isas().back());
  for (const MipLevel& level : lay_out_plane(recipe.size()).levels) {
    for (int y = 0; y <= static_cast<int>(level.height); ++y) {
      for (int x = 0; x <= static_cast<int>(level.width); ++x) {
        const std::int32_t corner = place_of(level, x, y);
        const Texel* found = looked_up(lazy, corner);
        for (const int row : {0, kTexelRowPitch}) {
          ASSERT_EQ(std::memcmp(found + row, whole.finished + corner + row, 2 * sizeof(Texel)), 0)
              << x << "," << y << " of " << level.width << "x" << level.height;
        }
      }
    }
  }
}

TEST(LazyPlane, LookupsFindTheTexelsOfAFinishedOne) {
  for (const Vec2<int> size : {Vec2<int>{1, 1}, {1, 40}, {15, 3}, {16, 30}, {64, 48}, {37, 70}}) {
    PlaneRecipe recipe = all_channels_of(noise_image(size.x, size.y));
    expect_lookups_to_find_the_finished_texels(recipe);
    recipe.wrap_u = Wrap::clamp;
    recipe.is_normal = true;
    expect_lookups_to_find_the_finished_texels(recipe);
    std::swap(recipe.wrap_u, recipe.wrap_v);
    std::swap(recipe.is_normal, recipe.weighted_by_alpha);
    expect_lookups_to_find_the_finished_texels(recipe);
  }
}

TEST(LazyPlane, MakesOnlyWhatIsRead) {
  const auto image = noise_image(256, 256);
  const PlaneLayout layout = lay_out_plane({256, 256});
  LazyPlane plane(all_channels_of(image));
  EXPECT_FALSE(plane.start_frame(Isa::scalar));
  EXPECT_EQ(plane.texels_made(), 0);

  EXPECT_EQ(looked_up(plane, place_of(layout.levels[0], 101, 51))->channel[2], image->value(100, 50, 2) / 257 * 128);
  EXPECT_LT(plane.texels_made(), layout.texel_count / 50);
  // Uniform noise has a mean of a half, and 65,536 texels of it a deviation of a thousandth.
  EXPECT_NEAR(looked_up(plane, place_of(layout.levels.back(), 1, 1))->channel[0], kTexelOne / 2.0, kTexelOne / 200.0);
  EXPECT_LT(plane.texels_made(), layout.texel_count / 3);

  for (int frame = 1; frame < kLazyFrames; ++frame) EXPECT_FALSE(plane.start_frame(Isa::scalar));
  EXPECT_TRUE(plane.start_frame(Isa::scalar));
}

/// A material for each pairing of `count` colour maps with as many occlusion maps.
std::size_t planes_for_pairings(int count) {
  std::vector<TextureMap> maps(2L * count);
  for (TextureMap& map : maps) map.image = noise_image(4, 4);
  std::vector<Material> materials;
  for (int i = 0; i < count * count; ++i) {
    Material& material = materials.emplace_back();
    material.map(Map::base_color) = maps[i / count];
    material.map(Map::occlusion) = maps[count + i % count];
  }
  TextureStore store;
  store.pack(materials, {});
  return store.plane_count();
}

TEST(TextureStore, PacksMapsTogetherUnlessPairingsMultiplyThem) {
  EXPECT_EQ(planes_for_pairings(1), 1U);
  EXPECT_EQ(planes_for_pairings(12), 24U);
}

}  // namespace
}  // namespace tessera::test
