#include <cstdlib>

#include <gtest/gtest-spi.h>

#include <tessera/renderer/golden_matcher.hpp>
#include <tessera/scene/load.hpp>

#include "flags.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

namespace fs = std::filesystem;
using testing::Not;

constexpr const char* kUpdate = "TESSERA_UPDATE_GOLDENS";

/// Hides the variable from these tests, and puts it back for the real goldens.
class GoldenMatcher : public testing::Test {
 protected:
  void SetUp() override {
    if (const char* value = std::getenv(kUpdate)) outer_value_ = value;
    unsetenv(kUpdate);
    changed.bytes.at(1, 2).y = 23;
  }
  void TearDown() override { setenv(kUpdate, outer_value_.c_str(), 1); }

  const ScratchFolder folder;
  const fs::path golden = folder / "goldens/ball.png";
  const fs::path actual = folder / "goldens/ball.actual.png";
  const fs::path difference = folder / "goldens/ball.png.diff.png";
  const Picture picture = {ByteImage(4, 4, {10, 20, 30, 255}), FloatImage(4, 4, {0.1F, 0.2F, 0.3F, 0.5F})};
  Picture changed = picture;

 private:
  std::string outer_value_;
};

TEST_F(GoldenMatcher, AMissingGoldenFailsUnlessToldToUpdate) {
  for (const char* value : {"", "0"}) {
    setenv(kUpdate, value, 1);
    EXPECT_NONFATAL_FAILURE(EXPECT_THAT(picture, MatchesGolden(golden)), "TESSERA_UPDATE_GOLDENS=1");
    EXPECT_FALSE(fs::exists(golden));
    EXPECT_EQ(read_png(actual), picture.bytes);
  }
  setenv(kUpdate, "1", 1);
  for (const Picture& next : {picture, changed}) {
    EXPECT_THAT(next, MatchesGolden(golden));
    EXPECT_EQ(read_png(golden), next.bytes);
    EXPECT_FALSE(fs::exists(actual));
  }
}

TEST_F(GoldenMatcher, AFailureLeavesPicturesThatASuccessRemoves) {
  save_picture(picture, folder.write("goldens/ball.png", ""));
  EXPECT_THAT(changed, Not(MatchesGolden(golden)));
  EXPECT_FALSE(fs::exists(actual));

  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(changed, MatchesGolden(golden)), "1,2 is 10,20,30,255 in golden, 10,23,30,255");
  EXPECT_EQ(read_png(golden), picture.bytes);
  EXPECT_EQ(read_png(actual), changed.bytes);
  EXPECT_EQ(read_png(difference).at(1, 2), (Rgba8{255, 255, 0, 255}));

  EXPECT_THAT(changed, MatchesGolden(golden, {.levels = 3}));
  EXPECT_FALSE(fs::exists(actual) || fs::exists(difference));
}

TEST_F(GoldenMatcher, ARendererIsHeldToTheGoldensCamera) {
  Renderer renderer(load_scene("builtin:cube"));
  const Settings settings = with_flags("size=16x16 sun=1,2,3 shadows=off");
  setenv(kUpdate, "1", 1);
  EXPECT_THAT(&renderer, DrawsGolden(golden, settings));
  unsetenv(kUpdate);
  renderer.set_transform(0, glm::dmat4(glm::dmat3(0.5)));
  EXPECT_THAT(renderer.render(settings), MatchesGolden(golden));
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(&renderer, DrawsGolden(golden, settings)), "0.5 times as large");
  EXPECT_EQ(compare_pictures(golden, actual).scene_changes.size(), 1U);
  setenv(kUpdate, "1", 1);
  EXPECT_THAT(&renderer, DrawsGolden(golden, settings));
  EXPECT_FALSE(fs::exists(actual));
}

TEST_F(GoldenMatcher, ABadToleranceUpdatesNothing) {
  setenv(kUpdate, "1", 1);
  EXPECT_THROW(MatchesGolden(golden, {.levels = -1}).Matches(picture), SettingError);
  EXPECT_FALSE(fs::exists(golden));
}

TEST_F(GoldenMatcher, AFloatGoldenHoldsTheLinearLight) {
  Picture brighter = picture;
  brighter.linear.at(0, 0).x = 0.11F;
  for (const char* name : {"ball.exr", "ball.pfm"}) {
    save_picture(picture, folder / name);
    EXPECT_THAT(changed, MatchesGolden(folder / name));
    EXPECT_THAT(brighter, Not(MatchesGolden(folder / name)));
  }
}

}  // namespace
}  // namespace tessera::test
