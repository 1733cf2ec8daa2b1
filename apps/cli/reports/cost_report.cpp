#include "cli/reports/cost_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/platform.hpp"

namespace tessera::app {
namespace {

constexpr const char* kModelsTitle = "Whole frame, by shading rate and BRDF";
constexpr const char* kFeaturesTitle = "Added by each feature";

// The chart's layout, in pixels.
constexpr int kMargin = 16;
constexpr int kLabelWidth = 300;
constexpr int kPanelWidth = 230;
constexpr int kLongestBar = 170;
constexpr int kRowHeight = 18;
constexpr int kHeaderHeight = 56;

std::string conditions(const CostReport& report) {
  return fmt::format("{}, {} thread{}, {}, median of {} rounds", cpu_name(), report.threads,
                     report.threads == 1 ? "" : "s", report.size, report.rounds);
}

/// The models with one more column, for the rows that the textbook renderer has too.
CostReport beside_textbook(CostReport report, const TextbookCosts& textbook) {
  if (!textbook.empty()) report.isas.emplace_back("textbook");
  for (CostRow& row : report.models) {
    if (textbook.contains(row.name)) row.nanoseconds.push_back(textbook.at(row.name));
  }
  return report;
}

std::string table_section(const char* title, const std::vector<CostRow>& rows, const std::vector<std::string>& isas) {
  std::string text = fmt::format("\n{:44}", title);
  for (const std::string& isa : isas) text += fmt::format("{:>9}", isa);
  for (const CostRow& row : rows) {
    text += fmt::format("\n  {:42}", row.name);
    for (const double nanoseconds : row.nanoseconds) text += fmt::format("{:9.2f}", nanoseconds);
  }
  return text + "\n";
}

std::string svg_text(double x, int y, const std::string& words, const char* attributes = "") {
  std::string escaped;
  for (const char character : words) {
    escaped += character == '&' ? "&amp;" : character == '<' ? "&lt;" : std::string(1, character);
  }
  return fmt::format("<text x='{:.1f}' y='{}'{}>{}</text>\n", x, y, attributes, escaped);
}

int section_height(const std::vector<CostRow>& rows) { return (static_cast<int>(rows.size()) + 2) * kRowHeight; }

std::string chart_section(const char* title, const std::vector<CostRow>& rows, const std::vector<std::string>& isas,
                          int top, const char* color) {
  const auto baseline = [&](std::size_t row) { return top + (static_cast<int>(row) + 2) * kRowHeight; };
  std::string svg = svg_text(kMargin, top + kRowHeight, title, " font-weight='bold'");
  for (std::size_t row = 0; row < rows.size(); ++row) svg += svg_text(kMargin, baseline(row), rows[row].name);
  for (std::size_t isa = 0; isa < isas.size(); ++isa) {
    const int left = kMargin + kLabelWidth + static_cast<int>(isa) * kPanelWidth;
    svg += svg_text(left, top + kRowHeight, isas[isa], " font-weight='bold'");
    double most = 1e-3;
    for (const CostRow& row : rows) {
      if (isa < row.nanoseconds.size()) most = std::max(most, row.nanoseconds[isa]);
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (isa >= rows[row].nanoseconds.size()) continue;
      const double nanoseconds = rows[row].nanoseconds[isa];
      const double length = std::max(nanoseconds, 0.0) / most * kLongestBar;
      svg += fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='12' fill='{}'/>\n", left, baseline(row) - 10,
                         length, color);
      svg += svg_text(left + length + 4, baseline(row), fmt::format("{:.2f}", nanoseconds));
    }
  }
  return svg;
}

}  // namespace

std::string cost_table(const CostReport& report, const TextbookCosts& textbook) {
  const CostReport both = beside_textbook(report, textbook);
  return fmt::format("Nanoseconds per pixel: {}\n{}{}", conditions(report),
                     table_section(kModelsTitle, both.models, both.isas),
                     table_section(kFeaturesTitle, report.features, report.isas));
}

std::string cost_chart(const CostReport& report, const TextbookCosts& textbook) {
  const CostReport both = beside_textbook(report, textbook);
  const int features_top = kHeaderHeight + section_height(report.models);
  const int width = 2 * kMargin + kLabelWidth + std::max(2, static_cast<int>(both.isas.size())) * kPanelWidth;
  const int height = features_top + section_height(report.features);
  return fmt::format(
             "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
             "font-family='sans-serif' font-size='12'>\n<rect width='{0}' height='{1}' fill='white'/>\n",
             width, height) +
         svg_text(kMargin, 26, "Nanoseconds per pixel", " font-size='18' font-weight='bold'") +
         svg_text(kMargin, 44, conditions(report) + ". Each panel has its own scale.", " fill='#555'") +
         chart_section(kModelsTitle, both.models, both.isas, kHeaderHeight, "#3b6ea5") +
         chart_section(kFeaturesTitle, report.features, report.isas, features_top, "#d9822b") + "</svg>\n";
}

}  // namespace tessera::app
