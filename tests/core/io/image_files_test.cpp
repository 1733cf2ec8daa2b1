#include <array>
#include <cstdlib>
#include <string>

#include <gtest/gtest.h>
#include <spng.h>
#include <stb_image_write.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>

#include "refusal.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

using namespace std::string_literals;

/// One row, through libspng: an encoder that shares nothing with the decoder.
Bytes encode_png(std::uint32_t width, spng_color_type type, std::uint8_t depth, const Bytes& row) {
  spng_ctx* png = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
  spng_ihdr header{width, 1, depth, static_cast<std::uint8_t>(type)};
  spng_set_ihdr(png, &header);
  spng_plte palette{2, {{10, 20, 30}, {40, 50, 60}}};
  spng_trns transparency{.n_type3_entries = 1, .type3_alpha = {7}};
  if (type == SPNG_COLOR_TYPE_INDEXED) {
    spng_set_plte(png, &palette);
    spng_set_trns(png, &transparency);
  }
  EXPECT_EQ(spng_encode_image(png, row.data(), row.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
  std::size_t size = 0;
  int status = 0;
  auto* encoded = static_cast<std::uint8_t*>(spng_get_png_buffer(png, &size, &status));
  Bytes bytes(encoded, encoded + size);
  std::free(encoded);
  spng_ctx_free(png);
  return bytes;
}

constexpr int kSide = 32;

Bytes ramp() {
  Bytes rgb;
  for (int i = 0; i < kSide * kSide; ++i) {
    for (const int value : {i % kSide * 4, i / kSide * 4, 128}) rgb.push_back(value);
  }
  return rgb;
}

void append(void* bytes, void* data, int size) {
  auto& file = *static_cast<Bytes*>(bytes);
  file.insert(file.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
}

/// As JPEG, PNG, BMP and TGA.
std::array<Bytes, 4> encoded_ramps() {
  std::array<Bytes, 4> files;
  const Bytes rgb = ramp();
  stbi_write_jpg_to_func(append, files.data(), kSide, kSide, 3, rgb.data(), 98);
  stbi_write_png_to_func(append, &files[1], kSide, kSide, 3, rgb.data(), 0);
  stbi_write_bmp_to_func(append, &files[2], kSide, kSide, 3, rgb.data());
  stbi_write_tga_to_func(append, &files[3], kSide, kSide, 3, rgb.data());
  return files;
}

TEST(Textures, KeepTheChannelsOfTheFile) {
  const TextureImage grey = decode_texture(encode_png(4, SPNG_COLOR_TYPE_GRAYSCALE, 2, {0b00'01'10'11}), "a");
  EXPECT_EQ(grey.channels, 1);
  EXPECT_EQ(grey.samples8, (Bytes{0, 85, 170, 255}));
  EXPECT_EQ(grey.value(1, 0, 2), 85 * 257);
  EXPECT_EQ(grey.value(1, 0, 3), 65535);
  const TextureImage with_alpha = decode_texture(encode_png(1, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 8, {9, 3}), "a");
  EXPECT_EQ(with_alpha.channels, 2);
  EXPECT_EQ(with_alpha.value(0, 0, 3), 3 * 257);
}

TEST(Textures, KeepSixteenBits) {
  const TextureImage image = decode_texture(encode_png(1, SPNG_COLOR_TYPE_TRUECOLOR, 16, {1, 2, 3, 4, 5, 6}), "a");
  EXPECT_EQ(image.samples16, (std::vector<std::uint16_t>{0x0102, 0x0304, 0x0506}));
  EXPECT_TRUE(image.samples8.empty());
}

TEST(Textures, ExpandAPaletteWithAShortAlphaList) {
  EXPECT_EQ(decode_texture(encode_png(2, SPNG_COLOR_TYPE_INDEXED, 4, {0x01}), "a").samples8,
            (Bytes{10, 20, 30, 7, 40, 50, 60, 255}));
}

TEST(Textures, DecodeEveryFormat) {
  const Bytes expected = ramp();
  const auto files = encoded_ramps();
  const Bytes lossy = decode_texture(files[0], "a").samples8;
  ASSERT_EQ(lossy.size(), expected.size());
  for (std::size_t i = 0; i < lossy.size(); ++i) ASSERT_NEAR(lossy[i], expected[i], 3);
  for (std::size_t i = 1; i < files.size(); ++i) EXPECT_EQ(decode_texture(files[i], "a").samples8, expected);
}

TEST(Textures, RefuseACutFile) {
  for (Bytes file : encoded_ramps()) {
    // A JPEG that has reached its pixels only warns.
    file.resize(file[0] == 0xff ? 300 : file.size() * 9 / 10);
    EXPECT_TRUE(refuses<DataError>([&] { decode_texture(file, "wall"); }, "wall: the image is cut short"));
  }
  EXPECT_TRUE(refuses<DataError>([] { decode_texture({}, "wall"); }, "wall: not a PNG"));
}

TEST(Textures, RefuseAHugeSizeFromTheHeader) {
  Bytes file = encode_png(1, SPNG_COLOR_TYPE_GRAYSCALE, 8, {0});
  file[17] = file[21] = 1;
  EXPECT_TRUE(refuses<LimitError>([&] { decode_texture(file, "a"); }, "65537x65537; the limit is 16384"));
}

TEST(Textures, RefuseAnOverlongHuffmanTable) {
  Bytes file = encoded_ramps()[0];
  const std::size_t table = as_text(file).find("\xff\xc4") + 5;
  std::fill_n(&file[table], 16, 255);
  EXPECT_TRUE(refuses<DataError>([&] { decode_texture(file, "a"); }, "Huffman"));
}

TEST(Pictures, APngRoundTripsWithItsNotes) {
  const ScratchFolder folder;
  ByteImage image(3, 2, {1, 2, 3, 255});
  image.at(2, 1) = {250, 0, 9, 255};
  const ImageNotes notes{{"Software", "Tessera"}, {"scene", "模型\nline two"}};
  write_png(folder / "a.png", image, notes);
  EXPECT_EQ(read_png(folder / "a.png"), image);
  EXPECT_EQ(read_texture(folder / "a.png").channels, 3);
  EXPECT_EQ(read_image_notes(folder / "a.png"), notes);

  image.at(0, 1).w = 254;
  write_png(folder / "a.png", image);
  EXPECT_EQ(read_png(folder / "a.png"), image);
  EXPECT_TRUE(read_image_notes(folder / "a.png").empty());
}

TEST(Pictures, AnExrRoundTripsToTheBit) {
  const ScratchFolder folder;
  for (const int side : {1, 37}) {
    FloatImage image(side + 1, side);
    float value = 1e-42F;
    for (Float4& pixel : image.pixels) pixel = {value *= 1.1F, -0.1F, 131072, 0.25F};
    const ImageNotes notes{{"scene", "模型"}};
    write_float_image(folder / "a.EXR", image, notes);
    EXPECT_EQ(read_float_image(folder / "a.EXR"), image);
    EXPECT_EQ(read_image_notes(folder / "a.EXR"), notes);
  }
}

TEST(Pictures, APfmStartsAtItsBottomRow) {
  const ScratchFolder folder;
  FloatImage image(1, 2, {2, 2, 2, 1});
  image.at(0, 1) = {1, 1, 1, 1};
  write_float_image(folder / "a.pfm", image);
  const std::string one = "\0\0\x80\x3f"s;
  const std::string two = "\0\0\0\x40"s;
  EXPECT_EQ(as_text(read_file(folder / "a.pfm")), "PF\n1 2\n-1.0\n" + one + one + one + two + two + two);
  EXPECT_EQ(read_float_image(folder / "a.pfm"), image);
  EXPECT_EQ(read_float_image(folder.write("grey.pfm", "Pf\r\n1 2\r\n1\r\n\x3f\x80\0\0\x40\0\0\0"s)), image);
}

TEST(Pictures, ARadianceFileHasPlainRowsOrRuns) {
  const ScratchFolder folder;
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
  // A mantissa counts in 256ths of 2 to the power of (exponent - 128).
  const FloatImage plain = read_float_image(folder.write("a.hdr", header + "-Y 2 +X 1\n\x80\x40\x20\x81\x80\0\0\x92"s));
  EXPECT_EQ(plain.pixels, (std::vector<Float4>{{1, 0.5F, 0.25F, 1}, {131072, 0, 0, 1}}));
  const FloatImage runs = read_float_image(
      folder.write("a.hdr", header + "-Y 1 +X 8\n\2\2\0\x08\x86\x80\2\x40\x20\x88\0\x88\x40\x88\x81"s));
  EXPECT_EQ(runs.at(5, 0), (Float4{1, 0, 0.5F, 1}));
  EXPECT_EQ(runs.at(7, 0), (Float4{0.25F, 0, 0.5F, 1}));
}

/// 3x2 pixels in tiles of 2x2, laid out as the OpenEXR specification says. Its one channel holds the halves 1 to 6.
std::string tiled_exr() {
  const auto words = [](std::initializer_list<std::int32_t> values) {
    return std::string(reinterpret_cast<const char*>(values.begin()), 4 * values.size());
  };
  const auto attribute = [&](const std::string& name, const std::string& type, const std::string& value) {
    return name + '\0' + type + '\0' + words({static_cast<std::int32_t>(value.size())}) + value;
  };
  const std::string window = words({0, 0, 2, 1});
  const std::string one = words({0x3F800000});
  const std::string header =
      words({20000630, 0x202}) + attribute("channels", "chlist", "Y\0"s + words({1, 0, 1, 1}) + '\0') +
      attribute("compression", "compression", "\0"s) + attribute("dataWindow", "box2i", window) +
      attribute("displayWindow", "box2i", window) + attribute("lineOrder", "lineOrder", "\0"s) +
      attribute("pixelAspectRatio", "float", one) + attribute("screenWindowCenter", "v2f", words({0, 0})) +
      attribute("screenWindowWidth", "float", one) + attribute("tiles", "tiledesc", words({2, 2}) + '\0') + '\0';
  const auto first = static_cast<std::int32_t>(header.size() + 16);
  return header + words({first, 0, first + 28, 0}) + words({0, 0, 0, 0, 8, 0x40003C00, 0x45004400}) +
         words({1, 0, 0, 0, 4, 0x46004200});
}

TEST(Pictures, ATiledGreyExrOfHalvesIsRead) {
  const ScratchFolder folder;
  FloatImage expected(3, 2);
  for (int i = 0; i < 6; ++i) {
    const auto grey = static_cast<float>(i + 1);
    expected.pixels[i] = {grey, grey, grey, 1};
  }
  EXPECT_EQ(read_float_image(folder.write("a.exr", tiled_exr())), expected);
}

TEST(Pictures, AnExrWithoutColoursIsRefused) {
  const ScratchFolder folder;
  // A channel is listed as its name and its type: 0 for integers, 1 for halves, 2 for floats.
  const auto reading_with = [&](std::string file, const std::string& channel, const std::string& instead) {
    file.replace(file.find(channel), channel.size(), instead);
    return [path = folder.write("a.exr", file)] { read_float_image(path); };
  };
  EXPECT_TRUE(refuses<DataError>(reading_with(tiled_exr(), "Y\0\1"s, "Y\0\0"s), "the colours are integers"));
  write_float_image(folder / "rgba.exr", FloatImage(2, 2));
  const std::string rgba(as_text(read_file(folder / "rgba.exr")));
  EXPECT_TRUE(refuses<DataError>(reading_with(rgba, "R\0\2"s, "Z\0\2"s), "there is no channel R"));
}

TEST(Pictures, AnExrWithDwaCompressionWarns) {
  const ScratchFolder folder;
  std::string file = tiled_exr();
  // After the attribute's type come its size and its value. DWAA is 8.
  file[file.rfind("compression") + sizeof("compression") + 4] = 8;
  std::vector<std::string> warnings;
  // A tile that compression would not shrink is stored as it is.
  EXPECT_EQ(read_float_image(folder.write("a.exr", file), &warnings).at(2, 1), (Float4{6, 6, 6, 1}));
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_NE(warnings[0].find("a.exr: DWA compression"), std::string::npos);
}

TEST(Pictures, AnExrWithOneWrongByteIsReadOrRefused) {
  const ScratchFolder folder;
  const std::string whole = tiled_exr();
  std::size_t refused = 0;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string file = whole;
    file[at] ^= 1;
    try {
      const FloatImage image = read_float_image(folder.write("a.exr", file));
      EXPECT_EQ(std::ssize(image.pixels), image.width * image.height) << at;
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

TEST(Pictures, DamagedFloatImagesAreRefused) {
  const ScratchFolder folder;
  const auto reading = [&](const std::string& content) {
    return [&folder, content] { read_float_image(folder.write("a", content)); };
  };
  EXPECT_TRUE(refuses<DataError>(reading("#?RGBE\n\n-Y 1 +X 8\n\2\2\0\x08\x86"s), "cut short"));
  EXPECT_TRUE(refuses<DataError>(reading("#?RGBE\n\n-Y 1 +X 8\n\2\2\0\x08\x89\1"s), "does not fit its row"));
  EXPECT_TRUE(refuses<DataError>(reading("#?RGBE\n\n-Y 16000 +X 16000\n"), "cut short"));
  EXPECT_TRUE(refuses<LimitError>(reading("PF 20000 1 -1 "), "the limit is 16384"));
  EXPECT_TRUE(refuses<DataError>(reading("PF 16000 16000 -1"), "cut short"));
  EXPECT_TRUE(refuses<DataError>(reading("hello"), "not a Radiance HDR, EXR or PFM"));

  write_float_image(folder / "whole.exr", FloatImage(40, 40, {1, 2, 3, 1}));
  const std::string whole(as_text(read_file(folder / "whole.exr")));
  for (std::size_t size = 4; size < whole.size(); size += 7) {
    ASSERT_TRUE(refuses<DataError>(reading(whole.substr(0, size)), "EXR")) << size;
  }
}

}  // namespace
}  // namespace tessera::test
