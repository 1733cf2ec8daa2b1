#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/timing/statistics.hpp"

// How `bench` and `cost` write their figures: as text, in tables and charts, and for a spreadsheet.
namespace tessera::app {

/// "12.30 ±0.25", by the farther end of the interval, or "12.30 ±?" if it has no ends.
std::string estimate_text(const Estimate& estimate, int decimals = 2);

/// A ratio as a change: "+3.1% ±0.4".
std::string change_text(const Estimate& ratio);

/// Sentences on what limits the figures, or nothing if the machine was steady and there were enough samples.
/// `more_samples` is the flag that gives more.
std::string noise_notes(double unsteadiness, int samples, const char* more_samples);

/// A cell of a table, and a bar of a chart.
struct FigureCell {
  std::string text;
  std::optional<Estimate> bar;
};

struct FigureRow {
  std::string name;
  std::vector<FigureCell> figures;
};

struct FigureTable {
  std::string title;
  std::vector<std::string> columns;
  std::vector<FigureRow> rows;
};

std::string table_text(const FigureTable& table);

/// An SVG with a panel for each column, and a whisker on each bar that has an interval.
std::string bar_chart(const std::string& title, const std::string& subtitle, const std::vector<FigureTable>& tables);

/// Quoted, and with an apostrophe before anything that a spreadsheet would take for a formula.
std::string csv_text(const std::string& text);
/// Empty if it is not finite.
std::string csv_number(double number);

}  // namespace tessera::app
