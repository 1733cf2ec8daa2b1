#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tessera/renderer/comparison.hpp>

#include "cli/reports/report_page.hpp"

namespace tessera::app {

enum class DiffStatus : std::uint8_t { same, tolerated, different, only_in_a, only_in_b, error };

/// One pair of files.
struct DiffEntry {
  std::string name;  ///< Its path inside both folders. Empty when two files are compared.
  std::filesystem::path a;
  std::filesystem::path b;
  DiffStatus status = DiffStatus::same;
  std::optional<Comparison> comparison;  ///< Without its difference picture, which a folder has too many of to keep.
  std::string error;
  PageEntry page;  ///< Only for a report.
};

/// As JSON spells it.
std::string_view status_name(DiffStatus status);

/// 0 if all match, 2 if one could not be compared, and otherwise 1.
int exit_status(const std::vector<DiffEntry>& entries);

/// False for a pair whose pixels and notes are all the same.
bool is_worth_telling(const DiffEntry& entry);
std::string entry_text(const DiffEntry& entry);
/// Its words for the report, without its pictures.
PageEntry page_entry(const DiffEntry& entry);
/// Such as "5 pictures: 3 same, 2 different."
std::string summary_text(const std::vector<DiffEntry>& entries);

}  // namespace tessera::app
