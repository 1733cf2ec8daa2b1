#include <string>

#include <nlohmann/json.hpp>

#include <tessera/core/image_files.hpp>

#include "apps/cli/command_line.hpp"

namespace tessera {
namespace {

class GradeCommand : public CommandLine {
 protected:
  /// The starter, with `body` for its return statement.
  void attempt(const std::string& exercise, const std::string& folder, const std::string& body) const {
    succeed(fmt::format("exercise {} -o \"{}\"", exercise, folder));
    const std::string name = folder + "/" + exercise + ".cpp";
    std::string source = contents(name);
    const std::size_t start = source.rfind("return ");
    write_file(path(name), source.replace(start, source.find(';', start) + 1 - start, body));
  }
};

TEST_F(GradeCommand, NamesAMistakeAndKeepsTheLearnersWork) {
  attempt("lambert", ".", "return max(dot(N, L), 0.0f);");
  const Outcome outcome = run("grade lambert.cpp");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  for (const char* part :
       {"A pi is lost", "at pixel", "yours", "expected", "lesson cosine", "break -qualified lambert"}) {
    EXPECT_TRUE(holds(outcome.out, part)) << outcome.out;
  }
  EXPECT_GT(read_png(path("lambert.grade.png")).width, 2 * 160);
  expect_refusal("exercise lambert --solution", "holds your work");
  expect_refusal("exercise lambart", "the nearest is 'lambert'");
  expect_refusal("grade missing.cpp", "no file or folder");
}

TEST_F(GradeCommand, GradesAFolderIntoJsonAndJunit) {
  succeed("exercise srgb --solution -o class/a");
  attempt("srgb", "class/b & c", "return *static_cast<volatile float*>(nullptr);");
  write_file(path("class/srgb.cpp"), "float encode_srgb(float x) { return y; }\n");
  write_file(path("class/stray.cpp"), "");
  write_file(path("class/._srgb.cpp"), "");

  const Outcome outcome = run("grade class --json --junit results.xml -o pictures");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  const nlohmann::json files = nlohmann::json::parse(outcome.out);
  ASSERT_EQ(files.size(), 4U);
  EXPECT_EQ(files[0]["passed"], true);
  EXPECT_EQ(files[0]["exercise"], "srgb");
  EXPECT_TRUE(files[0]["first_difference"].is_null());
  EXPECT_TRUE(fs::exists(path("pictures/a/srgb.grade.png")));
  EXPECT_TRUE(holds(files[1]["diagnosis"], "crashed"));
  EXPECT_EQ(files[1]["first_difference"]["pixel"], nlohmann::json::array({0, 0}));
  EXPECT_TRUE(files[1]["first_difference"]["inputs"]["linear"].is_number());
  EXPECT_TRUE(holds(files[2]["diagnosis"], "does not compile") && holds(files[2]["diagnosis"], "srgb.cpp:1:"));
  EXPECT_TRUE(holds(files[3]["diagnosis"], "not an exercise"));
  EXPECT_TRUE(holds(contents("results.xml"), R"(tests="4" failures="3")"));
  EXPECT_TRUE(holds(contents("results.xml"), "class/b &#38; c/srgb.cpp"));
}

TEST_F(GradeCommand, TheTextbookCommandDrawsAndNamesWhatItLacks) {
  const Outcome outcome = run(std::string("textbook builtin:cube --bloom=0.5 -o cube.png") + kQuick);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.err, "lacks --bloom 0.5")) << outcome.err;
  EXPECT_EQ(read_png(path("cube.png")).width, 48);
}

}  // namespace
}  // namespace tessera
