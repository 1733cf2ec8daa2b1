#include <algorithm>
#include <cstdlib>
#include <memory>
#include <random>
#include <string>

#include <gtest/gtest.h>
#include <spng.h>
#include <stb_image.h>

#include <tessera/core/error.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/isa.hpp>
#include <tessera/core/platform/parallel.hpp>

#include "core/io/seeds.hpp"
#include "refusal.hpp"

namespace tessera::test {
namespace {

Bytes samples_by_stb(const Bytes& file) {
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<std::uint8_t, decltype(&stbi_image_free)> samples(
      stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, &channels, 0),
      stbi_image_free);
  return samples ? Bytes(samples.get(), samples.get() + width * height * channels) : Bytes();
}

Bytes file_bytes(const std::string& file) { return {file.begin(), file.end()}; }

Bytes pixel_bytes(const ByteImage& image, int channels) {
  Bytes bytes;
  for (const Rgba8 pixel : image.pixels) {
    bytes.insert(bytes.end(), {pixel.x, pixel.y, pixel.z});
    if (channels == 4) bytes.push_back(pixel.w);
  }
  return bytes;
}

bool warns_only(const TextureImage& image, const std::string& text) {
  return image.warnings.size() == 1 && image.warnings[0].starts_with("wall: ") &&
         image.warnings[0].find(text) != std::string::npos;
}

TEST(Jpeg, EveryKindHasTheValuesOfStbOnEveryInstructionSet) {
  for (const std::string kind : {"baseline", "half_chroma", "wide_chroma", "tall_chroma", "quarter_chroma",
                                 "progressive", "grey", "rgb", "three_scans", "cmyk"}) {
    const Bytes file = read_seed("texture/" + kind + ".jpg");
    for (const Isa isa : supported_isas()) {
      const TextureImage image = internal::decode_jpeg(file, kind, isa);
      EXPECT_EQ(image.samples8, samples_by_stb(file)) << kind << " on " << isa_name(isa);
      EXPECT_TRUE(image.warnings.empty()) << kind;
    }
  }
}

TEST(Jpeg, StrayBytesBeforeAnyMarkerAreSkippedWithAWarning) {
  for (const std::string kind : {"half_chroma", "progressive"}) {
    const Bytes clean = read_seed("texture/" + kind + ".jpg");
    for (const char* marker : {"\xff\xdb", "\xff\xc4", "\xff\xda", "\xff\xd0", "\xff\xd9"}) {
      Bytes file = clean;
      file.insert(file.begin() + as_text(file).rfind(marker), {1, 2, 3, 4, 5, 0xff, 0, 6});
      const TextureImage image = decode_texture(file, "wall");
      EXPECT_EQ(image.samples8, samples_by_stb(clean)) << kind;
      EXPECT_TRUE(warns_only(image, "stray bytes")) << kind;
    }
  }
}

TEST(Jpeg, DataThatEndsEarlyWarnsAndKeepsWhatCameBefore) {
  const Bytes whole = read_seed("texture/baseline.jpg");
  const Bytes expected = samples_by_stb(whole);
  Bytes file(whole.begin(), whole.end() - 40);
  const TextureImage cut = decode_texture(file, "wall");
  EXPECT_TRUE(warns_only(cut, "ends early"));
  EXPECT_TRUE(std::equal(expected.begin(), expected.begin() + 3 * cut.width * 16, cut.samples8.begin()));

  file.insert(file.end(), {0xff, 0xd9});
  EXPECT_TRUE(warns_only(decode_texture(file, "wall"), "ends early"));
  file.resize(100);
  EXPECT_TRUE(refuses<DataError>([&] { decode_texture(file, "wall"); }, "wall: the image is cut short"));
}

TEST(Textures, AHugeHeaderOnLittleDataIsRefused) {
  const auto claiming_16384 = [](Bytes file, std::size_t at, const Bytes& sides) {
    std::ranges::copy(sides, file.begin() + at);
    return refuses<DataError>([&] { decode_texture(file, "a"); }, "cut short");
  };
  const Bytes jpeg = read_seed("texture/baseline.jpg");
  EXPECT_TRUE(claiming_16384(jpeg, as_text(jpeg).find("\xff\xc0") + 5, {0x40, 0, 0x40, 0}));
  EXPECT_TRUE(claiming_16384(read_seed("texture/plain.bmp"), 18, {0, 0x40, 0, 0, 0, 0x40}));
  EXPECT_TRUE(claiming_16384(read_seed("texture/runs.tga"), 12, {0, 0x40, 0, 0x40}));
}

/// Noise, with flat stretches of many lengths.
ByteImage patchy_noise(int width, int height, bool is_opaque) {
  std::minstd_rand random(1);
  ByteImage image(width, height);
  const auto byte = [&] { return static_cast<std::uint8_t>(random() >> (random() % 31)); };
  for (std::size_t at = 0; at < image.pixels.size();) {
    const std::size_t count = std::min<std::size_t>(random() % 50 == 0 ? random() % 900 : 1, image.pixels.size() - at);
    std::fill_n(&image.pixels[at], count, Rgba8{byte(), byte(), byte(), is_opaque ? std::uint8_t{255} : byte()});
    at += count;
  }
  return image;
}

TEST(Png, EveryFilterIsUndoneOnEveryInstructionSet) {
  constexpr std::uint32_t kWidth = 37;
  constexpr std::uint32_t kHeight = 5;
  std::minstd_rand random(1);
  for (const auto& [channels, type] : {std::pair<int, std::uint8_t>{1, 0}, {2, 4}, {3, 2}, {4, 6}}) {
    Bytes samples(kWidth * kHeight * channels);
    std::ranges::generate(samples, [&] { return random() % 2 == 0 ? random() % 4 : random() % 256; });
    for (const int filter : {SPNG_FILTER_CHOICE_NONE, SPNG_FILTER_CHOICE_SUB, SPNG_FILTER_CHOICE_UP,
                             SPNG_FILTER_CHOICE_AVG, SPNG_FILTER_CHOICE_PAETH}) {
      const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
      spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
      spng_set_option(png.get(), SPNG_FILTER_CHOICE, filter);
      spng_ihdr header{kWidth, kHeight, 8, type};
      spng_set_ihdr(png.get(), &header);
      ASSERT_EQ(spng_encode_image(png.get(), samples.data(), samples.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
      std::size_t size = 0;
      int status = 0;
      const std::unique_ptr<void, decltype(&std::free)> file(spng_get_png_buffer(png.get(), &size, &status), std::free);
      for (const Isa isa : supported_isas()) {
        const auto image = internal::decode_common_png({static_cast<const std::uint8_t*>(file.get()), size}, "a", isa);
        ASSERT_TRUE(image);
        EXPECT_EQ(image->samples8, samples) << channels << " channels, filter " << filter << ", " << isa_name(isa);
      }
    }
  }
}

TEST(Png, IsWrittenTheSameOnAnyThreadsAndAStrictReaderReadsIt) {
  for (const ByteImage& image : {patchy_noise(1, 1, true), patchy_noise(3, 2, false), patchy_noise(301, 450, true),
                                 patchy_noise(260, 255, false), ByteImage(90, 90)}) {
    std::string file;
    with_threads(1, [&] { file = encode_png(image, "a"); });
    with_threads(3, [&] { EXPECT_TRUE(encode_png(image, "a") == file); });

    // libspng checks both kinds of checksum.
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(png.get(), file.data(), file.size());
    ByteImage read(image.width, image.height);
    ASSERT_EQ(spng_decode_image(png.get(), read.pixels.data(), 4 * read.pixels.size(), SPNG_FMT_RGBA8, 0), 0);
    EXPECT_TRUE(read == image) << image.width;
    EXPECT_TRUE(internal::decode_common_png(file_bytes(file), "a", Isa::automatic)) << image.width;
  }
}

TEST(Jpeg, IsWrittenOverWhite) {
  const Bytes samples = samples_by_stb(file_bytes(encode_image(ByteImage(8, 8, {200, 100, 0, 51}), "a.JPG")));
  ASSERT_EQ(samples.size(), 8 * 8 * 3);
  EXPECT_NEAR(samples[0], 0.2 * 200 + 0.8 * 255, 2);
  EXPECT_NEAR(samples[1], 0.2 * 100 + 0.8 * 255, 2);
  EXPECT_NEAR(samples[2], 0.8 * 255, 2);
}

TEST(Webp, ALosslessOneHasTheTexelsOfItsPng) {
  EXPECT_EQ(decode_texture(read_seed("texture/lossless.webp"), "a").samples8,
            samples_by_stb(read_seed("texture/rgba.png")));
  Bytes cut = read_seed("texture/lossy.webp");
  cut.resize(cut.size() / 2);
  EXPECT_TRUE(refuses<DataError>([&] { decode_texture(cut, "wall"); }, "wall: the image is cut short"));
}

TEST(Webp, IsWrittenWithoutLossUnlessAQualityIsGiven) {
  const ByteImage image = patchy_noise(40, 30, false);
  EXPECT_EQ(decode_texture(file_bytes(encode_image(image, "a.webp")), "a").samples8, pixel_bytes(image, 4));
  const ByteImage opaque = patchy_noise(40, 30, true);
  EXPECT_EQ(decode_texture(file_bytes(encode_image(opaque, "a.webp")), "a").samples8, pixel_bytes(opaque, 3));
  EXPECT_LT(encode_image(opaque, "a.webp", {}, 10).size(), encode_image(opaque, "a.webp", {}, 90).size());
}

}  // namespace
}  // namespace tessera::test
