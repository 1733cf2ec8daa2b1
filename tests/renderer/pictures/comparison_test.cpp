#include <cmath>

#include <gmock/gmock.h>
#include <spng.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/renderer/comparison.hpp>

#include "refusal.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

using testing::HasSubstr;

class Comparing : public testing::Test {
 protected:
  Comparison compare(const ByteImage& a, const ByteImage& b, const Tolerance& tolerance = {}) const {
    write_png(folder / "a.png", a);
    write_png(folder / "b.png", b);
    return compare_pictures(folder / "a.png", folder / "b.png", tolerance);
  }
  Comparison compare(Float4 a, Float4 b, const Tolerance& tolerance = {}) const {
    write_float_image(folder / "a.exr", FloatImage(1, 1, a));
    write_float_image(folder / "b.exr", FloatImage(1, 1, b));
    return compare_pictures(folder / "a.exr", folder / "b.exr", tolerance);
  }

  /// One pixel, as another program might save it. The palette's second colour is half-transparent red.
  Comparison compare_foreign(spng_color_type type, std::uint8_t depth, const Bytes& pixel, Rgba8 ours) const {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{.width = 1, .height = 1, .bit_depth = depth, .color_type = static_cast<std::uint8_t>(type)};
    spng_plte palette{2, {{0, 0, 0, 0}, {255, 0, 0, 0}}};
    spng_trns alphas{.n_type3_entries = 2, .type3_alpha = {255, 128}};
    spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png.get(), &header);
    if (type == SPNG_COLOR_TYPE_INDEXED) {
      spng_set_plte(png.get(), &palette);
      spng_set_trns(png.get(), &alphas);
    }
    EXPECT_EQ(spng_encode_image(png.get(), pixel.data(), pixel.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
    std::size_t size = 0;
    int status = 0;
    const std::unique_ptr<void, decltype(&std::free)> file(spng_get_png_buffer(png.get(), &size, &status), std::free);
    return compare_pictures(folder.write("foreign.png", {static_cast<const char*>(file.get()), size}),
                            Picture{.bytes = ByteImage(1, 1, ours)});
  }

  ScratchFolder folder;
  const ByteImage grey = ByteImage(8, 6, {100, 100, 100, 255});
};

TEST_F(Comparing, CountsLocatesAndMeasures) {
  ByteImage changed = grey;
  changed.at(5, 1).x = 101;
  changed.at(2, 3) = {98, 110, 100, 255};
  changed.at(3, 4).w = 251;
  EXPECT_TRUE(compare(grey, grey).matches);

  const Comparison found = compare(grey, changed);
  EXPECT_FALSE(found.matches);
  EXPECT_EQ(found.differing_pixels, 3);
  EXPECT_EQ(found.bounds, (Rect{2, 1, 4, 4}));
  EXPECT_EQ(found.worst_pixel, (Vec2<int>{2, 3}));
  EXPECT_EQ(found.max_difference, 10);
  EXPECT_EQ(found.mean_difference, 5);
  EXPECT_EQ(found.b.worst_value, (Float4{98, 110, 100, 255}));
  for (int y = 0; y < grey.height; ++y) {
    for (int x = 0; x < grey.width; ++x) {
      const Rgba8 shown = found.difference.at(x, y);
      EXPECT_EQ(shown.x == shown.z, grey.at(x, y) == changed.at(x, y)) << x << "," << y;
    }
  }

  EXPECT_TRUE(compare(grey, changed, {.levels = 10}).matches);
  EXPECT_FALSE(compare(grey, changed, {.linear = 10}).matches);
  EXPECT_FALSE(compare(grey, changed, {.levels = 3, .pixels = 1}).matches);
  EXPECT_TRUE(compare(grey, changed, {.levels = 4, .pixels = 1}).matches);
  EXPECT_TRUE(refuses<SettingError>([&] { compare(grey, grey, {.levels = NAN}); }, "tolerance"));
}

TEST_F(Comparing, DifferentSizesAlwaysFail) {
  const Comparison found = compare(grey, ByteImage(6, 8, grey.at(0, 0)), {255, 1e9, 1000});
  EXPECT_FALSE(found.matches);
  EXPECT_THAT(describe_comparison(found), HasSubstr("8x6 in A, 6x8 in B"));
}

TEST_F(Comparing, FloatsDifferByOneBitAndNanIsNotANumber) {
  EXPECT_EQ(compare({1, 0, 0, 1}, {std::nextafter(1.0F, 2.0F), 0, 0, 1}).max_difference, 0x1p-23);
  EXPECT_FALSE(compare({0, 0, 0, 1}, {0, -0.0F, 0, 1}).matches);
  EXPECT_FALSE(compare({0, 0, 0, 1}, {0, 0, 0, 0.5}, {.levels = 255}).matches);
  EXPECT_TRUE(compare({0, 0, 0, 1}, {0, 0, 0, 0.5}, {.linear = 0.5}).matches);
  EXPECT_TRUE(compare({NAN, INFINITY, 0, 1}, {NAN, INFINITY, 0, 1}).matches);
  for (const float other : {0.0F, INFINITY}) {
    const Comparison found = compare({0, 0, NAN, 1}, {0, 0, other, 1}, {.linear = 1e30});
    EXPECT_FALSE(found.matches);
    EXPECT_EQ(found.max_difference, INFINITY);
  }
}

TEST_F(Comparing, ReadsOtherProgramsPngsWithAllTheirBits) {
  EXPECT_TRUE(compare_foreign(SPNG_COLOR_TYPE_GRAYSCALE, 2, {0b0100'0000}, {85, 85, 85, 255}).matches);
  EXPECT_TRUE(compare_foreign(SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 8, {9, 3}, {9, 9, 9, 3}).matches);
  EXPECT_TRUE(compare_foreign(SPNG_COLOR_TYPE_INDEXED, 8, {1}, {255, 0, 0, 128}).matches);
  EXPECT_TRUE(compare_foreign(SPNG_COLOR_TYPE_TRUECOLOR, 16, {1, 1, 2, 2, 254, 254}, {1, 2, 254, 255}).matches);
  const Comparison found = compare_foreign(SPNG_COLOR_TYPE_TRUECOLOR, 16, {1, 1, 2, 2, 254, 255}, {1, 2, 254, 255});
  EXPECT_FALSE(found.matches);
  EXPECT_NEAR(found.max_difference, 1.0 / 257, 1e-4);
}

TEST_F(Comparing, TellsOfOtherRevisionsAndSettings) {
  write_png(folder / "a.png", grey,
            {{"tessera:version", "1.0.0"}, {"tessera:pixel-revision", "1"}, {"tessera:settings", "samples=8"}});
  write_png(folder / "b.png", grey,
            {{"tessera:version", "9.0.0"}, {"tessera:pixel-revision", "4"}, {"tessera:settings", "fog=\x1b"}});
  const Comparison found = compare_pictures(folder / "a.png", folder / "b.png");
  EXPECT_TRUE(found.matches);
  EXPECT_THAT(describe_comparison(found),
              testing::AllOf(HasSubstr("pixel revision  1 in A, 4 in B"), HasSubstr("samples is 8 in A, 4 in B"),
                             HasSubstr("fog is none in A, \\x1b in B")));
}

TEST_F(Comparing, RefusesAPngAgainstAFloatFile) {
  write_png(folder / "a.png", grey);
  write_float_image(folder / "b.pfm", FloatImage(8, 6));
  EXPECT_TRUE(refuses<DataError>([&] { compare_pictures(folder / "a.png", folder / "b.pfm"); }, "cannot compare"));
}

}  // namespace
}  // namespace tessera::test
