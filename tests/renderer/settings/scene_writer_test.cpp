#include <filesystem>
#include <memory>
#include <string>

#include <gtest/gtest.h>

#include <tessera/core/files.hpp>
#include <tessera/renderer/tessera.hpp>
#include <tessera/scene/scene_file.hpp>

#include "refusal.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTriangleObj = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";

class SceneWriter : public testing::Test {
 protected:
  SceneWriter() {
    recipe.settings.size = {24, 16};
    set_setting(recipe.settings, "env", "none");
    set_setting(recipe.settings, "shadows", "off");
  }

  fs::path write_image(const std::string& name) const {
    ByteImage image(2, 1);
    image.at(0, 0) = {200, 90, 40, 255};
    image.at(1, 0) = {20, 190, 240, 255};
    write_png(folder / "image.png", image);
    return folder.write(name, as_text(read_file(folder / "image.png")));
  }

  /// The saved file must draw what the recipe does when it is followed by hand.
  void expect_round_trip(const fs::path& path) const {
    Scene scene = recipe.source_text.empty() ? load_scene(recipe.source.name)
                                             : parse_scene_file(recipe.source_text, recipe.source.name);
    for (const MaterialEdit& edit : recipe.edits) {
      find_material_field(edit.field).set(scene.materials.at(edit.material), edit.value);
    }
    fs::create_directories(path.parent_path());
    save_scene_file(recipe, path);
    SCOPED_TRACE(std::string(as_text(read_file(path))));

    const Scene loaded = load_scene(path.string());
    Settings settings;
    apply_settings(settings, loaded.settings);
    EXPECT_EQ(picture_hash(Renderer(loaded).render(settings)), picture_hash(Renderer(scene).render(recipe.settings)));
    for (const MaterialField& field : material_table()) {
      EXPECT_EQ(field.get(loaded.materials.at(0)).z, field.get(scene.materials.at(0)).z) << field.name;
    }
  }

  /// An earlier file must survive.
  testing::AssertionResult refused(std::string_view words) const {
    const fs::path path = folder.write("kept.toml", "kept");
    const testing::AssertionResult result = refuses<Error>([&] { save_scene_file(recipe, path); }, words);
    EXPECT_EQ(as_text(read_file(path)), "kept");
    return result;
  }

  ScratchFolder folder;
  SceneRecipe recipe = {.source = {"builtin:sphere:segments=8"}};
};

TEST_F(SceneWriter, KeepsSettingsAndEveryField) {
  set_setting(recipe.settings, "sun", "1,2,3,2:color=1,0.5,0.1;-1,0.3,1,0.7");
  set_setting(recipe.settings, "eye", "0.1,0.7,3.3333333333333335");
  recipe.settings.threads = 1;
  recipe.edits.push_back({0, "roughness", {1}});
  for (const MaterialField& field : material_table()) {
    recipe.edits.push_back({0, std::string(field.name), {static_cast<float>(field.range.min) + 1 / 3.0F, 1e-7F, 0.1F}});
  }
  expect_round_trip(folder / "saved.toml");
  EXPECT_EQ(as_text(read_file(folder / "saved.toml")).find("threads"), std::string::npos);
}

TEST_F(SceneWriter, KeepsAwkwardNames) {
  for (const std::string name :
       {"two words", "it's \"so\" '''", "\nnew\tline", "Größe 日本", "#[a]=b;{}", "builtin:cube"}) {
    recipe.source.name = folder.write(name + ".obj", kTriangleObj);
    set_setting(recipe.settings, "base-color-map",
                write_image((std::filesystem::path(name) / (name + ".png")).string()).string());
    expect_round_trip(folder / "beside.toml");
    expect_round_trip(folder / name / "deeper" / (name + ".toml"));
  }
}

TEST_F(SceneWriter, TellsAFileFromAWord) {
  set_setting(recipe.settings, "env", write_image("sky").string());
  save_scene_file(recipe, folder / "saved.toml");
  Settings settings;
  apply_settings(settings, load_scene(folder / "saved.toml").settings);
  EXPECT_TRUE(fs::equivalent(get_setting(settings, "env"), folder / "sky"));
}

TEST_F(SceneWriter, FollowsLinksToFoldersButNotToFiles) {
  fs::create_symlink(folder.write("store/deep/0123", kTriangleObj), folder / "model.obj");
  fs::create_directory_symlink(folder / "store/deep", folder / "link");
  recipe.source.name = folder / "model.obj";
  expect_round_trip(folder / "link/saved.toml");
}

TEST_F(SceneWriter, TakesOverASceneFileAndCanBeMovedWithItsAssets) {
  write_image("old/a/maps/paint.png");
  folder.write("old/a/model.obj", kTriangleObj);
  const std::string text = R"(version = 1
exposure = 3
edit = [{ material = 'wet "paint".1', metallic = 0.3 }]
[material.'wet "paint".1']
base-color-map = 'maps\paint.png'
[[model]]
source = 'model.obj'
rotation = [0, 33.3, 0.1]
material = 'wet "paint".1'
[[model]]
source = 'builtin:cube'
scale = 0.3
material = { emissive-map = 'maps/paint.png' }
)";
  recipe.source.name = folder.write("old/a/scene.toml", text);
  recipe.edits = {{1, "roughness", {0.7F}}};
  expect_round_trip(folder / "old/b/saved.toml");

  recipe.source.name = folder / "old/a/absent.toml";
  recipe.source_text = text;
  expect_round_trip(folder / "old/b/saved.toml");
  fs::rename(folder / "old", folder / "new");
  EXPECT_TRUE(load_scene(folder / "new/b/saved.toml").materials.at(0).has(Map::base_color));
}

TEST_F(SceneWriter, RefusesWhatItCouldNotReadBack) {
  EXPECT_TRUE(refuses<FileError>([&] { save_scene_file(recipe, folder / "a.glb"); }, "ends in .toml"));
  recipe.edits = {{0, "roughnes", {1}}};
  EXPECT_TRUE(refused("did you mean 'roughness'"));
  recipe.edits = {{0, "ior", {11}}};
  EXPECT_TRUE(refused("ior is from 1 to 10, not 11"));
  recipe.edits = {};
  recipe.source.name = folder / "caf\xe9.obj";
  EXPECT_TRUE(refused("not UTF-8"));
  recipe.source.name = folder / "a\\b.obj";
  EXPECT_TRUE(refused("backslash"));
  recipe.source.name = "";
  EXPECT_TRUE(refused("needs a source"));
  recipe.source.name = "builtin:cube";
  recipe.settings.light.environment_image = std::make_shared<const FloatImage>(2, 1);
  EXPECT_TRUE(refused("image from memory"));
}

}  // namespace
}  // namespace tessera::test
