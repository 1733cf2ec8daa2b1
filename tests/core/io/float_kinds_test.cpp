#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>

#include "core/io/seeds.hpp"
#include "refusal.hpp"

namespace tessera::test {
namespace {

FloatImage float_seed(const std::string& name) { return decode_float_image(read_seed("float_image/" + name), name); }

/// The EXR seeds were all made from the colour 0.8, 0.4, 0.2, in half floats.
void expect_color(Float4 pixel, double red, double green, double blue) {
  EXPECT_NEAR(pixel.x, red, 0.01);
  EXPECT_NEAR(pixel.y, green, 0.01);
  EXPECT_NEAR(pixel.z, blue, 0.01);
}

TEST(Exr, TheDataLiesInTheDisplayWindow) {
  // The display window runs from 1,1 to 8,6, and the data from 6,3 to 10,4.
  const FloatImage image = float_seed("window.exr");
  ASSERT_EQ(image.width, 8);
  ASSERT_EQ(image.height, 6);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) EXPECT_EQ(image.at(x, y).w, x >= 5 && (y == 2 || y == 3) ? 1 : 0);
  }
  expect_color(image.at(7, 3), 0.8, 0.4, 0.2);
  expect_color(image.at(0, 0), 0, 0, 0);
}

TEST(Exr, LuminanceAndChromaBecomeRgb) {
  for (const Float4 pixel : float_seed("luminance_chroma.exr").pixels) expect_color(pixel, 0.8, 0.4, 0.2);
  const double luminance = 0.2126 * 0.8 + 0.7152 * 0.4 + 0.0722 * 0.2;
  expect_color(float_seed("luminance_alpha.exr").at(3, 3), luminance, luminance, luminance);
}

TEST(Exr, OtherPrimariesBecomeThoseOfSrgb) {
  // The published matrix from ACES 2065-1 to linear sRGB.
  expect_color(float_seed("aces.exr").at(0, 0), 2.5217 * 0.8 - 1.1341 * 0.4 - 0.3876 * 0.2,
               -0.2765 * 0.8 + 1.3727 * 0.4 - 0.0962 * 0.2, -0.0154 * 0.8 - 0.1530 * 0.4 + 1.1684 * 0.2);
}

TEST(Exr, DwaIsDecoded) { expect_color(float_seed("dwa.exr").at(20, 20), 0.8, 0.4, 0.2); }

TEST(Exr, AnAttributeLargerThanTheFileIsRefused) {
  Bytes file = read_seed("float_image/aces.exr");
  file[as_text(file).find("chlist") + sizeof("chlist") + 3] = 0x7f;
  EXPECT_TRUE(refuses<DataError>([&] { decode_float_image(file, "a"); }, "a: EXR: the image is cut short"));
}

TEST(Radiance, OldRunsCountInDigitsOf256) {
  EXPECT_EQ(float_seed("old_runs.hdr"), FloatImage(300, 2, {1, 0.5F, 0.25F, 1}));
}

TEST(Radiance, PixelsRunInAnyOfEightDirections) {
  // Each lists the picture 1 2 3 over 4 5 6 in its own order.
  const std::vector<std::pair<std::string, std::string>> orders = {
      {"-Y 2 +X 3", "123456"}, {"-Y 2 -X 3", "321654"}, {"+Y 2 +X 3", "456123"}, {"+Y 2 -X 3", "654321"},
      {"+X 3 -Y 2", "142536"}, {"+X 3 +Y 2", "415263"}, {"-X 3 -Y 2", "362514"}, {"-X 3 +Y 2", "635241"}};
  for (const auto& [size, digits] : orders) {
    const std::string header = "#?RADIANCE\n\n" + size + "\n";
    Bytes file(header.begin(), header.end());
    for (const char digit : digits) file.insert(file.end(), {static_cast<std::uint8_t>(digit - '0'), 0, 0, 136});
    const FloatImage image = decode_float_image(file, "a");
    ASSERT_EQ(image.width, 3);
    for (int i = 0; i < 6; ++i) EXPECT_EQ(image.pixels.at(i).x, static_cast<float>(i + 1)) << size;
  }
}

}  // namespace
}  // namespace tessera::test
