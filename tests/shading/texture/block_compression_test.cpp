#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>

#include <gtest/gtest.h>

#include <tessera/shading/texture/block_compression.hpp>

namespace tessera {
namespace {

using Rgb = std::array<int, 3>;

TextureImage image_of(int width, int height, const std::function<Rgb(int, int)>& texel) {
  TextureImage image{.width = width, .height = height, .channels = 3};
  for (int i = 0; i < width * height; ++i) {
    for (const int value : texel(i % width, i / width)) image.samples8.push_back(static_cast<std::uint8_t>(value));
  }
  return image;
}

Rgb texel_of(const TextureImage& image, int x, int y) {
  return {image.value(x, y, 0) / 257, image.value(x, y, 1) / 257, image.value(x, y, 2) / 257};
}

/// The normals of a dome.
TextureImage dome(int side) {
  return image_of(side, side, [&](int column, int row) {
    const double x = 1.4 * column / side - 0.7;
    const double y = 1.4 * row / side - 0.7;
    const auto byte = [](double value) { return static_cast<int>(std::lround((value + 1) * 127.5)); };
    return Rgb{byte(x), byte(y), byte(std::sqrt(1 - x * x - y * y))};
  });
}

double mean_error(const TextureImage& a, const TextureImage& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.samples8.size(); ++i) sum += std::abs(a.samples8[i] - b.samples8[i]);
  return sum / static_cast<double>(a.samples8.size());
}

TEST(BlockCompression, EacHoldsItsOwnStepsExactly) {
  // The first set of steps, times 3, around 100.
  constexpr int kSteps[] = {-3, -6, -9, -15, 2, 5, 8, 14};
  const auto block = image_of(4, 4, [&](int x, int y) { return Rgb{100 + 3 * kSteps[(4 * y + x) % 8], 77, 0}; });
  const TextureImage result = compression_round_trip(block, Compression::eac);
  for (int i = 0; i < 16; ++i) {
    for (const int c : {0, 1}) EXPECT_EQ(texel_of(result, i % 4, i / 4)[c], texel_of(block, i % 4, i / 4)[c]);
  }
}

TEST(BlockCompression, AstcKeepsSlopesButHasTooFewWeightsForSingleTexels) {
  const auto block = image_of(6, 6, [](int x, int y) { return Rgb{100 + 8 * x, (x + y) % 2 == 0 ? 64 : 192, 0}; });
  const TextureImage result = compression_round_trip(block, Compression::astc);
  int checker_error = 0;
  for (int i = 0; i < 36; ++i) {
    EXPECT_NEAR(texel_of(result, i % 6, i / 6)[0], 100 + 8 * (i % 6), 4);
    checker_error += std::abs(texel_of(result, i % 6, i / 6)[1] - texel_of(block, i % 6, i / 6)[1]);
  }
  EXPECT_GT(checker_error / 36, 20);
  const TextureImage normals = dome(50);
  for (const Compression format : {Compression::eac, Compression::astc}) {
    EXPECT_LT(2 * mean_error(normals, compression_round_trip(normals, format)),
              mean_error(normals, compression_round_trip(normals, Compression::bc1)));
  }
}

TEST(BlockCompression, Bc1LeavesFourGreysAtThirds) {
  const auto ramp = image_of(4, 4, [](int x, int y) {
    return Rgb{17 * (4 * y + x), 17 * (4 * y + x), 17 * (4 * y + x)};
  });
  const TextureImage result = compression_round_trip(ramp, Compression::bc1);
  EXPECT_EQ(std::set<int>(result.samples8.begin(), result.samples8.end()), (std::set{0, 85, 170, 255}));
}

TEST(BlockCompression, Bc1CannotHoldAFlatNormal) {
  // 128 is nearest to 16 of 31 and to 32 of 63.
  const auto flat = image_of(4, 4, [](int, int) { return Rgb{128, 128, 255}; });
  EXPECT_EQ(texel_of(compression_round_trip(flat, Compression::bc1), 1, 2), (Rgb{132, 130, 255}));
}

TEST(BlockCompression, Bc5LeavesEightValuesAtSevenths) {
  const auto ramp = image_of(4, 4, [](int x, int y) { return Rgb{100 + 70 * (4 * y + x) / 15, 128, 0}; });
  const TextureImage result = compression_round_trip(ramp, Compression::bc5);
  std::set<int> reds;
  for (int i = 0; i < 16; ++i) reds.insert(texel_of(result, i % 4, i / 4)[0]);
  EXPECT_EQ(reds, (std::set{100, 110, 120, 130, 140, 150, 160, 170}));
}

TEST(BlockCompression, Bc5RebuildsTheNearestBlue) {
  const auto all = image_of(256, 256, [](int x, int y) { return Rgb{x, y, 0}; });
  const TextureImage result = compression_round_trip(all, Compression::bc5);
  double worst = 0;
  for (int i = 0; i < 256 * 256; ++i) {
    const Rgb texel = texel_of(result, i % 256, i / 256);
    const double x = texel[0] / 127.5 - 1;
    const double y = texel[1] / 127.5 - 1;
    worst = std::max(worst, std::abs(texel[2] - 127.5 * (1 + std::sqrt(std::max(0.0, 1 - x * x - y * y)))));
  }
  EXPECT_LE(worst, 0.5 + 1e-9);
}

TEST(BlockCompression, Bc5KeepsNormalsFarBetterThanBc1) {
  const TextureImage normals = dome(30);
  EXPECT_LT(4 * mean_error(normals, compression_round_trip(normals, Compression::bc5)),
            mean_error(normals, compression_round_trip(normals, Compression::bc1)));
  EXPECT_EQ(compression_round_trip(normals, Compression::none).samples8, normals.samples8);
}

TEST(BlockCompression, TakesGrey16BitImagesOfAnySize) {
  const TextureImage grey{.width = 5, .height = 1, .channels = 1, .samples16 = {0, 65535, 0, 65535, 65535}};
  const TextureImage result = compression_round_trip(grey, Compression::bc1);
  ASSERT_EQ(result.samples8.size(), 15U);
  EXPECT_EQ(texel_of(result, 2, 0), (Rgb{0, 0, 0}));
  EXPECT_EQ(texel_of(result, 4, 0), (Rgb{255, 255, 255}));
}

}  // namespace
}  // namespace tessera
