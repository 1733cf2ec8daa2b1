#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/reports/report_page.hpp"

namespace tessera::app {

enum class TestStatus : std::uint8_t { failed, broken, stale, written, rewritten, removed, tolerated, passed };

struct TestResult {
  TestStatus status = TestStatus::passed;
  PageEntry entry;  ///< Its name, its text and its pictures.
  double seconds = 0;
};

/// `text` is printable lines, of which the first is the gist.
TestResult make_result(const std::string& name, TestStatus status, std::string text);

bool is_failure(const TestResult& result);

/// Such as "90 tests: 3 failed, 87 passed."
std::string results_summary(const std::vector<TestResult>& results);
std::string results_junit(const std::string& suite, const std::vector<TestResult>& results);

}  // namespace tessera::app
