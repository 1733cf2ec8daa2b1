#include "cli/suite/test_result.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>

#include "cli/reports/markup.hpp"

namespace tessera::app {
namespace {

struct TestStatusRow {
  const char* words;
  Standing standing;
};

/// In the order of `TestStatus`.
constexpr std::array<TestStatusRow, 8> kTestStatusRows = {{{"failed", Standing::failed},
                                                           {"not drawn", Standing::failed},
                                                           {"stale", Standing::failed},
                                                           {"written", Standing::changed},
                                                           {"rewritten", Standing::changed},
                                                           {"removed", Standing::changed},
                                                           {"within the tolerance", Standing::changed},
                                                           {"passed", Standing::passed}}};

std::string junit_case(const TestResult& result) {
  const std::string name = printable(result.entry.name);
  const std::string& text = result.entry.text;
  std::string body;
  if (is_failure(result)) {
    body = fmt::format(R"(<{0} message="{1}">{2}</{0}>)", result.status == TestStatus::broken ? "error" : "failure",
                       markup_text(text.substr(0, text.find('\n'))), markup_text(text));
  } else if (result.status != TestStatus::passed) {
    body = fmt::format("<system-out>{}</system-out>", markup_text(text));
  }
  const std::size_t slash = name.rfind('/');
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                     markup_text(name.substr(0, slash)), markup_text(name.substr(slash + 1)), result.seconds, body);
}

}  // namespace

TestResult make_result(const std::string& name, TestStatus status, std::string text) {
  const TestStatusRow& row = kTestStatusRows.at(static_cast<std::size_t>(status));
  return {status, {.name = name, .status = row.words, .standing = row.standing, .text = std::move(text)}};
}

bool is_failure(const TestResult& result) { return result.entry.standing == Standing::failed; }

std::string results_summary(const std::vector<TestResult>& results) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < kTestStatusRows.size(); ++i) {
    const auto count = std::ranges::count(results, static_cast<TestStatus>(i), &TestResult::status);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, kTestStatusRows[i].words));
  }
  if (parts.empty()) return "0 tests.";
  return fmt::format("{} test{}: {}.", results.size(), results.size() == 1 ? "" : "s", fmt::join(parts, ", "));
}

std::string results_junit(const std::string& suite, const std::vector<TestResult>& results) {
  std::string cases;
  double seconds = 0;
  for (const TestResult& result : results) {
    cases += junit_case(result);
    seconds += result.seconds;
  }
  const auto errors = std::ranges::count(results, TestStatus::broken, &TestResult::status);
  const std::string totals =
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", markup_text(printable(suite)),
                  results.size(), std::ranges::count_if(results, is_failure) - errors, errors, seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
      "</testsuite>\n</testsuites>\n",
      totals, cases);
}

}  // namespace tessera::app
