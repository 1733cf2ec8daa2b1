#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/files.hpp>

#include "common/exercises/cpp_source.hpp"
#include "common/exercises/grading.hpp"
#include "common/user_code/child_process.hpp"
#include "common/user_code/save_watch.hpp"
#include "common/user_code/shared_object.hpp"
#include "scratch_folder.hpp"

namespace tessera::app {
namespace {

const std::filesystem::path kSourceFolder = TESSERA_SOURCE_DIR;

bool says(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

// All the files are compiled as one, each in a namespace. Their includes then do nothing, having come before.
TEST(Exercises, EachStarterFailsTwoSolutionsPassAndEachMistakeIsNamed) {
  std::string joint;
  for (const Exercise& exercise : all_exercises()) {
    const auto add = [&](const char* kind, const std::string& source) {
      const std::string name = fmt::format("{}_{}", kind, exercise.function);
      joint += fmt::format("namespace in_{} {{\n{}{}}}\n", name, source, cpp_entry_point(exercise, name));
    };
    add("starter", cpp_starter(exercise));
    add("solution", cpp_solution(exercise));
    add("other", fmt::format("using other::{};\n", exercise.function));
  }
  const SharedObject code(kSourceFolder / "tests/apps/exercises/other_solutions.inc", "#include <cstring>\n" + joint,
                          {});

  EXPECT_GE(all_exercises().size(), 18U);
  for (const Exercise& exercise : all_exercises()) {
    SCOPED_TRACE(exercise.name);
    const Examination examination(exercise);
    const auto judge = [&](const StepFunction& step) { return examination.judge(examination.answers_of(step)); };
    const auto compiled = [&](const std::string& kind) {
      return reinterpret_cast<void (*)(const float*, float*)>(code.load((kind + "_" + exercise.function).c_str()));
    };
    const Grade starter = examination.grade(compiled("starter"));
    EXPECT_FALSE(starter.passed);
    EXPECT_TRUE(says(starter.diagnosis, "as the starter does"));
    EXPECT_FALSE(starter.picture == examination.right_picture());
    EXPECT_TRUE(starter.first_difference && starter.first_difference->pixel);
    EXPECT_TRUE(judge(compiled("solution")).passed);
    EXPECT_TRUE(judge(compiled("other")).passed);
    EXPECT_FALSE(exercise.mistakes.empty());
    for (const Mistake& mistake : exercise.mistakes) EXPECT_EQ(judge(mistake.function).diagnosis, mistake.diagnosis);
  }
}

TEST(Exercises, EachNamesItsParametersAndALessonAndIsKnownByItsFile) {
  std::string lessons;
  for (const auto& entry : std::filesystem::directory_iterator(kSourceFolder / "course/lessons")) {
    lessons += entry.path().filename().string();
  }
  for (const Exercise& exercise : all_exercises()) {
    SCOPED_TRACE(exercise.name);
    EXPECT_TRUE(says(lessons, "-" + exercise.lesson + ".toml"));
    for (const StepValue& parameter : exercise.parameters)
      EXPECT_FALSE(parameter.name.empty() || parameter.help.empty());
    EXPECT_EQ(exercise_of_cpp("mine", cpp_starter(exercise)), &exercise);
    EXPECT_EQ(exercise_of_cpp("mine", cpp_signature(exercise) + " {}"), &exercise);
    EXPECT_EQ(exercise_of_cpp(exercise.name, ""), &exercise);
  }
}

TEST(Exercises, UnknownMistakesStillGetTheFirstDifference) {
  const Examination examination(find_exercise("fresnel"));
  const auto spoiled = [&](float (*spoil)(float result, float cosine)) {
    return examination.grade([&](const float* inputs, float* result) {
      examination.exercise().reference(inputs, result);
      for (int i = 0; i < 3; ++i) result[i] = spoil(result[i], inputs[3]);
    });
  };
  EXPECT_TRUE(says(spoiled([](float f, float /*cosine*/) { return f * 2; }).diagnosis, "always 2 times"));
  EXPECT_TRUE(says(spoiled([](float f, float cosine) { return f + 0 * std::sqrt(cosine - 0.5F); }).diagnosis, "NaN"));

  const Grade grazing = spoiled([](float f, float cosine) { return cosine < 0.25F ? f * 1.01F : f; });
  ASSERT_TRUE(grazing.first_difference);
  EXPECT_LT(grazing.first_difference->inputs[3], 0.25F);
  EXPECT_FLOAT_EQ(grazing.first_difference->yours[0], grazing.first_difference->expected[0] * 1.01F);
  EXPECT_EQ(grazing.diagnosis, "");
}

TEST(ChildProcess, SaysWhatBecameOfTheWork) {
  EXPECT_EQ(run_in_child([] {}, 1), "");
  EXPECT_TRUE(says(run_in_child([] { std::abort(); }, 1), "crashed"));
  EXPECT_TRUE(says(run_in_child([] { std::_Exit(0); }, 1), "ended the program"));
  EXPECT_TRUE(says(run_in_child([] { throw DataError("no luck"); }, 1), "threw an exception: no luck"));
  const auto spin = [] {
    for (volatile bool again = true; again;) {
    }
  };
  EXPECT_TRUE(says(run_in_child(spin, 1), "a loop that never ends"));
}

TEST(SaveWatch, ReportsEachSaveOnceAfterItHasRested) {
  const test::ScratchFolder folder;
  const std::vector files = {folder.write("a.cpp", "")};
  SaveWatch watch;
  for (int save = 0; save < 2; ++save) {
    EXPECT_TRUE(watch.look(files).empty());
    EXPECT_EQ(watch.look(files), files);
    EXPECT_TRUE(watch.look(files).empty());
    std::filesystem::last_write_time(files[0], std::filesystem::last_write_time(files[0]) + std::chrono::seconds(1));
  }
}

}  // namespace
}  // namespace tessera::app
