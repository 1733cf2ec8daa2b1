#include <algorithm>

#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "cli/output/sequence.hpp"
#include "cli/reports/json_output.hpp"
#include "common/arguments.hpp"
#include "common/help.hpp"

namespace tessera::app {
namespace {

using Words = std::vector<std::string>;

Usage draw_usage() { return {"draw", {"SCENE"}, "Draws.", {{"output", "FILE", "", 'o'}, {"hash", "", ""}}, true}; }

Settings parsed_settings(const Words& words, Settings settings = {}) {
  apply_settings(settings, parse_arguments(draw_usage(), words).settings);
  return settings;
}

TEST(Arguments, TakeValuesAfterASpaceOrAnEqualsSignEvenIfNegative) {
  const Settings spaced = parsed_settings({"--eye", "-9,2,-0.3", "a.obj", "--time", "-.5", "--sun", "-1,1,1"});
  EXPECT_EQ(spaced.camera.eye, glm::dvec3(-9, 2, -0.3));
  EXPECT_EQ(spaced.pose.time, -0.5);
  EXPECT_EQ(spaced, parsed_settings({"a.obj", "--eye=-9,2,-0.3", "--time=-.5", "--sun=-1,1,1"}));
}

TEST(Arguments, TheLastValueWinsButLightsAddUp) {
  const Settings settings = parsed_settings({"a", "--fov=10", "--sun=1,0,0", "--fov=20", "--sun=0,1,0"});
  EXPECT_EQ(settings.camera.fov, 20);
  EXPECT_EQ(settings.light.lights.size(), 2U);
}

TEST(Arguments, AnEmptyValueClearsAndLeavesTheNextWordAlone) {
  EXPECT_EQ(parsed_settings({"--normal-map=", "a"}, {.material = {.normal_map = "n.png"}}), Settings{});
}

TEST(Arguments, NamesStayAsTyped) {
  const Arguments arguments = parse_arguments(draw_usage(), Words{"-o", "[a,b].png", "--hash", "--", "-x.obj"});
  EXPECT_EQ(arguments.text("output"), "[a,b].png");
  EXPECT_TRUE(arguments.has("hash"));
  EXPECT_EQ(arguments.operands, Words{"-x.obj"});
}

TEST(Help, ListsEverySettingOnceWithTheEverydayOnesFirst) {
  const std::string help = help_text(draw_usage());
  const std::size_t first_group = help.find("\nPicture:");
  for (const SettingInfo& setting : settings_table()) {
    const std::string flag = "\n  --" + setting.name + " ";
    ASSERT_NE(help.find(flag), std::string::npos) << flag;
    EXPECT_EQ(help.find(flag), help.rfind(flag)) << flag;
    EXPECT_EQ(help.find(flag) < first_group, setting.everyday) << flag;
  }
}

TEST(Sequence, PlaysAnAnimationUpToItsEnd) {
  EXPECT_EQ(plan_sequence({.fps = 30}, 2.0).frames, 60);
  EXPECT_EQ(plan_sequence({.fps = 30}, 2.01).frames, 61);
  EXPECT_EQ(plan_sequence({.fps = 30}, 0.1F).frames, 3);
  EXPECT_EQ(plan_sequence({.fps = 4}, 1.0).frame({.pose = {.time = 1}}, 3).pose.time, 1.75);
  EXPECT_EQ(plan_sequence({.frames = 8}, 2.0).frame({}, 6).pose.time, 1.5);
  EXPECT_THROW(plan_sequence({.frames = 8}, std::nullopt), UsageError);
}

TEST(Sequence, ATurntableStopsOneStepShortOfItsStart) {
  const Settings last = plan_sequence({.frames = 4, .turntable = true}, 2.0).frame({.camera = {.orbit = {10, 20}}}, 3);
  EXPECT_EQ(last.camera.orbit, glm::dvec2(280, 20));
  EXPECT_FALSE(last.pose.time);
}

TEST(ExplanationOutput, GroupsFatesAndKeepsNamesHarmless) {
  const Explanation story{
      .candidates = {{.node = "\x1b[2J\xff", .fates = {"visible", "behind", "visible", "visible"}}}};
  EXPECT_NE(explanation_text(story).find("visible (samples 0, 2, 3); behind (sample 1)"), std::string::npos);
  for (const std::string& text : {explanation_text(story), explanation_json(story)}) {
    EXPECT_TRUE(std::all_of(text.begin(), text.end(), [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
  }
}

}  // namespace
}  // namespace tessera::app
