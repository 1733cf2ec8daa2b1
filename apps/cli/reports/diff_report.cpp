#include "cli/reports/diff_report.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>

namespace tessera::app {
namespace {

struct StatusRow {
  std::string_view name;
  std::string_view words;
  int exit_status;
};

/// In the order of `DiffStatus`.
constexpr std::array<StatusRow, 6> kStatusRows = {{{"same", "same", 0},
                                                   {"tolerated", "within the tolerance", 0},
                                                   {"different", "different", 1},
                                                   {"only_in_a", "only in A", 1},
                                                   {"only_in_b", "only in B", 1},
                                                   {"error", "unreadable", 2}}};

const StatusRow& row_of(DiffStatus status) { return kStatusRows.at(static_cast<std::size_t>(status)); }

}  // namespace

std::string_view status_name(DiffStatus status) { return row_of(status).name; }

int exit_status(const std::vector<DiffEntry>& entries) {
  int worst = 0;
  for (const DiffEntry& entry : entries) worst = std::max(worst, row_of(entry.status).exit_status);
  return worst;
}

bool is_worth_telling(const DiffEntry& entry) {
  if (entry.status != DiffStatus::same) return true;
  const Comparison& found = *entry.comparison;
  const bool both_have_notes = !found.a.version.empty() && !found.b.version.empty();
  return !found.changed_settings.empty() || (both_have_notes && found.a.pixel_revision != found.b.pixel_revision);
}

std::string entry_text(const DiffEntry& entry) {
  if (entry.comparison) return describe_comparison(*entry.comparison);
  if (entry.status == DiffStatus::error) return printable(entry.error) + "\n";
  return fmt::format("It is {}.\n", row_of(entry.status).words);
}

PageEntry page_entry(const DiffEntry& entry) {
  const StatusRow& row = row_of(entry.status);
  const Standing if_matching = entry.status == DiffStatus::same ? Standing::passed : Standing::changed;
  return {.name = entry.name.empty() ? entry.b.filename().string() : entry.name,
          .status = std::string(row.words),
          .standing = row.exit_status == 0 ? if_matching : Standing::failed,
          .text = entry_text(entry)};
}

std::string summary_text(const std::vector<DiffEntry>& entries) {
  if (entries.empty()) return "No picture has failed.";
  std::vector<std::string> parts;
  for (const StatusRow& row : kStatusRows) {
    const auto count =
        std::ranges::count_if(entries, [&](const DiffEntry& one) { return &row_of(one.status) == &row; });
    if (count > 0) parts.push_back(fmt::format("{} {}", count, row.words));
  }
  return fmt::format("{} picture{}: {}.", entries.size(), entries.size() == 1 ? "" : "s", fmt::join(parts, ", "));
}

}  // namespace tessera::app
