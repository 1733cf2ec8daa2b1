#include <cstdlib>
#include <filesystem>
#include <limits>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <tessera/core/error.hpp>
#include <tessera/scene/loading/asset_files.hpp>
#include <tessera/scene/pose.hpp>

#include "refusal.hpp"
#include "scene/gltf/gltf_model.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

namespace fs = std::filesystem;

template <class Kind = DataError>
testing::AssertionResult is_refused(const GltfModel& model, std::string_view words) {
  return refuses<Kind>([&] { model.load(); }, words);
}

TEST(GltfDamage, TheMessageNamesTheFileAndTheElement) {
  struct Damage {
    const char* pointer;
    const char* json;
    const char* message;
  };
  const std::vector<Damage> damages{
      {"/asset", "null", "asset.version: is missing"},
      {"/asset/version", R"("1.0")", "asset.version: is 1.0"},
      {"/asset/minVersion", R"("2.1")", "asset.minVersion: the file needs glTF 2.1"},
      {"/extensionsRequired", R"(["CESIUM_RTC"])", "extensionsRequired[0]: the file needs CESIUM_RTC"},
      {"/nodes", "{}", "nodes: must be an array"},
      {"/nodes/0", "7", "nodes[0]: must be an object"},
      {"/nodes/0/mesh", "-1", "nodes[0].mesh: must be a whole number"},
      {"/nodes/0/mesh", "0.5", "nodes[0].mesh: must be a whole number"},
      {"/nodes/0/mesh", "4294967296", "nodes[0].mesh: there is no meshes[4294967296]"},
      {"/nodes/0/scale", "[1, 1]", "nodes[0].scale: has 2 numbers"},
      {"/nodes/0/scale", "[1, 1e39, 1]", "nodes[0].scale[1]: must be finite"},
      {"/nodes/0/children", "[0]", "nodes[0]: is its own ancestor"},
      {"/nodes", R"([{}, {"children": [2]}, {"children": [1]}])", "nodes[1]: is its own ancestor"},
      {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])",
       "nodes[2].children[0]: nodes[1] is already"},
      {"@/mode", "7", "meshes[0].primitives[0].mode: must be from 0 to 6"},
      {"@/indices", "0", "accessors[0].type: VEC3 does not suit meshes[0].primitives[0].indices"},
      {"/accessors/0/count", "2", "meshes[0].primitives[0]: has 2 vertices, which is no multiple of 3"},
      {"/accessors/0/count", "4", "accessors[0]: a count of 4 from byte 0 does not fit the 36 bytes"},
      {"/accessors/0/count", "9007199254740992", "accessors[0]: a count of 9007199254740992"},
      {"/accessors/0/byteOffset", "9007199254740992", "accessors[0]: a count of 3"},
      {"/accessors/0/componentType", "5124", "accessors[0].componentType: 5124 is not"},
      {"/bufferViews/0/byteStride", "8", "bufferViews[0].byteStride: is less than the 12 bytes"},
      {"/bufferViews/0/byteOffset", "4", "bufferViews[0]: ends at byte 40, but its buffer has 36"},
      {"/buffers/0/byteLength", "40", "buffers[0]: the data is cut short"},
  };
  for (const Damage& damage : damages) {
    EXPECT_TRUE(
        is_refused(GltfModel().set(damage.pointer, damage.json), fmt::format("model.gltf: {}", damage.message)));
  }
}

TEST(GltfDamage, BadBinaryDataIsFound) {
  GltfModel model;
  model.set("@/targets/0/POSITION", model.add_accessor("VEC3", {0, 0, 1}));
  EXPECT_TRUE(is_refused(model, "POSITION (accessors[1]) has 1 elements, but the primitive has 3 vertices"));
  model.set("@/targets", "null");
  model.set("@/attributes/POSITION",
            model.add_accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, std::numeric_limits<float>::quiet_NaN(), 1}));
  EXPECT_TRUE(is_refused(model, "accessors[2]: element 2 is not finite"));
  model.set("@/indices", model.add_accessor<std::uint16_t>("SCALAR", {0, 1, 3}));
  EXPECT_TRUE(is_refused(model, "indices: index 3 is past the primitive's 3 vertices"));
}

TEST(GltfDamage, AFileCutAnywhereIsRefused) {
  const GltfModel model;
  for (const std::string& file : {model.text(), std::string(as_text(model.glb()))}) {
    for (std::size_t size = 0; size < file.size(); ++size) {
      ASSERT_TRUE(refuses<DataError>([&] { load_gltf_text(file.substr(0, size)); }, "model.gltf: ")) << size;
    }
  }
}

TEST(GltfDamage, NamesStayText) {
  EXPECT_TRUE(is_refused(GltfModel().set("/extensionsRequired", R"(["a\u001b[2J\n"])"), R"(a\x1b[2J\x0a)"));
  EXPECT_EQ(GltfModel().set("/extensionsUsed", R"(["KHR_texture_transform", "X\r"])").load().warnings,
            (std::vector<std::string>{R"(model.gltf: the extension X\x0d is not supported, and is ignored)"}));
}

TEST(GltfDamage, OtherWaysOfSavingAreReadOrNamed) {
  EXPECT_EQ(load_gltf_text("\xef\xbb\xbf\r\n\t" + GltfModel().text() + "\r\n").primitives.size(), 1);
  EXPECT_EQ(GltfModel().set("/accessors/0/count", "3.0").load().primitives.at(0).mesh->indices.size(), 3);
  EXPECT_TRUE(refuses<DataError>([] { load_gltf_text("\xff\xfe{"); }, "UTF-16"));
  EXPECT_TRUE(refuses<DataError>([] { load_gltf_text("{\"name\": \"caf\xe9\"}"); }, "UTF-8"));
  EXPECT_TRUE(
      is_refused(GltfModel().set("/accessors/0/type", R"("vec3")"), "\"vec3\" is not one of SCALAR, VEC2, VEC3"));
}

TEST(GltfLimits, AreCheckedBeforeAllocating) {
  GltfModel zeros;
  zeros.set("/accessors/0/bufferView", "null");
  EXPECT_TRUE(is_refused<LimitError>(zeros.set("/accessors/0/count", 300'000'003), "over 100000000 triangles"));
  EXPECT_TRUE(is_refused<LimitError>(zeros.set("/accessors/0/count", "9007199254740990"), "over 16384 MiB"));

  zeros.set("/accessors/0/count", 3000)
      .set("/accessors/1", R"({"type": "VEC3", "componentType": 5126, "count": 100001})");
  zeros.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", 1);
  EXPECT_TRUE(is_refused<LimitError>(zeros, "over 100000000 triangles after instancing"));
  EXPECT_TRUE(
      is_refused<LimitError>(zeros.set("/accessors/1/count", 4'000'001), "over 4000000 nodes after instancing"));
}

TEST(GltfLimits, Nesting) {
  EXPECT_TRUE(refuses<LimitError>([] { load_gltf_text(std::string(100'000, '[')); }, "nested over 1024 deep"));
  EXPECT_EQ(GltfModel().set("/nodes/0/name", "\"\\\"" + std::string(2000, '[') + '"').load().nodes.size(), 1);

  GltfModel chain;
  for (int i = 0; i < 1023; ++i) chain.set(fmt::format("/nodes/{}/children/0", i), i + 1);
  EXPECT_EQ(chain.set("/nodes/1023", "{}").load().nodes.size(), 1024);
  chain.set("/nodes/1023/children", "[1024]").set("/nodes/1024", "{}");
  EXPECT_TRUE(is_refused<LimitError>(chain, "nested 1025 deep"));
}

TEST(GltfFiles, NamesArePercentEncodedAndInAnyCase) {
  const ScratchFolder folder;
  const GltfModel model;
  folder.write("Data/a+b 模 100%.bin", as_text(model.buffer()));
  for (const char* uri : {"Data/a+b%20%E6%a8%A1%20100%25.bin", "./Data/a+b 模 100%.bin", "data\\A+B 模 100%.BIN"}) {
    EXPECT_EQ(load_scene(folder.write("Model.GLTF", model.text(uri))).primitives.size(), 1) << uri;
  }
  EXPECT_TRUE(refuses<FileError>([&] { load_scene(folder.write("a.gltf", model.text("b.bin"))); },
                                 "a.gltf: buffers[0].uri: cannot read"));
  EXPECT_TRUE(refuses<FileError>([&] { load_scene(folder.write("a.fbx", "")); }, "a.fbx: a scene is a .gltf"));
}

TEST(AssetFiles, FindOnlyRegularFiles) {
  const ScratchFolder folder;
  const AssetFiles files(folder / "model.obj", {});
  folder.write("wall.png", "");
  folder.write("Wall.png", "");
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(files.find("Wall.png"), folder / "Wall.png");
  EXPECT_TRUE(refuses<FileError>([&] { files.find("WALL.png"); }, "differ from that name only in letter case"));
  EXPECT_TRUE(refuses<FileError>([&] { files.find("pipe"); }, "not a regular file"));
  EXPECT_TRUE(refuses<FileError>([&] { files.find("."); }, "not a regular file"));
  EXPECT_TRUE(refuses<FileError>([&] { files.find("file://" + (folder / "wall.png").string()); }, "it is a URL"));
  EXPECT_TRUE(
      refuses<FileError>([&] { files.find(std::string_view("wall.png\0x", 10)); }, "no file can have that name"));
}

TEST(AssetFiles, StayInsideTheRoot) {
  const ScratchFolder folder;
  const fs::path inside = folder.write("root/shared/a.bin", "");
  const fs::path outside = folder.write("root-too/a.bin", "");
  const fs::path model = folder.write("root/model/model.gltf", GltfModel().text("%2e%2e/%2e%2e/root-too/a.bin"));
  fs::create_symlink(outside, folder / "root/model/link.bin");
  fs::create_directory_symlink(outside.parent_path(), folder / "root/model/door");

  const AssetFiles files(model, folder / "root/");
  EXPECT_TRUE(fs::equivalent(files.find("../shared/a.bin"), inside));
  for (const char* name : {"../../root-too/a.bin", R"(..\..\root-too\a.bin)", "../../absent", "link.bin", "LINK.bin",
                           "door/a.bin", "door/../root-too/a.bin", outside.c_str()}) {
    EXPECT_TRUE(refuses<DataError>([&] { files.find(name); }, "outside the asset root")) << name;
  }
  EXPECT_TRUE(
      refuses<DataError>([&] { load_scene(model, {.asset_root = folder / "root"}); }, "outside the asset root"));
  EXPECT_TRUE(fs::equivalent(AssetFiles(model, {}).find("link.bin"), outside));
  EXPECT_TRUE(refuses<FileError>([&] { return AssetFiles(model, inside); }, "is not a folder"));
}

TEST(GltfFiles, EveryPublicModelLoadsAndPosesUnlessItIsMeantToFail) {
  const char* shared = std::getenv("TESSERA_SHARED");
  if (shared == nullptr) GTEST_SKIP() << "TESSERA_SHARED is not set";
  int loaded = 0;
  for (const fs::path& path : fs::recursive_directory_iterator(fs::path(shared) / "assets")) {
    if (path.extension() != ".gltf" && path.extension() != ".glb") continue;
    if (path.stem() == "Compatibility_04" || path.stem() == "Compatibility_05") {
      EXPECT_TRUE(refuses<DataError>([&] { load_scene(path); }, "the file needs"));
      continue;
    }
    const Scene scene = load_scene(path);
    EXPECT_EQ(scene.warnings, std::vector<std::string>()) << path;
    EXPECT_FALSE(pose_scene(scene, {.time = 0.5}).instances.empty()) << path;
    ++loaded;
  }
  EXPECT_GT(loaded, 0);
}

}  // namespace
}  // namespace tessera::test
