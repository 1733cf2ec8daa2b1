#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <tessera/core/files.hpp>

namespace tessera {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

/// A small picture, lit without an environment, which would take longer to prepare than the rest of a test.
inline constexpr const char* kQuick = " --size=48x32 --sun=1,2,3 --ambient=0.1 --shadows=off";

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

inline bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// Runs the real program in an empty folder.
class CommandLine : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = (fs::temp_directory_path() / "tessera-cli-XXXXXX").string();
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    root_ = pattern;
    fs::create_directory(root_ / "work");
  }
  void TearDown() override { fs::remove_all(root_); }

  fs::path path(const std::string& name) const { return root_ / "work" / name; }
  std::string contents(const std::string& name) const { return std::string(as_text(read_file(path(name)))); }

  Names files() const {
    Names names;
    for (const fs::directory_entry& entry : fs::directory_iterator(path(""))) names.insert(entry.path().filename());
    return names;
  }

  Outcome run(const std::string& words, const std::string& program = TESSERA_PROGRAM) const {
    const std::string line = fmt::format("cd '{}' && '{}' >../out 2>../err {}", path("").string(), program, words);
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), contents("../out"), contents("../err")};
  }

  std::string succeed(const std::string& words) const {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << words << "\n" << outcome.err;
    return outcome.out;
  }

  std::string draw(const std::string& words) const { return succeed(words + kQuick); }

  void expect_refusal(const std::string& words, const std::string& cause) const {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_EQ(outcome.out, "") << words;
    EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
    EXPECT_TRUE(holds(outcome.err, cause)) << outcome.err;
  }

 private:
  fs::path root_;
};

}  // namespace tessera
