#pragma once

#include <string>
#include <vector>

#include "cli/reports/diff_report.hpp"

namespace tessera::app {

/// A page that needs no other file. It shows each pair that differs under a slider, beside its difference picture.
std::string diff_html(const std::string& a, const std::string& b, const std::vector<DiffEntry>& entries);

}  // namespace tessera::app
