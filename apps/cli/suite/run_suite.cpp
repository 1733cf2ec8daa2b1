#include "cli/suite/run_suite.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <iterator>
#include <mutex>
#include <numeric>
#include <optional>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/golden.hpp>
#include <tessera/scene/load.hpp>

#include "cli/output/output_file.hpp"
#include "cli/suite/golden_folder.hpp"
#include "common/open_scene.hpp"
#include "common/terminal.hpp"

namespace tessera::app {
namespace {

namespace fs = std::filesystem;

/// Empty if it cannot be read, which the test's text then says.
ByteImage golden_for_page(const fs::path& path) {
  try {
    return read_for_page(path);
  } catch (const Error&) {
    return {};
  }
}

std::string warning_lines(const std::vector<std::string>& warnings, const SuiteModel& model) {
  std::string lines;
  for (const std::string& warning : warnings) {
    const auto is_part = [&](const std::string& part) { return warning.find(part) != std::string::npos; };
    if (std::ranges::none_of(model.allowed_warnings, is_part)) lines += "Warning: " + printable(warning) + "\n";
  }
  return lines;
}

/// The cause comes first, if it is known, and the command explains the model where it lies.
std::string comparison_lines(Comparison& comparison, const SuiteModel& model) {
  comparison.a.explain_command.clear();
  std::string& command = comparison.b.explain_command;
  if (!command.empty())
    command.replace(0, command.rfind(" --pixel "), "tessera explain " + shell_word(printable(model.source)));
  std::string text = describe_comparison(comparison, "golden", "actual");
  if (comparison.scene_changes.empty()) return text;
  return comparison.scene_changes.front() + "\n" + text;
}

/// What one test saw, before anything is written.
struct Observation {
  GoldenCheck check;
  std::string text;
};

Observation observe(Renderer& renderer, const Settings& settings, const fs::path& golden, const SuiteModel& model) {
  std::error_code unreadable;
  if (!fs::exists(golden, unreadable)) return {{render_golden(renderer, settings)}, "There is no golden yet.\n"};
  try {
    Observation seen = {check_golden(renderer, settings, golden, model.tolerance)};
    seen.text = comparison_lines(seen.check.comparison, model);
    return seen;
  } catch (const Error& error) {
    // If the fault is not the golden's, this throws it again.
    return {{render_golden(renderer, settings)}, printable(error.what()) + "\n"};
  }
}

/// Runs the tests of one model.
class ModelRun {
 public:
  ModelRun(const Suite& suite, const SuiteModel& model, const SuiteRun& run, int threads)
      : suite_(suite), model_(model), updates_(run.updates) {
    try {
      renderer_.emplace(load_scene(model.source, {.asset_root = run.asset_root, .threads = threads, .compact = true}));
      faults_ = warning_lines(renderer_->scene().warnings, model);
    } catch (const Error& error) {
      faults_ = printable(error.what()) + "\n";
    }
  }

  TestResult run(const SuiteTest& test, int threads) {
    remove_test_picture(suite_.results, test.name);
    if (!renderer_) return broken(test, faults_);
    Observation seen;
    std::optional<Picture> replacement;
    try {
      Settings settings = settings_with_flags(renderer_->scene(), test.settings);
      settings.threads = threads;
      seen = observe(*renderer_, settings, suite_.golden_of(test.name), model_);
      // A new golden is framed afresh, so it is always the picture that `render` gives.
      if (updates_ && faults_.empty() && !seen.check.comparison.matches)
        replacement = render_golden(*renderer_, settings);
    } catch (const Error& error) {
      return broken(test, printable(error.what()) + "\n");
    }
    return replacement ? accept(test, seen, *replacement) : judge(test, seen);
  }

 private:
  TestResult broken(const SuiteTest& test, const std::string& cause) const {
    TestResult result = make_result(test.name, TestStatus::broken, cause);
    result.entry.show(golden_for_page(suite_.golden_of(test.name)), {});
    return result;
  }

  TestResult result_of(const SuiteTest& test, TestStatus status, const std::string& text,
                       const Observation& seen) const {
    TestResult result = make_result(test.name, status, text);
    result.entry.show(status == TestStatus::passed ? ByteImage() : golden_for_page(suite_.golden_of(test.name)),
                      seen.check.actual.bytes);
    result.entry.show(seen.check.comparison);
    return result;
  }

  TestResult judge(const SuiteTest& test, Observation& seen) const {
    const Comparison& found = seen.check.comparison;
    if (found.matches && faults_.empty()) {
      return result_of(test, found.differing_pixels == 0 ? TestStatus::passed : TestStatus::tolerated, seen.text, seen);
    }
    save(seen.check.actual, test, suite_.results / (test.name + ".png"));
    const char* advice = faults_.empty() ? "" : "Mend the model, or list a part of the warning in allow-warnings.\n";
    return result_of(test, TestStatus::failed, faults_ + advice + seen.text, seen);
  }

  TestResult accept(const SuiteTest& test, const Observation& seen, Picture& picture) const {
    const fs::path golden = suite_.golden_of(test.name);
    const bool is_new = !fs::exists(golden);
    const std::string text = (is_new ? "" : seen.text) + warning_lines(picture.warnings, model_);
    TestResult result = result_of(test, is_new ? TestStatus::written : TestStatus::rewritten, text, seen);
    save(picture, test, golden);
    return result;
  }

  void save(Picture& picture, const SuiteTest& test, const fs::path& file) const {
    sign_for_suite(picture, suite_, test.name);
    write_output_picture(picture, file);
  }

  const Suite& suite_;
  const SuiteModel& model_;
  bool updates_;
  std::optional<Renderer> renderer_;
  std::string faults_;  ///< Why the model could not be loaded, or its warnings.
};

}  // namespace

std::vector<TestResult> run_models(const Suite& suite, const std::vector<SuiteModel>& models, const SuiteRun& run) {
  std::vector<std::vector<TestResult>> by_model(models.size());
  std::atomic<std::size_t> next = 0;
  std::atomic<int> unfinished = static_cast<int>(models.size());
  // Loading is partly serial, so each core takes a model of its own. The last few models share the idle cores.
  const auto threads_for_one = [&] { return (run.threads + unfinished - 1) / unfinished; };
  std::mutex reporting;
  const auto take_models = [&] {
    for (std::size_t i = next++; i < models.size(); i = next++) {
      auto start = std::chrono::steady_clock::now();
      ModelRun model(suite, models[i], run, threads_for_one());
      for (const SuiteTest& test : models[i].tests) {
        TestResult& result = by_model[i].emplace_back(model.run(test, threads_for_one()));
        const auto now = std::chrono::steady_clock::now();
        result.seconds = std::chrono::duration<double>(now - std::exchange(start, now)).count();
      }
      const std::lock_guard lock(reporting);
      --unfinished;
      run.on_model_done();
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(run.threads, models.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, take_models);
  for (std::future<void>& worker : workers) worker.get();

  std::vector<TestResult> results;
  for (std::vector<TestResult>& some : by_model) std::ranges::move(some, std::back_inserter(results));
  return results;
}

TestResult judge_stale_golden(const Suite& suite, const std::string& test, bool updates) {
  TestResult result = make_result(test, updates ? TestStatus::removed : TestStatus::stale,
                                  "The suite no longer has this golden's model or view.\n");
  result.entry.show(golden_for_page(suite.golden_of(test)), {});
  if (updates) remove_test_picture(suite.goldens, test);
  return result;
}

}  // namespace tessera::app
