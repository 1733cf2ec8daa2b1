#include <glm/ext/matrix_transform.hpp>
#include <gmock/gmock.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/renderer/golden.hpp>
#include <tessera/scene/build.hpp>
#include <tessera/scene/load.hpp>

#include "flags.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

glm::dmat4 moved_by(double x, double y) { return glm::translate(glm::dmat4(1), {x, y, 0}); }

std::shared_ptr<const TextureImage> one_texel(std::uint8_t grey) { return make_texture(1, 1, 1, std::vector{grey}); }

/// A door of 2 by 2, and a small knob to its right.
Scene door_and_knob() {
  const auto square = [](float side) {
    return Mesh{.indices = {0, 1, 2, 0, 2, 3},
                .positions = {{0, 0, 0}, {side, 0, 0}, {side, side, 0}, {0, side, 0}},
                .uv_sets = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}};
  };
  Material paint = {.name = "Paint"};
  paint.map(Map::base_color).image = one_texel(200);
  Scene scene;
  add_object(scene, square(2), paint);
  add_object(scene, square(0.4F), {.name = "Brass"}, moved_by(2.5, 1));
  scene.nodes[0].name = "Door";
  scene.nodes[1].name = "Knob";
  return scene;
}

class Goldens : public testing::Test {
 protected:
  void keep(Scene scene) {
    Renderer renderer(std::move(scene));
    save_picture(render_golden(renderer, settings), golden);
  }
  GoldenCheck check(Scene scene) const {
    Renderer renderer(std::move(scene));
    return check_golden(renderer, settings, golden);
  }
  Comparison compare_with_original(Scene scene) const {
    Renderer a(door_and_knob());
    Renderer b(std::move(scene));
    return compare_scenes(a, settings, b, settings).comparison;
  }

  const ScratchFolder folder;
  const std::filesystem::path golden = folder / "golden.png";
  Settings settings = with_flags("size=96x64 sun=1,2,3 shadows=off samples=1");
  Scene changed = door_and_knob();
};

using testing::ElementsAre;

TEST_F(Goldens, OtherUnitsFailThoughAutomaticFramingHidesThem) {
  keep(door_and_knob());
  EXPECT_TRUE(check(door_and_knob()).comparison.matches);
  for (Node& node : changed.nodes) node.transform = glm::scale(glm::dmat4(1), glm::dvec3(128)) * node.transform;
  const Comparison unpinned = compare_pictures(golden, Renderer(changed).render(settings));
  EXPECT_TRUE(unpinned.matches);
  EXPECT_THAT(describe_comparison(unpinned), testing::HasSubstr("moved with the scene"));
  const Comparison found = check(changed).comparison;
  EXPECT_FALSE(found.matches);
  EXPECT_THAT(found.scene_changes, ElementsAre("the model is 128 times as large: have its units changed?"));
}

TEST_F(Goldens, AMovedPartMarksOnlyItself) {
  keep(door_and_knob());
  changed.nodes[1].transform = moved_by(2.75, 1);
  const GoldenCheck found = check(changed);
  EXPECT_THAT(found.comparison.scene_changes, ElementsAre("node \"Knob\": it moved from 2.5,1,0 to 2.75,1,0"));
  EXPECT_TRUE(found.comparison.changed_settings.empty());
  std::vector<std::string> shown;
  for (const ChangedObject& object : found.comparison.objects) shown.push_back(object.node + object.material);
  EXPECT_THAT(shown, testing::UnorderedElementsAre("node \"Knob\"material \"Brass\"", "the background"));

  // The picture that failed can take the golden's place.
  save_picture(found.actual, golden);
  EXPECT_TRUE(check(changed).comparison.matches);
}

TEST_F(Goldens, AChangedMaterialIsNamedBeforeOneOutOfSight) {
  keep(door_and_knob());
  changed.materials[0].map(Map::base_color).image = one_texel(100);
  changed.materials[1].alpha_cutoff = 0.25F;
  const Comparison found = check(changed).comparison;
  EXPECT_THAT(found.scene_changes, ElementsAre("material \"Paint\": its base-color map changed",
                                               "material \"Brass\": its alpha-cutoff went from 0.5 to 0.25"));
  ASSERT_EQ(found.objects.size(), 1U);
  EXPECT_EQ(found.objects[0].node, "node \"Door\"");
  EXPECT_EQ(found.objects[0].pixels, found.differing_pixels);
}

TEST_F(Goldens, NamesWithTabsAndNamesakesSurviveTheFile) {
  changed.nodes[0].name = changed.nodes[1].name = "a\tb=c\n";
  keep(changed);
  changed.nodes.pop_back();
  EXPECT_THAT(check(changed).comparison.scene_changes, ElementsAre(testing::EndsWith("\" (2) is gone")));
}

TEST_F(Goldens, AnotherViewpointInTheSettingsIsNotOverruled) {
  keep(door_and_knob());
  settings.camera.orbit = {30, 0};
  const Comparison found = check(door_and_knob()).comparison;
  EXPECT_FALSE(found.matches);
  ASSERT_EQ(found.changed_settings.size(), 1U);
  EXPECT_EQ(found.changed_settings[0].name, "orbit");
}

TEST_F(Goldens, AScenesOwnCameraIsPartOfWhatIsChecked) {
  changed.cameras.emplace_back();
  changed.nodes.push_back({.name = "Eye", .transform = glm::translate(glm::dmat4(1), {1, 1, 6}), .camera = 0});
  keep(changed);
  Scene larger = changed;
  for (Node& node : larger.nodes) node.transform = glm::scale(glm::dmat4(1), glm::dvec3(4)) * node.transform;
  EXPECT_FALSE(check(larger).comparison.matches);
  changed.nodes[2].transform[3].x = 2;
  EXPECT_THAT(check(changed).comparison.scene_changes, ElementsAre("node \"Eye\": it moved from 1,1,6 to 2,1,6"));
}

TEST_F(Goldens, APicturesCameraDrawsItAgain) {
  Renderer renderer(load_scene("builtin:torus"));
  for (const char* flags : {"orbit=33,21", "preset=product supersample=1", "projection=orthographic orbit=10,80",
                            "eye=0,5,0 target=0,0,0", "lens-shift=0.1,0.2 pixel-aspect=2 near=3 far=4", "view=depth"}) {
    Settings own = with_flags(flags, settings);
    const Picture first = renderer.render(own);
    save_picture(first, golden);
    own.camera = read_picture_camera(golden);
    EXPECT_EQ(renderer.render(own).bytes, first.bytes) << flags;
  }
}

TEST_F(Goldens, AGoldenWithoutACameraOrWithDamagedNotesIsStillCompared) {
  const ByteImage bytes = Renderer(door_and_knob()).render(settings).bytes;
  for (const ImageNotes& notes :
       {ImageNotes{}, ImageNotes{{"tessera:camera", "eye=x"}, {"tessera:inventory", "version 1\n\t\t="}}}) {
    write_png(golden, bytes, notes);
    EXPECT_THROW(read_picture_camera(golden), DataError);
    EXPECT_TRUE(check(door_and_knob()).comparison.matches);
    changed.nodes[1].visible = false;
    EXPECT_FALSE(check(changed).comparison.matches);
  }
}

TEST_F(Goldens, TwoScenesGiveTheFirstValueThatDiffers) {
  const auto first_to_differ = [&] {
    return compare_with_original(changed).first_difference.value_or(StoryDifference{});
  };
  EXPECT_EQ(first_to_differ().name, "");
  changed.materials[1].roughness = 0.25F;
  EXPECT_EQ(first_to_differ().stage, "surface");
  EXPECT_EQ(first_to_differ().name + " " + first_to_differ().a + " " + first_to_differ().b, "roughness 0.5 0.25");

  changed = door_and_knob();
  changed.materials[0].map(Map::base_color).image = one_texel(100);
  EXPECT_EQ(first_to_differ().stage, "texels");

  changed = door_and_knob();
  changed.nodes[1].visible = false;
  EXPECT_EQ(first_to_differ().a + " " + first_to_differ().b, "\"Knob\" none");
  EXPECT_EQ(compare_with_original(changed).objects.at(0).node, "node \"Knob\"");
}

}  // namespace
}  // namespace tessera::test
