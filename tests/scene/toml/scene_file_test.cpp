#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/scene/pose.hpp>
#include <tessera/scene/scene_file.hpp>

#include "refusal.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

const std::string kCube = "\n[[model]]\nsource = 'builtin:cube'\n";

class SceneFile : public testing::Test {
 protected:
  /// `body` starts on line 2.
  Scene parse(const std::string& body, const LoadOptions& options = {}) const {
    return parse_scene_file("version = 1\n" + body, folder / "root/scene.toml", options);
  }

  std::vector<std::string> flags_of(const std::string& body) const {
    std::vector<std::string> flags;
    for (const SceneSetting& setting : parse(body + kCube).settings)
      flags.push_back(setting.name + "=" + setting.value);
    return flags;
  }

  testing::AssertionResult refused(const std::string& body, std::string_view words) const {
    return refuses<Error>([&] { parse(body); }, words);
  }

  std::string write_image(const std::string& name) const {
    write_png(folder.write(name, ""), ByteImage(1, 1));
    return folder / name;
  }

  ScratchFolder folder;
};

TEST_F(SceneFile, SpellsSettingsAsFlags) {
  const std::vector<std::string> expected = {"size=64x32", "shadows=off",           "exposure=0.1", "samples=4",
                                             "env=sky",    "hemisphere=1,1,1:0.25", "eye=0,1.5,-4", "fov=30"};
  EXPECT_EQ(flags_of("size = [64, 32]\nshadows = false\nexposure = 0.1\nsamples = 4.0\nenv = 'sky'\n"
                     "hemisphere = [[1, 1, 1], 0.25]\n[camera]\neye = [0, 1.5, -4]\nfov = 30"),
            expected);
  EXPECT_TRUE(parse("\nfov = 30" + kCube).settings.at(0).origin.ends_with("scene.toml:3"));
}

TEST_F(SceneFile, SpellsLightsAsFlags) {
  using Flags = std::vector<std::string>;
  EXPECT_EQ(flags_of("sun = [0, 1, 0, 2]"), Flags{"sun=0,1,0,2"});
  EXPECT_EQ(flags_of("sun = [[0, 1, 0], '1,0,0']"), (Flags{"sun=0,1,0", "sun=1,0,0"}));
  EXPECT_EQ(flags_of("[[sun]]\ntoward = [0, 1, 0]\nirradiance = 2\nshadow = false"), Flags{"sun=0,1,0,2:shadow=off"});
  EXPECT_EQ(flags_of("[[point-light]]\nposition = [1, 2, 3]\nrange = 9\ncolor = [1, 0.5, 0]"),
            Flags{"point-light=1,2,3,1,9:color=1,0.5,0"});
  EXPECT_EQ(flags_of("[spot-light]\nposition = [1, 2, 3]\ndirection = [0, -1, 0]\nintensity = 5\ncone = [10, 20]"),
            Flags{"spot-light=1,2,3,0,-1,0,5:cone=10,20"});
}

TEST_F(SceneFile, ScalesThenTurnsAboutXYZThenMoves) {
  const Pose pose = pose_scene(parse(kCube + "scale = [2, 3, 4]\nrotation = [90, 90, 0]\nposition = [10, 20, 30]"), {});
  const glm::dmat4& transform = pose.instances.at(0).transform;
  EXPECT_EQ(transform * glm::dvec4(1, 0, 0, 1), glm::dvec4(10, 20, 28, 1));
  EXPECT_EQ(transform * glm::dvec4(0, 1, 0, 1), glm::dvec4(13, 20, 30, 1));
}

TEST_F(SceneFile, SharesAModelThatItPlacesTwice) {
  folder.write("root/parts/wedge.obj", "usemtl lost\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const std::string wedge = "[[model]]\nsource = 'parts\\wedge.obj'\n";
  const Scene scene = parse(wedge + wedge + "material = {metal = 'gold'}");
  ASSERT_EQ(scene.primitives.size(), 2U);
  EXPECT_EQ(scene.primitives[0].mesh, scene.primitives[1].mesh);
  EXPECT_EQ(scene.warnings.size(), 1U);
  EXPECT_EQ(scene.materials.at(scene.primitives[0].material).metallic, 0);
  const Material& gold = scene.materials.at(scene.primitives[1].material);
  EXPECT_EQ(gold.base_color, (Float3{1, 0.766F, 0.336F}));
  EXPECT_TRUE(gold.double_sided);
}

TEST_F(SceneFile, ReadsMaterials) {
  write_image("root/wood.png");
  const Scene scene =
      parse(kCube +
            "material = 'wood'\n[material.wood]\nbase-color-map = 'wood.png'\nroughness-map = 'wood.png'\n"
            "uv-scale = [2, 3]\nalpha = 0.5\nemissive = 2\nclearcoat = 1\n");
  const Material& wood = scene.materials.at(0);
  EXPECT_EQ(wood.base_color, (Float3{1, 1, 1}));
  EXPECT_EQ(wood.roughness, 1);
  EXPECT_EQ(wood.map(Map::base_color).image, wood.map(Map::roughness).image);
  EXPECT_EQ(wood.map(Map::roughness).transform, (UvTransform{{2, 0, 0}, {0, 3, 0}}));
  EXPECT_EQ(wood.alpha_mode, AlphaMode::blend);
  EXPECT_EQ(wood.emissive, (Float3{2, 2, 2}));
  EXPECT_EQ(wood.clearcoat, 1);
}

TEST_F(SceneFile, KeepsABuiltinCameraOnlyForThatSceneAlone) {
  const std::string plane = "[[model]]\nsource = 'builtin:plane'\n";
  EXPECT_EQ(parse(plane).cameras.size(), 1U);
  EXPECT_TRUE(pose_scene(parse(plane + kCube), {}).cameras.empty());
}

TEST_F(SceneFile, ResolvesPathsFromItsOwnFolder) {
  const std::string bumps = write_image("root/maps/bumps.png");
  for (const std::string face : {"px", "nx", "py", "ny", "pz", "nz"}) write_image("root/hall/" + face + ".png");
  EXPECT_EQ(flags_of("normal-map = 'maps/bumps.png'\nenv = 'hall'"),
            (std::vector<std::string>{"normal-map=" + bumps, "env=" + (folder / "root/hall").string()}));
}

TEST_F(SceneFile, StaysInsideTheAssetRoot) {
  const std::string outside = write_image("outside.png");
  for (const std::string face : {"px", "nx", "py", "ny", "pz"}) write_image("root/hall/" + face + ".png");
  std::filesystem::create_symlink(outside, folder / "root/hall/nz.png");
  for (const std::string& body :
       {"env = '../outside.png'" + kCube, "env = 'hall'" + kCube, "env = '..'" + kCube,
        fmt::format("lightmap = '{}'{}", outside, kCube), kCube + "material.normal-map = '../outside.png'",
        std::string("[[model]]\nsource = '../model.obj'")}) {
    EXPECT_TRUE(refuses<DataError>([&] { parse(body, {.asset_root = folder / "root"}); }, "outside the asset root"))
        << body;
  }
}

TEST_F(SceneFile, ReadsAByteOrderMarkAndCrLf) {
  const std::string path =
      folder.write("saved.TOML", "\xEF\xBB\xBFversion = 1\r\n[[model]]\r\n\tsource = \"builtin:cube\"");
  EXPECT_EQ(load_scene(path).primitives.size(), 1U);
}

TEST_F(SceneFile, NamesTheLineAndTheNearestKey) {
  EXPECT_TRUE(refused(kCube + "positon = [0, 0, 0]",
                      "scene.toml:5: unknown key 'positon' in [[model]]; did you mean 'position'?"));
  EXPECT_TRUE(refused("[material.a]\nbase_colour = 1" + kCube, "'base-color'"));
  EXPECT_TRUE(
      refused("[[models]]\nsource = 'builtin:cube'", "scene.toml:2: unknown table 'models'; did you mean 'model'?"));
  EXPECT_TRUE(refused("[material.brass]" + kCube + "material = 'bras'", "did you mean 'brass'?"));
}

TEST_F(SceneFile, AnEditChangesOnlyWhatItGives) {
  const std::string two = "[material.red]\nbase-color = [1, 0, 0]" + kCube + kCube + "material = 'red'\n";
  std::vector<Material> expected = parse(two).materials;
  expected.at(0).metallic = 1;
  expected.at(1).roughness = 0.25F;
  EXPECT_TRUE(
      parse(two + "[[edit]]\nmaterial = 0\nmetallic = 1\n[[edit]]\nmaterial = 'red'\nroughness = 0.25").materials ==
      expected);
  EXPECT_TRUE(refused(two + "[[edit]]\nmaterial = 2", "there is no material \"2\""));
  EXPECT_TRUE(refused(two + "[edit]\nmaterial = 0", "write [[edit]]"));
}

TEST_F(SceneFile, RefusesBadValues) {
  EXPECT_TRUE(refuses<DataError>([] { parse_scene_file(kCube, "a.toml"); },
                                 "a.toml:1: a scene file starts with 'version = 1'"));
  EXPECT_TRUE(refuses<DataError>([] { parse_scene_file("version = 2" + kCube, "a.toml"); }, "only scene files of"));
  EXPECT_TRUE(refused("", "[[model]]"));
  EXPECT_TRUE(refused("size = 64x32", "scene.toml:2"));
  EXPECT_TRUE(refused("[[model]]\nscale = 2", "needs a source"));
  EXPECT_TRUE(refused("[[model]]\nsource = 'absent.glb'", "scene.toml:3: cannot read"));
  EXPECT_TRUE(refused(kCube + "position = [0, nan, 0]", "scene.toml:5: position must be a list of 3 numbers"));
  EXPECT_TRUE(refused(kCube + "rotation = 90", "3 angles"));
  EXPECT_TRUE(refused(kCube + "material.roughness = 2", "from 0 to 1"));
  EXPECT_TRUE(refused("fov = 30\n[camera]\nfov = 40" + kCube, "already"));
  folder.write("root/scene.toml", "version = 1\n[[model]]\nsource = 'scene.toml'");
  EXPECT_TRUE(refused("[[model]]\nsource = 'scene.toml'", "another scene file"));
}

TEST_F(SceneFile, RefusesDeepNesting) {
  std::string key = "a";
  for (int i = 0; i < 100'000; ++i) key += ".',='";
  EXPECT_TRUE(refused(key + " = 1", "limit"));
  EXPECT_TRUE(refused("a = " + std::string(100'000, '['), "scene.toml:2"));
  EXPECT_EQ(flags_of("# ....................\nview = '....................'").size(), 1U);
}

TEST(SceneFileLimits, CountBuiltinShapesBeforeAnyModelIsLoaded) {
  const std::string huge = "[[model]]\nsource = 'builtin:sphere:segments=9000'\n";
  const std::string text = "version = 1\n[[model]]\nsource = 'absent.obj'\n" + huge + huge;
  EXPECT_TRUE(
      test::refuses<LimitError>([&] { parse_scene_file(text, "scene.toml", {}); }, "scene.toml:7: the scene has over"));
}

}  // namespace
}  // namespace tessera::test
