#include "cli/reports/cost_report.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/text.hpp>

#include "cli/reports/figures.hpp"
#include "common/platform.hpp"

namespace tessera::app {
namespace {

constexpr const char* kChartKey = ". Whiskers are 95% intervals, and each panel has its own scale.";

std::string run_conditions(int threads, const std::string& size, int rounds) {
  return fmt::format("{}, {} thread{}, {}, median of {} round{}", cpu_name(), threads, threads == 1 ? "" : "s", size,
                     rounds, rounds == 1 ? "" : "s");
}

Estimate estimate_in(const CostRow& row, std::size_t isa) {
  return {row.nanoseconds[isa], row.intervals[isa].low, row.intervals[isa].high};
}

FigureCell exact_figure(double value, int decimals) {
  return {fmt::format("{:.{}f}", value, decimals), Estimate{value, value, value}};
}

FigureCell time_figure(const Estimate& time) { return {estimate_text(time), time}; }

/// A difference whose interval holds 0 has no sign that can be trusted.
FigureCell added_time_figure(const Estimate& time) {
  if (time.low > 0 || time.high < 0) return time_figure(time);
  if (!time.is_bounded()) return {"cannot tell"};
  return {fmt::format("under {:.2f}", std::ceil(100 * time.high) / 100), Estimate{0, 0, time.high}};
}

FigureTable feature_section(const FeatureCosts& costs, bool is_added) {
  const CostReport& engine = costs.engine;
  FigureTable table = {is_added ? "Added by each feature" : "Whole frame, by shading rate and BRDF", engine.isas};
  if (!is_added) table.columns.emplace_back("textbook");
  if (costs.instructions) table.columns.push_back(costs.instructions->isa + " instructions");
  for (const CostRow& row : is_added ? engine.features : engine.models) {
    std::vector<FigureCell> figures;
    for (std::size_t isa = 0; isa < engine.isas.size(); ++isa) {
      figures.push_back(is_added ? added_time_figure(estimate_in(row, isa)) : time_figure(estimate_in(row, isa)));
    }
    if (!is_added) {
      const auto textbook = costs.textbook.find(row.name);
      figures.push_back(textbook == costs.textbook.end()
                            ? FigureCell{}
                            : FigureCell{estimate_text(textbook->second, 1), textbook->second});
    }
    if (costs.instructions) figures.push_back(exact_figure(costs.instructions->rows.at(row.name), 2));
    table.rows.push_back({row.name, figures});
  }
  return table;
}

/// A chart has only the columns that make good bars.
FigureTable standings_table(const ContestResult& result, bool for_chart) {
  FigureTable table = {"Shader"};
  for (const Placing& standing : result.standings) {
    table.columns.clear();
    std::vector<FigureCell>& figures = table.rows.emplace_back(FigureRow{standing.name}).figures;
    const auto add = [&](const std::string& column, const FigureCell& figure) {
      if (for_chart && !figure.bar) return;
      table.columns.push_back(column);
      figures.push_back(figure);
    };
    const PictureError& error = standing.error;
    const bool is_reference = standing.time_ratio.low == 1 && standing.time_ratio.high == 1;
    add("rank", {std::to_string(standing.rank)});
    add("ns per pixel", time_figure(standing.nanoseconds));
    add("time", {is_reference ? "reference" : change_text(standing.time_ratio)});
    if (result.instructions) add(result.instructions->isa + " instructions", exact_figure(*standing.instructions, 2));
    add("RMSE", exact_figure(error.rmse, error.mean_flip ? 3 : 5));
    add("PSNR", {std::isfinite(error.psnr) ? fmt::format("{:.1f} dB", error.psnr) : "same"});
    add("max", {fmt::format("{:.4g}", error.max_difference)});
    if (error.mean_flip) add("mean FLIP", exact_figure(*error.mean_flip, 4));
  }
  return table;
}

std::string contest_conditions(const ContestResult& result) {
  return fmt::format("{}, {}", result.isa, run_conditions(result.threads, result.size, result.rounds));
}

std::string csv_estimate(const Estimate& estimate) {
  return fmt::format("{},{},{}", csv_number(estimate.median), csv_number(estimate.low), csv_number(estimate.high));
}

}  // namespace

std::string cost_table(const FeatureCosts& costs) {
  const CostReport& engine = costs.engine;
  std::string notes = noise_notes(engine.unsteadiness, engine.rounds, "--seconds");
  if (costs.instructions) notes += fmt::format("Instructions are from {}.\n", costs.instructions->source);
  return fmt::format("Nanoseconds per pixel, with 95% intervals: {}\n\n{}\n{}{}{}",
                     run_conditions(engine.threads, engine.size, engine.rounds),
                     table_text(feature_section(costs, false)), table_text(feature_section(costs, true)),
                     notes.empty() ? "" : "\n", notes);
}

std::string cost_chart(const FeatureCosts& costs) {
  const CostReport& engine = costs.engine;
  return bar_chart("Nanoseconds per pixel", run_conditions(engine.threads, engine.size, engine.rounds) + kChartKey,
                   {feature_section(costs, false), feature_section(costs, true)});
}

std::string cost_csv(const FeatureCosts& costs) {
  std::string csv = "kind,name,isa,ns.median,ns.low,ns.high,instructions\n";
  const auto add = [&](const char* kind, const std::string& name, const std::string& isa, const Estimate& time) {
    const bool is_counted = costs.instructions && costs.instructions->isa == isa;
    csv += fmt::format("{},{},{},{},{}\n", kind, csv_text(name), isa, csv_estimate(time),
                       is_counted ? csv_number(costs.instructions->rows.at(name)) : "");
  };
  const CostReport& engine = costs.engine;
  for (std::size_t isa = 0; isa < engine.isas.size(); ++isa) {
    for (const CostRow& row : engine.models) add("model", row.name, engine.isas[isa], estimate_in(row, isa));
    for (const CostRow& row : engine.features) add("feature", row.name, engine.isas[isa], estimate_in(row, isa));
  }
  for (const auto& [name, time] : costs.textbook) add("textbook", name, "", time);
  return csv;
}

std::string cost_table(const ContestResult& result) {
  std::string notes;
  if (result.rounds >= detail::kFewestSamples) {
    for (const auto& [a, b, ratio] : result.ties) {
      notes += fmt::format("Cannot tell which is faster: {} is {} against {}.\n", printable(b), change_text(ratio),
                           printable(a));
    }
  } else if (!result.ties.empty()) {
    notes += "Cannot tell which is faster.\n";
  }
  notes += noise_notes(result.pace.unsteadiness, result.rounds, "--seconds");
  if (result.instructions) notes += fmt::format("Instructions are per pixel, from {}.\n", result.instructions->source);
  return fmt::format("{}: {}\nTimes have 95% intervals. Errors are against {}.\n\n{}{}{}", printable(result.scene),
                     contest_conditions(result), printable(result.error_reference),
                     table_text(standings_table(result, false)), notes.empty() ? "" : "\n", notes);
}

std::string cost_chart(const ContestResult& result) {
  return bar_chart(fmt::format("Time, and error against {}", result.error_reference),
                   fmt::format("{}: {}{}", result.scene, contest_conditions(result), kChartKey),
                   {standings_table(result, true)});
}

std::string cost_csv(const ContestResult& result) {
  std::string csv =
      "name,rank,ns.median,ns.low,ns.high,time_ratio.median,time_ratio.low,time_ratio.high,instructions,rmse,psnr,"
      "max_difference,mean_flip\n";
  for (const Placing& row : result.standings) {
    const PictureError& error = row.error;
    csv += fmt::format("{},{},{},{},{},{:.6g},{},{:.6g},{}\n", csv_text(row.name), row.rank,
                       csv_estimate(row.nanoseconds), csv_estimate(row.time_ratio),
                       row.instructions ? csv_number(*row.instructions) : "", error.rmse, csv_number(error.psnr),
                       error.max_difference, error.mean_flip ? fmt::format("{:.6f}", *error.mean_flip) : "");
  }
  return csv;
}

}  // namespace tessera::app
