#include <algorithm>
#include <filesystem>
#include <sstream>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/renderer.hpp>

#include "cli/command.hpp"
#include "cli/output/output_file.hpp"
#include "cli/suite/golden_folder.hpp"
#include "cli/suite/run_suite.hpp"
#include "common/platform.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDefaultSuite = "tessera-test.toml";

/// Which tests this run takes.
struct TestSelection {
  std::vector<std::string> filters;
  int shard = 1;
  int shards = 1;

  bool has(const std::string& test) const {
    return filters.empty() || std::ranges::any_of(filters, [&](const std::string& filter) {
             const std::string name = lower_case(test);
             return name.find(lower_case(filter)) != std::string::npos ||
                    matches_pattern(name, "*" + lower_case(filter) + "*");
           });
  }
};

TestSelection read_selection(const Arguments& arguments) {
  TestSelection selection = {arguments.values("filter")};
  std::istringstream text(arguments.text("shard", "1/1"));
  char slash = 0;
  text >> selection.shard >> slash >> selection.shards;
  if (text.fail() || !text.eof() || slash != '/' || selection.shard < 1 || selection.shard > selection.shards) {
    throw UsageError(
        fmt::format("shard: expected K/N with K from 1 to N, such as 2/4, not '{}'", arguments.text("shard")));
  }
  return selection;
}

/// Shards are dealt whole models, so that no model is loaded on two machines.
std::vector<SuiteModel> select_models(const Suite& suite, const TestSelection& selection, bool has_stale) {
  std::vector<SuiteModel> models;
  int dealt = 0;
  for (SuiteModel model : suite.models) {
    std::erase_if(model.tests, [&](const SuiteTest& test) { return !selection.has(test.name); });
    if (!model.tests.empty() && dealt++ % selection.shards == selection.shard - 1) models.push_back(std::move(model));
  }
  if (dealt == 0 && !has_stale) throw UsageError("no test has such a name; --list shows the names");
  return models;
}

/// What the user types to run this suite again.
std::string suite_command(const fs::path& file) {
  return file == kDefaultSuite ? "tessera test" : "tessera test " + shell_word(printable(file.string()));
}

void write_starter(const fs::path& file, const Arguments& arguments) {
  if (fs::exists(fs::symlink_status(file)))
    throw UsageError(file.string() + " exists already; edit it, or name another suite");
  check_output_file(file, {".toml"});
  make_output_folder(file.parent_path());  // The models are looked for from there.
  write_output_file(file, starter_suite(file, arguments.values("init")));
  const std::size_t count = read_suite(file).models.size();
  if (arguments.has("quiet")) return;
  fmt::print("Wrote {}, with three views of {} model{}.\n", printable(file.string()), count, count == 1 ? "" : "s");
  if (!arguments.has("update")) fmt::print("Next, draw the goldens: {} --update\n", suite_command(file));
}

/// The folder keeps itself out of Git.
void prepare_results_folder(const Suite& suite) {
  if (!fs::exists(suite.results)) write_output_file(suite.results / ".gitignore", "*\n");
  for (const std::string& test : stale_tests(suite, suite.results)) remove_test_picture(suite.results, test);
}

std::vector<TestResult> run_with_progress(const Suite& suite, const std::vector<SuiteModel>& models,
                                          const Arguments& arguments) {
  ProgressBar progress("testing", arguments.has("quiet"));
  int done = 0;
  const int threads = arguments.integer("threads", 0, 1024).value_or(0);
  return run_models(suite, models,
                    {.updates = arguments.has("update"),
                     .threads = threads > 0 ? threads : default_thread_count(),
                     .asset_root = arguments.text("asset-root"),
                     .on_model_done = [&] { progress.show(++done, static_cast<int>(models.size())); }});
}

/// A failure is told in full, and a change to a golden by its gist.
void print_results(const std::vector<TestResult>& results, bool is_quiet) {
  for (const TestResult& result : results) {
    const bool has_passed = result.status == TestStatus::passed || result.status == TestStatus::tolerated;
    if (has_passed || (is_quiet && !is_failure(result))) continue;
    std::istringstream lines(result.entry.text);
    std::string line;
    std::getline(lines, line);
    fmt::print("{} {}{}{}\n", result.entry.status, printable(result.entry.name), line.empty() ? "" : ": ", line);
    while (std::getline(lines, line)) {
      if (is_failure(result) || line.starts_with("Warning")) fmt::print("  {}\n", line);
    }
  }
}

int run_tests(const Arguments& arguments) {
  refuse_dropped_flags(arguments);
  const fs::path file = arguments.operands.empty() ? kDefaultSuite : arguments.operands[0];
  const TestSelection selection = read_selection(arguments);
  if (arguments.has("init")) {
    write_starter(file, arguments);
    if (!arguments.has("update")) return 0;
  }
  if (!fs::exists(file)) {
    throw FileError(
        fmt::format("there is no {}; start one with: {} --init MODELS", file.string(), suite_command(file)));
  }
  const Suite suite = read_suite(file);
  std::vector<std::string> stale = stale_tests(suite, suite.goldens);
  std::erase_if(stale, [&](const std::string& test) { return !selection.has(test); });
  const std::vector<SuiteModel> models = select_models(suite, selection, !stale.empty());
  if (selection.shard > 1) stale.clear();
  if (arguments.has("list")) {
    for (const SuiteModel& model : models) {
      for (const SuiteTest& test : model.tests) fmt::print("{}\n", printable(test.name));
    }
    return 0;
  }

  const fs::path junit = arguments.text("junit", (suite.results / "junit.xml").string());
  const fs::path html = arguments.text("html", (suite.results / "report.html").string());
  check_output_file(junit, {".xml"});
  check_output_file(html, {".html"});
  prepare_results_folder(suite);
  std::vector<TestResult> results = run_with_progress(suite, models, arguments);
  for (const std::string& test : stale) results.push_back(judge_stale_golden(suite, test, arguments.has("update")));

  print_results(results, arguments.has("quiet"));
  const bool has_failed = std::ranges::any_of(results, is_failure);
  const std::string summary = results_summary(results);
  write_output_file(junit, results_junit(file.filename().string(), results));
  ReportPage page = {file.filename().string(), summary, "golden", "actual"};
  for (TestResult& result : results) page.entries.push_back(std::move(result.entry));
  write_output_file(html, report_html(std::move(page)));
  if (has_failed || !arguments.has("quiet")) fmt::print("{}\nReport: {}\n", summary, printable(html.string()));
  if (has_failed && !arguments.has("update")) fmt::print("To accept the pictures: {} --update\n", suite_command(file));
  return has_failed ? 1 : 0;
}

}  // namespace

Command test_command() {
  const std::vector<Option> options = {
      {"init", "SCENE...", "Write the suite, with three views of each of these files, folders or patterns.", 0, true},
      {"update", "", "Write each golden that is missing or fails, and remove those whose tests are gone."},
      {"filter", "TEXT", "Run only the tests whose names hold this text, in which * stands for any. May be repeated.",
       0, true},
      {"shard", "K/N", "Split the models over N machines, and run part K."},
      {"list", "", "Print the tests' names, and run none."},
      {"junit", "FILE", "Write the JUnit XML here, and not to tessera-results/junit.xml."},
      {"html", "FILE", "Write the report here, and not to tessera-results/report.html."},
      {"threads", "N", "How many cores to use; otherwise all."},
      {"asset-root", "DIR", "Fail a model that refers to a file outside this folder."},
      {"quiet", "", "Print only failures."}};
  return {
      {"test", {"[SUITE]"}, "Check a suite of models against their goldens; by default tessera-test.toml.", options},
      run_tests};
}

}  // namespace tessera::app
