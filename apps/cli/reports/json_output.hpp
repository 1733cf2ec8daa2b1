#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <tessera/renderer/explanation.hpp>
#include <tessera/scene/check/finding.hpp>

#include "cli/reports/bench_report.hpp"
#include "cli/reports/cost_report.hpp"
#include "cli/reports/diff_report.hpp"

/// Every JSON format of the command line. Scripts rely on these names, so they stay for good.
namespace tessera::app {

std::string explanation_json(const Explanation& story);
std::string findings_json(const std::vector<Finding>& findings);
std::string diff_json(const std::vector<DiffEntry>& entries);
std::string cost_json(const FeatureCosts& costs);
std::string cost_json(const ContestResult& result);
std::string bench_json(const BenchResult& result, const std::optional<BenchComparison>& comparison);

/// Reads back what a comparison needs. Throws FileError or DataError.
BenchResult read_bench_json(const std::filesystem::path& path);

}  // namespace tessera::app
