#include "cli/reports/figures.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tessera/core/text.hpp>

#include "cli/reports/markup.hpp"

namespace tessera::app {
namespace {

// The chart's layout, in pixels.
constexpr int kChartMargin = 16;
constexpr int kLetterWidth = 7;
constexpr int kPanelWidth = 220;
constexpr int kLongestBar = 120;
constexpr int kRowHeight = 18;
constexpr int kHeaderHeight = 56;

/// Rounded up, so that no interval shows as 0.
std::string half_width_text(const Estimate& estimate, int decimals) {
  if (!estimate.is_bounded()) return "?";
  const double unit = std::pow(10.0, -decimals);
  const double width = std::max(estimate.high - estimate.median, estimate.median - estimate.low);
  return fmt::format("{:.{}f}", std::ceil(width / unit - 1e-6) * unit + 0.0, decimals);
}

/// Characters, not bytes.
int length_of(const std::string& text) {
  return static_cast<int>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

int longest_name(const FigureTable& table) {
  int longest = length_of(table.title);
  for (const FigureRow& row : table.rows) longest = std::max(longest, length_of(printable(row.name)) + 2);
  return longest;
}

std::string svg_text(double x, int y, const std::string& words, const char* attributes = "") {
  return fmt::format("<text x='{:.1f}' y='{}'{}>{}</text>\n", x, y, attributes, markup_text(printable(words)));
}

double right_end(const Estimate& bar) { return std::max(bar.is_bounded() ? bar.high : bar.median, 0.0); }

std::string svg_figure(const FigureCell& figure, int left, int baseline, double scale, const char* color) {
  if (!figure.bar) return figure.text.empty() ? "" : svg_text(left, baseline, figure.text);
  const Estimate& bar = *figure.bar;
  const auto length = [&](double value) { return std::max(value, 0.0) * scale; };
  std::string svg = fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='12' fill='{}'/>\n", left, baseline - 10,
                                length(bar.median), color);
  if (bar.is_bounded() && bar.high > bar.low) {
    svg += fmt::format("<path d='M{:.1f} {}v6m0 -3H{:.1f}m0 -3v6' stroke='black' fill='none'/>\n",
                       left + length(bar.low), baseline - 7, left + length(bar.high));
  }
  return svg + svg_text(left + length(right_end(bar)) + 4, baseline, figure.text);
}

std::string svg_table(const FigureTable& table, int first_panel, int top, const char* color) {
  const auto baseline = [&](std::size_t row) { return top + (static_cast<int>(row) + 2) * kRowHeight; };
  std::string svg = svg_text(kChartMargin, top + kRowHeight, table.title, " font-weight='bold'");
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    svg += svg_text(kChartMargin, baseline(row), table.rows[row].name);
  }
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const int left = first_panel + static_cast<int>(column) * kPanelWidth;
    svg += svg_text(left, top + kRowHeight, table.columns[column], " font-weight='bold'");
    double most = 1e-9;
    for (const FigureRow& row : table.rows)
      most = std::max(most, right_end(row.figures[column].bar.value_or(Estimate{})));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      svg += svg_figure(table.rows[row].figures[column], left, baseline(row), kLongestBar / most, color);
    }
  }
  return svg;
}

}  // namespace

std::string estimate_text(const Estimate& estimate, int decimals) {
  return fmt::format("{:.{}f} ±{}", estimate.median, decimals, half_width_text(estimate, decimals));
}

std::string change_text(const Estimate& ratio) {
  return fmt::format("{:+.1f}% ±{}", 100 * (ratio.median - 1), half_width_text(ratio * 100, 1));
}

std::string noise_notes(double unsteadiness, int samples, const char* more_samples) {
  std::string text;
  if (unsteadiness > kNoticeableNoise) {
    text += fmt::format(
        "The machine is noisy: its speed varied by {:.0f}%. Times hold for its median speed, and another run's may\n"
        "all be higher or lower.\n",
        100 * unsteadiness);
  }
  if (samples < detail::kFewestSamples) {
    text += fmt::format("There were too few samples to tell how sure the times are: an interval needs {}. Raise {}.\n",
                        detail::kFewestSamples, more_samples);
  }
  return text;
}

std::string table_text(const FigureTable& table) {
  const int name_width = longest_name(table);
  std::vector<int> widths;
  std::string text = fmt::format("{:{}}", table.title, name_width);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    int width = length_of(table.columns[column]);
    for (const FigureRow& row : table.rows) width = std::max(width, length_of(row.figures[column].text));
    text += fmt::format("{:>{}}", table.columns[column], widths.emplace_back(width + 3));
  }
  for (const FigureRow& row : table.rows) {
    text += fmt::format("\n  {:{}}", printable(row.name), name_width - 2);
    for (std::size_t column = 0; column < widths.size(); ++column) {
      text += fmt::format("{:>{}}", row.figures[column].text, widths[column]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
  }
  return text + "\n";
}

std::string bar_chart(const std::string& title, const std::string& subtitle, const std::vector<FigureTable>& tables) {
  int first_panel = 0;
  int panels = 0;
  for (const FigureTable& table : tables) {
    first_panel = std::max(first_panel, 2 * kChartMargin + kLetterWidth * longest_name(table));
    panels = std::max(panels, static_cast<int>(table.columns.size()));
  }
  std::string svg = svg_text(kChartMargin, 26, title, " font-size='18' font-weight='bold'") +
                    svg_text(kChartMargin, 44, subtitle, " fill='#555'");
  int height = kHeaderHeight;
  for (const FigureTable& table : tables) {
    svg += svg_table(table, first_panel, height, &table == &tables.front() ? "#6b9bd1" : "#e8a05c");
    height += (static_cast<int>(table.rows.size()) + 2) * kRowHeight;
  }
  const int headings = std::max(kLetterWidth * length_of(subtitle), 2 * kLetterWidth * length_of(title));
  const int width = std::max(first_panel + panels * kPanelWidth, headings + kChartMargin) + kChartMargin;
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12'>\n<rect width='{0}' height='{1}' fill='white'/>\n{2}</svg>\n",
      width, height, svg);
}

std::string csv_text(const std::string& text) {
  // Tabs and line ends, which can start a formula too, are escapes by now. Some programs drop leading spaces.
  const std::string shown = printable(text);
  const std::size_t first = shown.find_first_not_of(' ');
  std::string quoted = first != std::string::npos && first == shown.find_first_of("=+-@") ? "\"'" : "\"";
  for (const char character : shown) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + "\"";
}

std::string csv_number(double number) {
  return std::isfinite(number) ? fmt::format("{:.{}f}", number, number == std::floor(number) ? 0 : 3) : "";
}

}  // namespace tessera::app
