// The arithmetic of bench and cost, on made-up times. Nothing here reads a clock.

#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

#include "cli/reports/bench_report.hpp"
#include "cli/reports/cost_report.hpp"
#include "cli/reports/figures.hpp"
#include "command_line.hpp"

namespace tessera::app {
namespace {

std::vector<double> one_to(int count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

TEST(Spread, InterpolatesBetweenRanks) {
  const Spread spread = spread_of({40, 10, 30, 20});
  EXPECT_EQ(spread.min, 10);
  EXPECT_EQ(spread.p25, 17.5);
  EXPECT_EQ(spread.median, 25);
  EXPECT_EQ(spread.p75, 32.5);
  EXPECT_EQ(spread_of({7}).max, 7);
}

TEST(Estimate, HasTheRanksOfTheSignTestsTables) {
  for (const auto& [count, rank] : {std::pair{6, 1}, {8, 1}, {9, 2}, {12, 3}, {20, 6}, {25, 8}, {30, 10}}) {
    const Estimate estimate = estimate_of(one_to(count));
    EXPECT_EQ(estimate.median, (count + 1) / 2.0);
    EXPECT_EQ(estimate.low, rank) << count;
    EXPECT_EQ(estimate.high, count + 1 - rank) << count;
  }
  // All five fall on one side with a chance of 1 in 16.
  EXPECT_FALSE(estimate_of(one_to(5)).is_bounded());
}

TEST(Estimate, ManySamplesOfOneDriftAreNoSurerThanThirty) {
  const Estimate estimate = estimate_of(one_to(3000));
  EXPECT_EQ(estimate.low, 950.5);
  EXPECT_EQ(estimate.high, 2050.5);
}

TEST(Estimate, LapsOnASlowedMachineCountAsAtItsUsualPace) {
  EXPECT_EQ(estimate_at_pace({{10, 20}, {15, 30}, {20, 40}}, 20).median, 10);
}

Estimate around(double median, double share = 0.01) { return {median, median * (1 - share), median * (1 + share)}; }

/// Two threads, on a machine that takes `slowness` times as long as usual.
BenchResult run_of(double work_ms, double slowness = 1, double unsteadiness = 0, double waiting = 0) {
  const double frame_ms = work_ms * slowness / 2 / (1 - waiting);
  return {.threads = 2,
          .frame_ms = {.median = frame_ms},
          .frame_estimate = around(frame_ms),
          .work_ms = around(work_ms * slowness),
          .machine = {"1", {20 * slowness, unsteadiness}, waiting}};
}

Names changes_between(const BenchResult& before, const BenchResult& after) {
  Names names;
  for (const BenchChange& change : compare_benches(before, after).changes) names.insert(change.name);
  return names;
}

TEST(BenchComparison, ASteadyMachineShowsSmallChanges) {
  EXPECT_EQ(changes_between(run_of(10), run_of(10.2)), Names{});
  EXPECT_EQ(changes_between(run_of(10), run_of(10.6)), (Names{"frame_ms", "work_ms"}));
  EXPECT_EQ(changes_between(run_of(10.6), run_of(10)), (Names{"frame_ms", "work_ms"}));
}

TEST(BenchComparison, LoadIsNoChangeAndHidesNone) {
  const BenchResult loaded = run_of(10, 1.4, 0.3, 0.6);
  EXPECT_EQ(changes_between(run_of(10), loaded), Names{});
  EXPECT_EQ(changes_between(loaded, run_of(10)), Names{});
  EXPECT_EQ(changes_between(run_of(10), run_of(10, 1, 0, 0.6)), Names{});
  EXPECT_EQ(changes_between(run_of(10), run_of(10.6, 1.4, 0.3, 0.6)), Names{});
  EXPECT_EQ(changes_between(loaded, run_of(12)), Names{"work_ms"});
  const BenchComparison slower = compare_benches(run_of(10), run_of(12, 1.4, 0.3, 0.6));
  ASSERT_EQ(slower.changes.size(), 1U);
  EXPECT_DOUBLE_EQ(slower.changes[0].after, 12);
  EXPECT_TRUE(holds(comparison_text(slower), "cannot tell about frame_ms"));
}

TEST(BenchComparison, AnotherCpuOrCompilerIsNotCorrectedAway) {
  BenchResult other_cpu = run_of(10, 2);
  other_cpu.conditions = {{"cpu", "slow"}};
  EXPECT_TRUE(changes_between(run_of(10), other_cpu).contains("work_ms"));
  BenchResult other_compiler = run_of(10);
  other_compiler.machine = {"2", {5, 0}};
  EXPECT_EQ(changes_between(run_of(10), other_compiler), Names{});
}

TEST(BenchComparison, NamesOtherConditionsCountsInstructionsAndLostStages) {
  BenchResult before = run_of(10);
  before.conditions = {{"isa", "avx2"}};
  before.stages = {{"bloom", {around(2)}}};
  before.counts = {{"fragments", 100}};
  before.instructions = InstructionCounts{"Callgrind", "avx2", {{1000}}};
  BenchResult after = run_of(10);
  after.conditions = {{"isa", "scalar"}};
  after.counts = {{"fragments", 101}};
  after.instructions = InstructionCounts{"Callgrind", "avx2", {{1005}}};
  EXPECT_EQ(comparison_text(compare_benches(before, after)),
            "\nAgainst the earlier run:\n  isa was 'avx2'\n  stages_ms.bloom went from 2 to 0 (-100.0%)\n"
            "  instructions.per_frame went from 1000 to 1005 (+0.5%)\n  fragments went from 100 to 101 (+1.0%)\n"
            "  cannot tell a change of under 3% in work_ms\n  cannot tell a change of under 5% in frame_ms\n");
}

TEST(Csv, TextIsQuotedAndStartsNoFormula) {
  EXPECT_EQ(csv_text("a,\"b\"-1.obj"), "\"a,\"\"b\"\"-1.obj\"");
  EXPECT_EQ(csv_text(""), "\"\"");
  for (const std::string text : {"=1+1", "+1", "--size=1x1", "@SUM(A1)", "  =1"}) {
    EXPECT_EQ(csv_text(text), "\"'" + text + "\"");
  }
  EXPECT_EQ(csv_text("\t=1")[1], '\\');
  const std::string csv = bench_csv({.conditions = {{"scene", "=a.obj"}}});
  EXPECT_TRUE(csv.starts_with("scene,pixel_revision,threads,"));
  EXPECT_TRUE(holds(csv, "\n\"'=a.obj\",0,1,")) << csv;
}

TEST(Ranking, PairsTheRoundsAndSaysWhatItCannotTell) {
  // The machine's speed varies threefold, which is far more than the shaders differ.
  std::vector<std::vector<double>> rounds(3);
  for (int round = 0; round < 12; ++round) {
    const double slowness = 1 + round % 3;
    rounds[0].push_back(11 * slowness);
    rounds[1].push_back(10 * slowness);
    rounds[2].push_back((round % 2 == 0 ? 9.8 : 10.3) * slowness);
  }
  rounds[1][4] = 500;
  ContestResult result = {.rounds = 12, .standings = {{"dear"}, {"=cheap"}, {"<twin>"}}};
  rank_standings(rounds, 1, result);
  EXPECT_EQ(result.standings[2].name, "dear");
  EXPECT_EQ(result.standings[2].rank, 3);
  EXPECT_DOUBLE_EQ(result.standings[2].time_ratio.median, 1.1);
  EXPECT_EQ(result.standings[0].rank, 1);
  EXPECT_EQ(result.standings[1].rank, 1);
  EXPECT_EQ(result.ties.size(), 1U);
  EXPECT_TRUE(holds(cost_table(result), "Cannot tell which is faster: <twin> is "));
  EXPECT_TRUE(holds(cost_csv(result), "\n\"'=cheap\",1,"));
  EXPECT_FALSE(holds(cost_chart(result), "<twin>"));
}

TEST(CostTable, ShowsNoCostWhoseSignIsInDoubt) {
  const CostReport report = {.rounds = 6,
                             .isas = {"avx2"},
                             .features = {{"doubtful", {-28.67}, {{-40, 0.5}}},
                                          {"unknown", {-3}, {{-HUGE_VAL, HUGE_VAL}}},
                                          {"sure", {2}, {{1.9, 2.25}}}},
                             .unsteadiness = 0.4};
  const std::string table = cost_table(FeatureCosts{report});
  for (const char* part : {"under 0.50\n", "cannot tell\n", "2.00 ±0.25\n", "its speed varied by 40%"}) {
    EXPECT_TRUE(holds(table, part)) << table;
  }
  EXPECT_FALSE(holds(table, "-28"));
}

}  // namespace
}  // namespace tessera::app
