#include <nlohmann/json.hpp>

#include <tessera/core/image_files.hpp>
#include <tessera/core/isa.hpp>
#include <tessera/renderer/version.hpp>

#include "apps/cli/command_line.hpp"

namespace tessera {
namespace {

using Json = nlohmann::json;

constexpr const char* kTent = "v -1 0 1\nv 1 0 1\nv 0 1.5 0\nv 0 0 -1\nf 1 2 3\nf 2 4 3\n";

ByteImage grey_with_a_spot(std::uint8_t red) {
  ByteImage image(4, 3, {100, 100, 100, 255});
  image.at(2, 1).x = red;
  return image;
}

TEST_F(CommandLine, ReportsTheVersionAndThePixelRevision) {
  EXPECT_EQ(succeed("--version"), fmt::format("tessera {} (pixel revision {})\n", kVersion, kPixelRevision));
  EXPECT_TRUE(holds(succeed("info"), fmt::format("pixel revision    {}\n", kPixelRevision)));
  EXPECT_EQ(Json::parse(draw("bench builtin:cube --frames=1 --json")).at("pixel_revision"), kPixelRevision);
}

TEST_F(CommandLine, EqualRendersAreEqualFiles) {
  for (const char* folder : {"here", "and/there"}) {
    fs::create_directories(path(folder));
    write_file(path(folder) / "tent.obj", kTent);
    write_png(path(folder) / "paint.png", grey_with_a_spot(255));
  }
  for (const std::string extension : {".png", ".exr"}) {
    draw("render here/tent.obj --base-color-map=here/paint.png -o a" + extension);
    int threads = 0;
    for (const Isa isa : supported_isas()) {
      draw(fmt::format("render '{0}/tent.obj' '--base-color-map={0}/paint.png' --isa={1} --threads={2} -o and/b{3}",
                       path("and/there").string(), isa_name(isa), threads += 3, extension));
      EXPECT_TRUE(contents("a" + extension) == contents("and/b" + extension)) << isa_name(isa) << extension;
    }
  }
}

TEST_F(CommandLine, DiffsExplainCommandGivesTheWorstPixelOfARegion) {
  write_file(path("tent.obj"), kTent);
  write_file(path("Bo's tent.toml"), "version = 1\ntonemap = 'aces'\nexposure = 2\n[[model]]\nsource = 'tent.obj'\n");
  const std::string render = "render \"Bo's tent.toml\" --region=15,10,20,15 --sun=-1,0,1 ";
  draw(render + "-o a.png");
  draw(render + "-o b.png --tonemap=neutral");
  const Outcome outcome = run("diff a.png b.png --json");
  EXPECT_EQ(outcome.status, 1);
  const Json found = Json::parse(outcome.out).at("pictures").at(0);
  EXPECT_EQ(found.at("changed_settings"), Json::parse(R"({"tonemap": {"a": "aces", "b": "neutral"}})"));
  for (const char* side : {"a", "b"}) {
    const std::string command = found.at(side).at("explain");
    EXPECT_TRUE(holds(run("diff a.png b.png").out, command));
    const Json story = Json::parse(succeed(command.substr(command.find(' ')) + " --json"));
    EXPECT_EQ(story.at("rgba"), found.at(side).at("worst_value"));
    EXPECT_EQ(story.at("pixel").at(0), found.at("worst_pixel").at(0).get<int>() + 15);
  }
}

TEST_F(CommandLine, DiffIsExactUnlessToldOtherwise) {
  write_png(path("a.png"), grey_with_a_spot(100));
  write_png(path("b.png"), grey_with_a_spot(102));
  EXPECT_EQ(succeed("diff a.png a.png"), "The pixels are the same.\n");
  const Outcome outcome = run("diff a.png b.png -o d.png --tolerance=1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(holds(outcome.out, "1 of 12 pixels") && holds(outcome.out, "explain SCENE --pixel 2,1")) << outcome.out;
  EXPECT_EQ(read_png(path("d.png")).at(2, 1), (Rgba8{255, 255, 0, 255}));
  succeed("diff a.png b.png --tolerance=2");
  succeed("diff a.png b.png --max-pixels=1");
}

TEST_F(CommandLine, DiffPairsTheFilesOfTwoFolders) {
  for (const std::string side : {"a", "b"}) {
    fs::create_directories(path(side + "/deep"));
    write_png(path(side + "/same.png"), grey_with_a_spot(0));
    write_file(path(side + "/notes.txt"), side);
  }
  EXPECT_EQ(succeed("diff a b"), "1 picture: 1 same.\n");
  write_float_image(path("b/<new>.pfm"), FloatImage(1, 1));
  EXPECT_EQ(run("diff a b --max-pixels=99").status, 1);
  EXPECT_EQ(run("diff b a").status, 1);

  write_png(path("a/deep/spot.png"), grey_with_a_spot(1));
  write_png(path("b/deep/spot.png"), grey_with_a_spot(2));
  write_file(path("a/broken.png"), "no");
  write_file(path("b/broken.png"), "no");
  const Outcome outcome = run("diff a b --json -o changes --html report.html");
  EXPECT_EQ(outcome.status, 2);
  const Json report = Json::parse(outcome.out);
  Json statuses;
  for (const Json& picture : report.at("pictures"))
    statuses[picture.at("name").get<std::string>()] = picture.at("status");
  EXPECT_EQ(statuses, Json::parse(R"({"<new>.pfm": "only_in_b", "broken.png": "error", "deep/spot.png": "different",
                                      "same.png": "same"})"));
  EXPECT_FALSE(fs::exists(path("changes/same.png.diff.png")));

  const std::string page = contents("report.html");
  const std::string difference = run("-w0 changes/deep/spot.png.diff.png", "base64").out;
  EXPECT_TRUE(holds(page, "\"data:image/png;base64," + difference + "\"") && holds(page, "type=\"range\""));
  EXPECT_FALSE(holds(page, "<new>") || holds(page, "http"));
}

TEST_F(CommandLine, DiffRefusesWhatItCannotCompareAndKeepsItsInputs) {
  fs::create_directory(path("empty"));
  write_png(path("a.png"), grey_with_a_spot(0));
  write_png(path("b.png"), grey_with_a_spot(1));
  const std::string before = contents("b.png");
  expect_refusal("diff a.png lost.png", "lost.png");
  expect_refusal("diff lost empty", "lost");
  expect_refusal("diff a.png empty", "two files or two folders");
  expect_refusal("diff empty empty", "neither folder");
  expect_refusal("diff a.png b.png --tolerance=-1", "tolerance");
  expect_refusal("diff a.png b.png -o ./b.png", "being compared");
  expect_refusal("diff empty/ . -o empty/changes", "being compared");
  expect_refusal("diff a.png b.png --html b.png", ".html");
  EXPECT_TRUE(contents("b.png") == before);
}

TEST_F(CommandLine, DiffRemovesAnEarlierRunsPictureAndWarnsOfAnIdleTolerance) {
  for (const char* folder : {"a", "b"}) fs::create_directory(path(folder));
  write_png(path("a/x.png"), grey_with_a_spot(1));
  write_png(path("b/x.png"), grey_with_a_spot(2));
  EXPECT_TRUE(holds(run("diff a b -o out --float-tolerance 9").err, "PNG files take --tolerance"));
  EXPECT_TRUE(fs::exists(path("out/x.png.diff.png")));
  write_png(path("b/x.png"), grey_with_a_spot(1));
  succeed("diff a b -o out");
  EXPECT_FALSE(fs::exists(path("out/x.png.diff.png")));
}

TEST_F(CommandLine, DiffComparesScenesAndAPictureWithAScene) {
  const std::string scene =
      "version = 1\n[material.glaze]\nroughness = {}\n[[model]]\nsource = 'builtin:sphere'\nmaterial = 'glaze'\n";
  write_file(path("old.toml"), fmt::format(fmt::runtime(scene), 0.5));
  write_file(path("new.toml"), fmt::format(fmt::runtime(scene), 0.25));
  draw("diff old.toml old.toml");
  const Json found =
      Json::parse(run(std::string("diff old.toml new.toml --json --flip=0.01") + kQuick).out).at("pictures").at(0);
  EXPECT_EQ(found.at("status"), "different");
  EXPECT_EQ(found.at("scene_changes"), Json({"material \"glaze\": its roughness went from 0.5 to 0.25"}));
  EXPECT_EQ(found.at("objects").at(0).at("material"), "material \"glaze\"");
  EXPECT_EQ(found.at("first_difference").at("name"), "roughness");
  EXPECT_GT(found.at("flip").at("max"), found.at("flip").at("mean"));

  draw("render old.toml -o old.png");
  draw("diff old.png old.toml");
  EXPECT_TRUE(holds(run(std::string("diff old.png new.toml") + kQuick).out, "with material \"glaze\""));
  expect_refusal("diff old.toml old.png", "the picture first");
  expect_refusal("diff old.png old.png --size=8x8", "are for scenes");
  write_file(path("flawed.obj"), std::string("mtllib lost.mtl\n") + kTent);
  expect_refusal("diff flawed.obj flawed.obj --strict", "lost.mtl");
}

TEST_F(CommandLine, DiffReportsTheFailuresThatAMatcherLeft) {
  fs::create_directories(path("goldens/deep"));
  for (const char* name : {"goldens/fine.png", "goldens/deep/v1.2.png"}) write_png(path(name), grey_with_a_spot(1));
  EXPECT_EQ(succeed("diff goldens"), "No picture has failed.\n");
  for (const char* name : {"deep/v1.2.actual.png", "deep/v1.2.png.diff.png", "new.actual.png"}) {
    write_png(path("goldens") / name, grey_with_a_spot(2));
  }
  const Outcome outcome = run("diff goldens --html out/report.html");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.out.ends_with("2 pictures: 1 different, 1 only in B.\n")) << outcome.out;
  EXPECT_TRUE(holds(contents("out/report.html"), ">deep/v1.2.png<"));
}

}  // namespace
}  // namespace tessera
