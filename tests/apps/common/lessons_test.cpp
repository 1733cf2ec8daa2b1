#include <filesystem>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "common/arguments.hpp"
#include "common/lessons/plot.hpp"
#include "common/lessons/sheet.hpp"
#include "refusal.hpp"
#include "scratch_folder.hpp"

namespace tessera::app {
namespace {

std::filesystem::path in_source(const std::string& name) { return std::filesystem::path(TESSERA_SOURCE_DIR) / name; }

TEST(Lessons, HaveTheNumbersOfTheirFiles) {
  int number = 0;
  for (const Lesson& lesson : all_lessons()) {
    EXPECT_TRUE(exists(in_source(fmt::format("course/lessons/{:02}-{}.toml", ++number, lesson.name)))) << lesson.name;
  }
}

TEST(Lessons, AreFoundByNameNumberOrWord) {
  EXPECT_EQ(find_lesson("1").name, "edges");
  EXPECT_EQ(find_lesson("07").name, "normal-length");
  EXPECT_EQ(find_lesson("29").name, "banding");
  EXPECT_EQ(find_lesson("GOURAUD").name, "shading-rates");
  EXPECT_EQ(find_lesson("fill rule").name, "edges");
  EXPECT_EQ(find_lesson("beck").name, "distribution");
  EXPECT_EQ(find_lesson("Normal_Maps").name, "normal-maps") << "two more titles have these words";

  const auto refused = [](const std::string& name, std::string_view words) {
    return test::refuses<UsageError>([&] { find_lesson(name); }, words);
  };
  EXPECT_TRUE(refused("shadow", "shadows, shadow-bias"));
  EXPECT_TRUE(refused("0", "run from 1 to"));
  EXPECT_TRUE(refused("99999999999999999999999", "run from 1 to"));
  EXPECT_TRUE(refused("?", "unknown lesson"));
}

TEST(Lessons, GiveEachPanelFlagsThatStandAlone) {
  for (const Lesson& lesson : all_lessons()) {
    for (const Panel& panel : lesson.panels) {
      Settings settings = lesson_settings({.scene = panel.scene});
      apply_settings(settings, lesson_flags(lesson, panel));
      EXPECT_EQ(as_flags(changed_settings(settings, lesson_settings(lesson, panel))), "") << panel.label;
    }
  }
}

TEST(Lessons, NameFunctionsThatExist) {
  for (const Lesson& lesson : all_lessons()) {
    const std::string source(as_text(read_file(in_source(lesson.file))));
    EXPECT_NE(source.find(" " + lesson.function + "("), std::string::npos) << lesson.name;
  }
}

TEST(Lessons, HaveValidPanelsAndSomethingToMeasureAndTurn) {
  for (const Lesson& lesson : all_lessons()) {
    EXPECT_FALSE(lesson.knobs.empty() || lesson.measurements.empty()) << lesson.name;
    for (const Panel& panel : lesson.panels)
      EXPECT_NO_THROW(validate_settings(lesson_settings(lesson, panel))) << panel.label;
  }
}

double figure(const std::string& name, int measurement, int panel) {
  const Lesson lesson = find_lesson(name);
  return LessonRenderer(lesson).measure(lesson.measurements.at(measurement), lesson.panels.at(panel));
}

TEST(Lessons, MeasureWhatTheoryPredicts) {
  EXPECT_NEAR(figure("edges", 0, 2), 98, 0.5);
  EXPECT_EQ(figure("edges", 1, 4), 1);
  EXPECT_EQ(figure("edges", 2, 4), 1);
  EXPECT_NEAR(figure("normal-weights", 0, 2), 19.4712, 0.1);
  EXPECT_NEAR(figure("normal-matrix", 0, 1), 36.8699, 0.01);
  EXPECT_NEAR(figure("lobe-energy", 0, 1), 0.20915, 1e-4);
  EXPECT_NEAR(figure("distribution", 0, 0), 39.2975, 0.1);
  EXPECT_NEAR(figure("furnace", 0, 4), 1, 1e-3);
  // A triangle of area 2, at 60 pixels to the unit, and then half as wide.
  EXPECT_NEAR(figure("transforms", 0, 0), 7200, 1);
  EXPECT_NEAR(figure("transforms", 0, 4), 3600, 1);
}

TEST(Lessons, PlotTheRealTerms) {
  const Lesson lesson = find_lesson("fresnel");
  const Plot plot = make_plot(lesson, lesson.panels.at(2));
  const auto at_60_degrees = [&](int curve) { return plot.curves.at(curve).points.at(240); };
  EXPECT_NEAR(at_60_degrees(0).x, 60, 1e-9);
  EXPECT_NEAR(at_60_degrees(0).y, 0.07, 1e-5);
  EXPECT_NEAR(at_60_degrees(1).y, 0.0891867, 1e-5);
}

constexpr const char* kOwnLesson = R"(title = "Mine"
text = "Words."
file = "shading/brdf/shader.hpp"
function = "reflect_batch"
scene = "builtin:plane"
settings = "--size 200x150 --sun 0,1,0 --shadows off --brdf lambert --base-color 0.25"
)";

Lesson own_lesson(const std::string& rest) {
  const test::ScratchFolder folder;
  return find_lesson(folder.write("1-mine.toml", kOwnLesson + rest).string());
}

TEST(Lessons, CanComeFromAFile) {
  const Lesson lesson = own_lesson(R"(panel = [{label = "a"}, {label = "b", plot = "energy", curves = [{label = "c"}]}]
                                      measurement = [{label = "m", statistic = "mean"}])");
  EXPECT_EQ(lesson.name, "mine");
  const Sheet sheet = make_sheet(lesson);
  EXPECT_EQ(sheet.figures.at(0).at(0).value, "0.250");
  EXPECT_TRUE(sheet.figures.at(1).empty());
  EXPECT_GT(sheet.image.width, 2 * 200);
}

TEST(Lessons, RefuseFaultyFiles) {
  EXPECT_THROW(find_lesson("fresnell"), UsageError);
  EXPECT_THROW(own_lesson(""), DataError);
  EXPECT_THROW(own_lesson(R"(panel = [{label = "a", settings = "--weld"}])"), DataError);
  EXPECT_THROW(own_lesson(R"(panel = [{label = "a", settings = "--weld maybe"}])"), SettingError);
  EXPECT_THROW(own_lesson(R"(panel = [{label = "a", plot = "lobe"}])"), DataError);
  EXPECT_THROW(own_lesson(R"(panel = [{label = "a"}]
                             measurement = [{label = "m", statistic = "mean", panels = [2]}])"),
               DataError);
}

TEST(Lessons, NameTheLineAndTheCauseOfAFault) {
  const auto refused = [](const std::string& text, std::string_view words) {
    const test::ScratchFolder folder;
    return test::refuses<Error>([&] { find_lesson(folder.write("a.toml", text).string()); }, words);
  };
  EXPECT_TRUE(refused("\ntitel = 'a'", "a.toml:2: unknown key 'titel' in a lesson; did you mean 'title'?"));
  EXPECT_TRUE(refused("\ntitle = 3", "a.toml:2: title must be a text in quotes"));
  EXPECT_TRUE(refused("title = 'a'", "a.toml:1: a lesson needs a text"));
  EXPECT_TRUE(refused("\n\ntitle =", "a.toml:3: "));
  EXPECT_TRUE(refused(std::string("t\0i\0", 4), "save it as UTF-8"));
  std::string deep = "a";
  for (int i = 0; i < 100000; ++i) deep += ".a";
  EXPECT_TRUE(refused(deep + " = 1", "a.toml:1: dotted keys"));

  const std::string start = kOwnLesson;
  EXPECT_TRUE(refused(start + "columns = 9", "columns must be a number from 1 to 8"));
  EXPECT_TRUE(refused(start + "panel = 1", "panel must be a list"));
  EXPECT_TRUE(refused(start + "panel = [{label = 'a', stretch = 1}]", "stretch must be true or false"));
  EXPECT_TRUE(refused(start + "panel = [{label = 'a', plot = 'pie'}]", "tone, profile, not 'pie'"));
}

}  // namespace
}  // namespace tessera::app
