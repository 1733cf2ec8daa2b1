#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "cli/suite/suite.hpp"
#include "cli/suite/test_result.hpp"

namespace tessera::app {

struct SuiteRun {
  bool updates = false;
  int threads = 1;
  std::filesystem::path asset_root;
  std::function<void()> on_model_done;  ///< Called by one thread at a time.
};

/// Loads each of these models once, and runs its tests. The results are in the models' order. It throws only if a file
/// cannot be written.
std::vector<TestResult> run_models(const Suite& suite, const std::vector<SuiteModel>& models, const SuiteRun& run);

/// Fails a golden whose test is gone, or removes it.
TestResult judge_stale_golden(const Suite& suite, const std::string& test, bool updates);

}  // namespace tessera::app
