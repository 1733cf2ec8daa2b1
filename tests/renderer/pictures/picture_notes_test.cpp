#include <gmock/gmock.h>

#include <tessera/core/image_files.hpp>
#include <tessera/renderer/pictures/picture_notes.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/version.hpp>
#include <tessera/scene/load.hpp>

#include "flags.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

constexpr const char* kTriangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

TEST(Version, IsTheProjects) { EXPECT_EQ(kVersion, TESSERA_PROJECT_VERSION); }

TEST(PictureNotes, HoldTheRecipeWithoutFoldersOrTheMachine) {
  const ScratchFolder folder;
  write_png(folder / "paint.png", ByteImage(1, 1, {200, 90, 40, 255}));
  Renderer renderer(load_scene(folder.write("models/tri.obj", kTriangleObj)));
  const Picture& picture =
      renderer.render(with_flags("size=8x6 sun=0,0,1,2 sun=0,1,0,1 brdf=lambert isa=scalar threads=2 base-color-map=" +
                                 (folder / "paint.png").string()));
  const std::string settings = "base-color-map=paint.png\nbrdf=lambert\nsize=8x6\nsun=0,0,1,2;0,1,0,1";
  const ImageNotes expected = {{"tessera:version", std::string(kVersion)},
                               {"tessera:pixel-revision", std::to_string(kPixelRevision)},
                               {"tessera:scene", "tri.obj"},
                               {"tessera:settings", settings},
                               {"tessera:flags", settings}};
  for (const char* name : {"a.png", "a.exr"}) {
    save_picture(picture, folder / name);
    ImageNotes notes = read_image_notes(folder / name);
    EXPECT_THAT(notes["tessera:camera"],
                testing::EndsWith("\nfov=45\nprojection=perspective\ntarget=0.5,0.5,0\nup=0,1,0"));
    notes.erase("tessera:camera");
    EXPECT_EQ(notes, expected) << name;
  }
}

TEST(PictureNotes, FlagsAreWhatTheSceneDoesNotSay) {
  const Scene scene{.settings = {{"exposure", "2"}, {"tonemap", "aces"}, {"metal", "gold"}, {"env", "maps/cube/"}}};
  Picture picture;
  detail::remember_recipe(picture, scene, with_flags("exposure=2 samples=1 env=/elsewhere/cube"));
  const detail::PictureNotes notes = detail::decode_notes(detail::encode_notes(detail::notes_of(picture)));
  EXPECT_EQ(notes.settings, (detail::SettingTexts{{"exposure", "2"}, {"samples", "1"}, {"env", "cube"}}));
  EXPECT_EQ(notes.flags, (detail::SettingTexts{{"metal", ""}, {"samples", "1"}, {"tonemap", "neutral"}}));
}

TEST(PictureNotes, ARecipeRendersAgainAndAHandmadePictureHasNone) {
  Renderer renderer(load_scene("builtin:triangle"));
  const Picture picture = renderer.render(with_flags("size=16x16 env=none brdf=unlit view=wireframe region=4,4,8,8"));
  const std::string hash = picture_hash(picture);
  EXPECT_EQ(picture_hash(renderer.render(picture.recipe->settings)), hash);

  const ScratchFolder folder;
  save_picture({.bytes = ByteImage(2, 2)}, folder / "a.png");
  EXPECT_THAT(read_image_notes(folder / "a.png"), testing::IsEmpty());
}

TEST(PictureNotes, ASteadyFrameKeepsTheRecipesMemory) {
  const std::string long_name(100, 'x');
  const Scene scene{.settings = {{"env", long_name, long_name}}, .source = {long_name, long_name}};
  const Settings settings = with_flags("sun=0,1,0 env=" + long_name + " normal-map=" + long_name);
  Picture picture;
  const auto addresses = [&] {
    detail::remember_recipe(picture, scene, settings);
    const Recipe& recipe = *picture.recipe;
    return std::vector<const void*>{recipe.source.name.data(), recipe.scene_settings[0].value.data(),
                                    recipe.settings.light.lights.data(), recipe.settings.light.environment->data(),
                                    recipe.settings.material.normal_map.data()};
  };
  const std::vector<const void*> first = addresses();
  EXPECT_EQ(addresses(), first);
}

}  // namespace
}  // namespace tessera::test
