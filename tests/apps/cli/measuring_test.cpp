// bench and cost as a user runs them. No test here depends on how long anything takes.

#include <sstream>

#include <nlohmann/json.hpp>

#include "command_line.hpp"

namespace tessera {
namespace {

using Json = nlohmann::json;
using Measuring = CommandLine;

/// A cube's face fills the picture.
const std::string kFace = " builtin:cube --eye=0,0,1.5 --target=0,0,0 --isa=scalar";

TEST_F(Measuring, BenchCountsAWallAndComparesWithAnEarlierRun) {
  const std::string bench = "bench --frames=6" + kFace;
  const std::string text = draw(bench + " --json");
  const Json result = Json::parse(text);
  EXPECT_EQ(result.at("shaded_pixels"), 48 * 32);
  EXPECT_EQ(result.at("overdraw"), 1);
  EXPECT_EQ(result.at("lane_use"), 1);
  EXPECT_EQ(result.at("isa"), "scalar");
  for (const Json& time : {result.at("frame_ms"), result.at("work_ms")}) {
    EXPECT_GT(time.at("low"), 0);
    EXPECT_LE(time.at("low"), time.at("median"));
    EXPECT_GE(time.at("high"), time.at("median"));
  }
  double all_stages = 0;
  for (const Json& stage : result.at("stages_ms")) all_stages += stage.get<double>();
  EXPECT_NEAR(all_stages / result.at("frame_ms").at("median").get<double>(), 1, 1e-9);

  write_file(path("earlier.json"), text);
  const std::string table = succeed(bench + kQuick + " --size=24x32 --compare=earlier.json");
  EXPECT_TRUE(holds(table, "size was '48x32'") && holds(table, "shaded_pixels went from 1536 to 768")) << table;
  EXPECT_TRUE(holds(draw(bench + " --csv --orbit-step=1"), "frame_ms.median"));
}

TEST_F(Measuring, BenchComparesWithAFileOfTheFirstRelease) {
  // Its frames took an hour, so any machine is faster now.
  Json stored = Json::parse(R"({"scene": "builtin:cube", "size": "48x32", "settings": "", "version": "0.1.0",
    "cpu": "x", "isa": "scalar", "pixel_revision": 1, "threads": 2, "frames": 30,
    "frame_ms": {"min": 3.5e6, "p25": 3.55e6, "median": 3.6e6, "p75": 3.65e6, "max": 4e6},
    "stages_ms": {"lighting": 3.6e6}, "stages_noise_ms": {"lighting": 5e4}, "ns_per_shaded_pixel": 2.3e9,
    "load_ms": 1, "first_frame_ms": 5e6, "triangles_in": 13, "triangles_culled": 10, "triangles_drawn": 2,
    "fragments": 1536, "shaded_pixels": 1536, "overdraw": 1, "lane_use": 1})");
  write_file(path("old.json"), "\xEF\xBB\xBF" + stored.dump());
  const Json now = Json::parse(draw("bench --frames=6 --json --compare=old.json" + kFace));
  EXPECT_EQ(now.at("comparison").at("changes").at("frame_ms").at("before"), 3.6e6);
  EXPECT_EQ(now.at("comparison").at("changes").at("triangles_in").at("after"), 12);
  for (const auto& field : stored.items()) {
    EXPECT_STREQ(now.at(field.key()).type_name(), field.value().type_name()) << field.key();
  }

  stored["frame_ms"]["median"] = 0;
  write_file(path("old.json"), stored.dump());
  expect_refusal("bench --compare=old.json" + kFace, "old.json is damaged");
}

TEST_F(Measuring, BenchSaysWhenShadowMapsAreCachedAndCanDrawThem) {
  const std::string bench = "bench builtin:cube --frames=1 --size=32x32 --sun=1,2,3 --shadow-size=64";
  EXPECT_TRUE(holds(succeed(bench), "Shadow maps are cached"));
  const Json redrawn = Json::parse(succeed(bench + " --redraw-shadows --json"));
  EXPECT_GT(redrawn.at("shadow_maps"), 0);
  EXPECT_EQ(redrawn.at("shadow_maps_cached"), 0);
  EXPECT_TRUE(redrawn.at("frame_ms").at("high").is_null());
  EXPECT_FALSE(holds(succeed(bench + " --shadows=off"), "Shadow maps"));
}

TEST_F(Measuring, BenchAndExplainWarnAsRenderDoes) {
  const std::string looking_away = std::string(" builtin:cube --eye=0,0,5 --target=0,0,9") + kQuick;
  const std::string warning = run("render --hash" + looking_away).err;
  ASSERT_TRUE(holds(warning, "the picture is empty"));
  for (const std::string command : {"bench --frames=2", "explain --pixel=1,1"}) {
    EXPECT_EQ(run(command + looking_away).err, warning);
    expect_refusal(fmt::format("{} --strict{}", command, looking_away), "the picture is empty");
  }
}

TEST_F(Measuring, InstructionsRepeatAndFollowTheWork) {
#if !TESSERA_SUITS_VALGRIND || !__has_include(<valgrind/callgrind.h>)
  GTEST_SKIP() << "this build cannot run under Valgrind";
#endif
  const auto count = [&](const std::string& flags) {
    return Json::parse(draw("bench --frames=1 --json --instructions" + kFace + flags)).at("instructions");
  };
  const Json ggx = count("");
  const double per_frame = ggx.at("per_frame");
  EXPECT_EQ(ggx.at("isa"), "scalar");
  EXPECT_DOUBLE_EQ(ggx.at("per_shaded_pixel"), per_frame / (48 * 32));
  EXPECT_NEAR(count(" --threads=2").at("per_frame"), per_frame, ggx.at("source") == "Callgrind" ? 0 : per_frame / 100);
  EXPECT_LT(count(" --brdf=unlit").at("per_frame"), per_frame);
}

TEST_F(Measuring, CostMeasuresEveryRowAndDrawsAChartOnlyBesideItsTable) {
  const std::string cost = "cost --size=32x16 --seconds=0.001 --isa=scalar";
  const Json result = Json::parse(succeed(cost + " --json"));
  EXPECT_EQ(files(), Names{});
  EXPECT_EQ(result.at("threads"), 1);
  EXPECT_EQ(result.at("models_ns").size(), 3U * 9);
  EXPECT_GT(result.at("models_ns").at("gouraud shading, ggx").at("scalar"), 0);
  EXPECT_TRUE(result.at("features_ns").at("normal map").at("scalar").is_number());
  EXPECT_TRUE(result.at("features_interval_ns").at("normal map").at("scalar").contains("high"));
  EXPECT_GT(result["textbook_ns"]["phong shading, ggx"], 0);
  EXPECT_TRUE(holds(succeed(cost), "too few samples"));
  EXPECT_TRUE(holds(contents("cost.svg"), ">normal map</text>"));
}

TEST_F(Measuring, CostsHelpGivesItsOwnDefaults) {
  std::istringstream words(succeed("cost --help"));
  std::string help;
  for (std::string word; words >> word;) help += word + " ";
  EXPECT_TRUE(holds(help, "[512x256, or 1280x720 with a SCENE]")) << help;
  EXPECT_TRUE(holds(help, "one per core. [1]")) << help;
}

Json row_named(const Json& result, const std::string& name) {
  for (const Json& row : result.at("shaders")) {
    if (row.at("name") == name) return row;
  }
  return {};
}

TEST_F(Measuring, CostSetsEachErrorAgainstTheChosenReference) {
  // Under even light of 0.5, white Lambert gives 0.5, which is level 188, and the unlit surface gives 255.
  const std::string scene = kFace + " --size=16x16 --base-color=1 --ambient=0.5 --tonemap=none --dither=off";
  const std::string cost = "cost --json --seconds=0.001 --brdfs=unlit,lambert" + scene;
  const Json result = Json::parse(succeed(cost + " --reference=lambert"));
  EXPECT_EQ(result.at("shaders").size(), 2U);
  EXPECT_EQ(row_named(result, "lambert").at("rmse"), 0);
  EXPECT_EQ(row_named(result, "unlit").at("rmse"), 255 - 188);
  EXPECT_GT(row_named(result, "unlit").at("mean_flip"), 0.1);
  EXPECT_EQ(result.at("cannot_tell").size(), 1U);

  succeed("render -o white.pfm --brdf=unlit" + scene);
  const Json linear = Json::parse(succeed(cost + " --reference=white.pfm -o chart.svg"));
  EXPECT_NEAR(row_named(linear, "lambert").at("rmse"), 0.5, 1e-3);
  EXPECT_TRUE(holds(contents("chart.svg"), "error against white.pfm"));
  expect_refusal(cost + " --reference=white.pfm --size=8x8", "is 16x16, but the picture is 8x8");
  expect_refusal(cost + " --reference=lambret", "not 'lambret'");
  expect_refusal(cost + " --reference=lost.png", "lost.png");
}

}  // namespace
}  // namespace tessera
