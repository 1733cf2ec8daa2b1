#include <cmath>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include <tessera/core/files.hpp>
#include <tessera/renderer/pictures/picture_notes.hpp>
#include <tessera/renderer/settings/loose_maps.hpp>
#include <tessera/renderer/tessera.hpp>

#include "refusal.hpp"
#include "renderer/stage.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string speckled_png() {
  ByteImage image(4, 4);
  for (int i = 0; i < 16; ++i) image.pixels[i] = grey(80 + i * 73 % 170);
  return encode_png(image, "speckles");
}

std::string hash_of_model(Scene scene) {
  return picture_hash(Renderer(std::move(scene)).render(with_flags("size=24x24 ambient=1")));
}

constexpr std::string_view kSailObj =
    "mtllib Sail.MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl cloth\nf 1/1 2/2 3/3\n";
constexpr std::string_view kSailMtl = "newmtl cloth\nKd 1 1 1\nmap_Kd ..\\maps\\cloth.png\n";
constexpr std::string_view kSailGltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "the%20sail.bin", "byteLength": 36}]})";

TEST(FromMemory, AModelIsTheSameAsFromFiles) {
  const std::string png = speckled_png();
  const std::vector<float> corners = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  const MemoryFiles memory = {{"boat/sail.obj", bytes_of(kSailObj)},
                              {"boat/sail.mtl", bytes_of(kSailMtl)},
                              {"./maps/cloth.png", bytes_of(png)},
                              {"boat/sail.gltf", bytes_of(kSailGltf)},
                              {"boat/the sail.bin", {reinterpret_cast<const std::uint8_t*>(corners.data()), 36}}};
  const ScratchFolder folder;
  for (const auto& [name, bytes] : memory) folder.write(name, as_text(bytes));
  for (const char* name : {"boat/sail.obj", "boat/sail.gltf"}) {
    const Scene scene = load_scene(name, {.memory = memory});
    EXPECT_EQ(scene.warnings, std::vector<std::string>()) << name;
    EXPECT_EQ(scene.primitives.size(), 1U) << name;
    EXPECT_TRUE(scene.files.empty() && scene.source.name.empty()) << name;
    EXPECT_EQ(hash_of_model(scene), hash_of_model(load_scene(folder / name))) << name;
  }
}

TEST(FromMemory, AModelReadsNothingFromTheDisk) {
  const ScratchFolder folder;
  folder.write("the sail.bin", std::string(36, '\0'));
  folder.write("Sail.MTL", kSailMtl);
  const auto load = [&](std::string_view name, std::string_view text) {
    return load_scene(folder / name, {.memory = {{folder / name, bytes_of(text)}}});
  };
  EXPECT_TRUE(refuses<FileError>([&] { load("a.gltf", kSailGltf); }, "sail.bin: it is not among the files in memory"));
  EXPECT_NE(load("a.obj", kSailObj).warnings.at(0).find("Sail.MTL: it is not among"), std::string::npos);
  EXPECT_TRUE(
      refuses<FileError>([&] { load("a.toml", ""); }, "a model in memory is a .gltf, .glb, .obj, .stl or .ply"));
  const LoadOptions twins = {.memory = {{"A.obj", {}}, {"a.OBJ", {}}}};
  EXPECT_TRUE(refuses<FileError>([&] { load_scene("a.obj", twins); }, "only in letter case"));
  EXPECT_TRUE(refuses<FileError>([&] { load_scene("b.obj", twins); }, "b.obj: it is not among"));
}

TEST(FromMemory, AnEnvironmentIsTheSameAsFromAFile) {
  Renderer renderer(scene_of(make_sphere(12, 6)));
  const Settings plain = with_flags("size=16x16 background=env");
  const ScratchFolder folder;
  for (const float sun : {9.0F, INFINITY, NAN}) {
    FloatImage sky(16, 8, {0.2F, 0.3F, -1, 1});
    sky.at(4, 2) = {sun, 2, 2, 1};
    const std::string path = folder / (std::to_string(sun) + ".pfm");
    write_float_image(path, sky);
    Settings settings = plain;
    settings.light.environment_image = std::make_shared<const FloatImage>(decode_float_image(read_file(path), "sky"));
    EXPECT_EQ(picture_hash(renderer.render(settings)),
              picture_hash(Renderer(renderer.scene()).render(with_flags("env=" + path, plain))));
  }
  const Settings dark = with_flags("env=none", plain);
  EXPECT_EQ(picture_hash(renderer.render(dark)), picture_hash(Renderer(renderer.scene()).render(dark)));
}

TEST(FromMemory, EachLooseMapIsTheSameAsFromAFile) {
  const ScratchFolder folder;
  const std::string path = folder.write("map.png", speckled_png());
  const auto image = std::make_shared<const TextureImage>(decode_texture(read_file(path), "map"));
  Mesh bare = make_sphere(12, 6);
  bare.uv_sets.clear();
  bare.tangents.clear();
  Renderer renderer(scene_of(bare, {.base_color = {0.5F, 0.4F, 0.3F}, .metallic = 0.5F, .roughness = 0.5F}));
  const Settings plain = with_flags("size=24x24 ambient=0.2 shadows=off", {.light = {.lights = {default_key_light()}}});
  for (const LooseMap& loose : kLooseMaps) {
    Settings settings = plain;
    settings.material.*loose.path = "overruled.png";
    settings.material.map_images[loose.map] = image;
    const std::string hash = picture_hash(renderer.render(settings));
    EXPECT_EQ(hash, picture_hash(renderer.render(with_flags(loose.setting + ("=" + path), plain)))) << loose.setting;
    EXPECT_NE(hash, picture_hash(renderer.render(plain))) << loose.setting;
  }
}

TEST(FromMemory, BadImagesAreRefused) {
  Renderer renderer(scene_of(wall()));
  Settings settings = with_flags("size=4x4 env=none");
  const auto render = [&] { renderer.render(settings); };
  settings.light.environment_image = std::make_shared<const FloatImage>();
  EXPECT_TRUE(refuses<DataError>(render, "environment_image: the image is 0x0"));
  settings.light.environment_image = std::make_shared<const FloatImage>(1, 1);
  settings.material.map_images[Map::normal] = std::make_shared<const TextureImage>(TextureImage{2, 2});
  EXPECT_TRUE(refuses<DataError>(render, "needs 16 samples, but has 0"));
  settings.material.map_images[Map::normal] = nullptr;
  EXPECT_NO_THROW(render());
  settings.material.map_images[Map::clearcoat] = make_texture(1, 1, 1, Bytes{0});
  EXPECT_TRUE(refuses<SettingError>(render, "map_images"));
}

TEST(FromMemory, NotesTellImagesApartAndOfferNoFlagForThem) {
  const auto notes_with = [](std::uint8_t level) {
    Settings settings = with_flags("size=4x4 env=sky");
    settings.light.environment_image =
        std::make_shared<const FloatImage>(4, 2, Float4{static_cast<float>(level), 1, 1, 1});
    settings.material.map_images[Map::roughness] = make_texture(1, 1, 1, Bytes{level});
    return detail::notes_of({.recipe = Recipe{.settings = settings}});
  };
  const detail::PictureNotes notes = notes_with(1);
  EXPECT_TRUE(notes.setting("env").starts_with("memory/4x2-"));
  EXPECT_EQ(notes.settings, notes_with(1).settings);
  for (const char* name : {"env", "roughness-map"}) EXPECT_NE(notes.setting(name), notes_with(2).setting(name));
  EXPECT_EQ(detail::explain_command(notes, {1, 2}),
            "tessera explain SCENE --pixel 1,2 --size=4x4  # without env, which came from memory"
            "  # without roughness-map, which came from memory");
}

}  // namespace
}  // namespace tessera::test
