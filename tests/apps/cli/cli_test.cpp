#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>

#include "apps/cli/command_line.hpp"

namespace tessera {
namespace {

/// A triangle whose node moves one unit along X in one second.
constexpr const char* kMovingTriangle = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "animations": [{"name": "slide\u001b", "samplers": [{"input": 1, "output": 2}],
                  "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0,0,0], "max": [1,1,0]},
                {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "SCALAR"},
                {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
               "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

TEST_F(CommandLine, ListsLessonsAndWritesASheet) {
  EXPECT_TRUE(succeed("lesson").starts_with("edges "));
  const std::string told = succeed("lesson normal-matrix -o new/sheets");
  EXPECT_TRUE(holds(told, "36.87") && holds(told, "normal_transform")) << told;
  EXPECT_GT(read_png(path("new/sheets/normal-matrix.png")).width, 3 * 320);
  expect_refusal("lesson fresnell", "'fresnel'");
  expect_refusal("lesson edges -o new/sheets/normal-matrix.png", "folder");
}

TEST_F(CommandLine, ALessonPrintsCommandsThatRedrawIt) {
  const std::string told = succeed("lesson blending -o \"Ann's sheets\"");
  const std::size_t start = told.find("render ", told.find("Red over green"));
  succeed(told.substr(start, told.find('\n', start) - start));
  // Half of the red light and a quarter of the green, as sRGB.
  const Rgba8 overlap = read_png(path("Ann's sheets/blending-2.png")).at(130, 130);
  EXPECT_NEAR(overlap.x, 187.5, 1);
  EXPECT_NEAR(overlap.y, 137, 1);
}

TEST_F(CommandLine, ALessonKeepsASceneThatTheLearnerChanged) {
  fs::create_directory(path("lesson-scenes"));
  write_file(path("lesson-scenes/red-over-green.toml"), "precious");
  const Outcome outcome = run("lesson blending");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.err, "red-over-green.toml differs")) << outcome.err;
  EXPECT_EQ(contents("lesson-scenes/red-over-green.toml"), "precious");
}

TEST_F(CommandLine, ALessonReportsItsScenesWarningsAndStrictRefusesThem) {
  write_file(path("a.obj"), "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  write_file(path("mine.toml"),
             "title = 'T'\ntext = 'T'\nfile = 'a.cpp'\nfunction = 'f'\nscene = 'a.obj'\n[[panel]]\nlabel = 'L'\n");
  expect_refusal("lesson mine.toml --strict", "lost.mtl");
  EXPECT_FALSE(fs::exists(path("mine.png")));
  EXPECT_TRUE(holds(run("lesson mine.toml").err, "warning"));
  EXPECT_TRUE(fs::exists(path("mine.png")));
}

TEST_F(CommandLine, CheckFailsOnAWarningButNotOnANote) {
  EXPECT_TRUE(holds(succeed("check builtin:cube --base-color 0.025"), "note: dark-albedo"));
  const Outcome outcome = run("check builtin:cube --metallic 0.5 --json");
  EXPECT_EQ(outcome.status, 1);
  const nlohmann::json finding = nlohmann::json::parse(outcome.out).at("findings").at(0);
  EXPECT_EQ(finding.at("check"), "partial-metal");
  EXPECT_EQ(finding.at("material"), "neutral");
}

TEST_F(CommandLine, CheckReportsWhatTheLoaderRepairedAndStrictRefusesIt) {
  nlohmann::json model = nlohmann::json::parse(kMovingTriangle);
  write_file(path("sound.gltf"), model.dump());
  draw("render sound.gltf --strict --hash");
  model["nodes"][0]["camera"] = 3;
  write_file(path("flawed.gltf"), model.dump());
  for (const char* command : {"render", "info", "bench", "explain --pixel 1,1"}) {
    expect_refusal(fmt::format("{} flawed.gltf --strict", command), "there is no cameras[3]");
  }
  EXPECT_EQ(files(), (Names{"flawed.gltf", "sound.gltf"}));

  const Outcome outcome = run("check flawed.gltf --json");
  EXPECT_EQ(outcome.status, 1);
  const nlohmann::json finding = nlohmann::json::parse(outcome.out).at("findings").at(0);
  EXPECT_EQ(finding.at("check"), "loading");
  EXPECT_TRUE(holds(finding.at("evidence"), "there is no cameras[3]"));
  EXPECT_TRUE(holds(run("check flawed.gltf").out, "warning: loading\n"));
  EXPECT_EQ(run("check flawed.gltf --strict").status, 2);
}

TEST_F(CommandLine, AnErrorIsOneLineAndLeavesTheOutputAlone) {
  write_file(path("out.png"), "precious");
  write_file(path("broken.gltf"), "{");
  const std::string render = "render -o out.png builtin:sphere ";
  expect_refusal("", "--help");
  expect_refusal("rendr", "'render'");
  expect_refusal("render -o out.png", "SCENE is missing");
  expect_refusal("render -o out.png missing.obj", "missing.obj");
  expect_refusal("render -o out.png broken.gltf", "broken.gltf");
  expect_refusal("explain builtin:sphere extra", "'extra'");
  expect_refusal(render + "--rougness=1", "--roughness");
  expect_refusal(render + "--roughness=2", "from 0 to 1");
  expect_refusal(render + "--roughness", "--roughness needs a value");
  expect_refusal(render + "--hash=off", "--hash takes no value");
  expect_refusal(render + "--region=1270,0,20,20", "outside");
  expect_refusal(render + "--frames=0", "frames");
  expect_refusal(render + "--frames=3", "no animation");
  expect_refusal(render + "--view=shaded,nonsense" + kQuick, "nonsense");
  expect_refusal(render + "--env=missing.hdr", "missing.hdr");
  expect_refusal("explain builtin:sphere", "--pixel");
  expect_refusal("explain builtin:sphere --pixel=1.5,2", "whole numbers");
  expect_refusal("explain builtin:sphere --pixel=1280,0", "1280");
  expect_refusal("bench builtin:sphere --compare=broken.gltf", "broken.gltf");
  expect_refusal("info >/dev/full", "cannot write");
  EXPECT_EQ(contents("out.png"), "precious");
  EXPECT_EQ(files(), (Names{"broken.gltf", "out.png"}));
}

TEST_F(CommandLine, ABadOutputIsRefusedBeforeTheSceneIsRead) {
  fs::create_directory(path("folder.png"));
  expect_refusal("render missing.obj -o out.gif", ".png");
  write_file(path("file"), "");
  expect_refusal("render missing.obj -o file/deep/out.png", "file is not a folder");
  expect_refusal("render missing.obj -o folder.png", "is a folder");
}

TEST_F(CommandLine, RenderNamesThePictureAfterTheScene) {
  draw("render builtin:sphere:segments=8");
  const ByteImage picture = read_png(path("sphere.png"));
  EXPECT_EQ(picture.width, 48);
  EXPECT_EQ(picture.height, 32);
  EXPECT_NE(picture.at(24, 16), picture.at(0, 0));
}

TEST_F(CommandLine, RenderNeverWritesOverAFileThatItRead) {
  draw("render builtin:cube -o crate.png");
  const std::string texture = contents("crate.png");
  write_file(path("crate.obj"), "mtllib crate.mtl\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  write_file(path("crate.mtl"), "newmtl wood\nmap_Kd crate.png\n");
  write_file(path("crate.toml"), "version = 1\n[[model]]\nsource = 'crate.obj'\n");
  write_file(path("crate.gltf"), R"({"asset": {"version": "2.0"}, "images": [{"uri": "crate.png"}],
    "textures": [{"source": 0}], "materials": [{"emissiveTexture": {"index": 0}}],
    "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}, {"componentType": 5126, "count": 3, "type": "VEC2"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
    "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]})");
  for (const std::string words : {"crate.obj", "crate.toml", "crate.gltf", "crate.obj -o ../work/crate.png",
                                  "builtin:cube --normal-map crate.png -o crate.png"}) {
    expect_refusal("render " + words, "made from that file");
  }
  EXPECT_TRUE(contents("crate.png") == texture);
}

TEST_F(CommandLine, FloatFilesHoldLinearLight) {
  for (const std::string name : {"a.exr", "a.PFM"}) {
    draw("render builtin:sphere --background=0.25,2,8 --exposure=3 -o " + name);
    EXPECT_EQ(read_float_image(path(name)).at(0, 0), (Float4{0.25F, 2, 8, 1}));
  }
}

TEST_F(CommandLine, HashAloneWritesNothingAndFollowsOnlyThePixels) {
  const std::string hash = draw("render builtin:sphere --hash");
  EXPECT_EQ(hash.size(), 33U);
  EXPECT_EQ(files(), Names{});
  EXPECT_EQ(draw("render builtin:sphere --hash --isa=scalar --threads=3 -o a.png"), hash);
  EXPECT_NE(draw("render builtin:sphere --hash --roughness=0.9"), hash);
}

TEST_F(CommandLine, SeveralViewsEqualSingleOnes) {
  draw("render builtin:sphere -o a.png --view=shaded,normal-length");
  draw("render builtin:sphere -o b.png --view=normal-length --view=shaded");
  draw("render builtin:sphere -o c.png --view=normal-length");
  EXPECT_EQ(files(), (Names{"a-normal-length.png", "a-shaded.png", "b-normal-length.png", "b-shaded.png", "c.png"}));
  EXPECT_EQ(read_png(path("a-normal-length.png")), read_png(path("c.png")));
  EXPECT_EQ(read_png(path("a-shaded.png")), read_png(path("b-shaded.png")));
  EXPECT_NE(read_png(path("a-shaded.png")), read_png(path("c.png")));
}

TEST_F(CommandLine, AFrameOfASequenceEqualsThePictureAtItsTime) {
  write_file(path("a.gltf"), kMovingTriangle);
  draw("render a.gltf -o f.png --fps=2 --eye=1,0,4 --target=1,0,0");
  draw("render a.gltf -o still.png --time=0.5 --eye=1,0,4 --target=1,0,0");
  EXPECT_EQ(files(), (Names{"a.gltf", "f-0000.png", "f-0001.png", "still.png"}));
  EXPECT_EQ(read_png(path("f-0001.png")), read_png(path("still.png")));
}

TEST_F(CommandLine, AutomaticFramingDoesNotChaseAnAnimation) {
  write_file(path("a.gltf"), kMovingTriangle);
  draw("render a.gltf -o f.png --frames=2");
  EXPECT_NE(read_png(path("f-0000.png")), read_png(path("f-0001.png")));
}

TEST_F(CommandLine, ATurntableEqualsOrbits) {
  draw("render builtin:cube -o t.png --turntable --frames=3 --eye=0,2,6 --target=0,0,0");
  draw("render builtin:cube -o still.png --orbit=240 --eye=0,2,6 --target=0,0,0");
  EXPECT_EQ(read_png(path("t-0002.png")), read_png(path("still.png")));
  EXPECT_NE(read_png(path("t-0000.png")), read_png(path("still.png")));
}

TEST_F(CommandLine, ARaisedTurntableKeepsItsHeight) {
  draw("render builtin:cube -o t.png --turntable --frames=3 --orbit=0,20");
  draw("render builtin:cube -o still.png --orbit=240,20");
  succeed("diff t-0002.png still.png --tolerance=1");
}

TEST_F(CommandLine, ASequenceIsFramedForAllItsFrames) {
  write_file(path("a.gltf"), kMovingTriangle);
  for (const std::string flags : {"a.gltf", "builtin:cube --turntable --margin=0.05"}) {
    draw("render -o f.png --frames=8 --background=transparent " + flags);
    for (const char* name : {"f-0000.png", "f-0001.png", "f-0007.png"}) {
      const ByteImage frame = read_png(path(name));
      int on_border = 0;
      for (int y = 0; y < frame.height; ++y) on_border += frame.at(0, y).w + frame.at(frame.width - 1, y).w;
      for (int x = 0; x < frame.width; ++x) on_border += frame.at(x, 0).w + frame.at(x, frame.height - 1).w;
      EXPECT_EQ(on_border, 0) << flags << " " << name;
      EXPECT_GT(std::ranges::count(frame.pixels, 255, &Rgba8::w), 50) << flags << " " << name;
    }
  }
}

TEST_F(CommandLine, APresetFlagYieldsToASceneFile) {
  write_file(path("a.toml"), "version = 1\nbackground = 'backdrop'\n[[model]]\nsource = 'builtin:cube'\n");
  EXPECT_EQ(draw("render a.toml --hash --preset=product"),
            draw("render builtin:cube --hash --preset=product --background=backdrop"));
}

TEST_F(CommandLine, WarningsGoToStandardError) {
  write_file(path("a.obj"), "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Outcome outcome = run(std::string("render a.obj --hash") + kQuick);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out.size(), 33U);
  EXPECT_TRUE(holds(outcome.err, "warning") && holds(outcome.err, "lost.mtl")) << outcome.err;
}

TEST_F(CommandLine, InfoDescribesTheProgramOrAScene) {
  EXPECT_TRUE(holds(succeed("info"), "builtin:showcase"));
  write_file(path("a.gltf"), kMovingTriangle);
  const std::string text = succeed("info a.gltf");
  EXPECT_TRUE(holds(text, "triangles         1\n")) << text;
  EXPECT_TRUE(holds(text, "0,0,0 to 1,1,0\n")) << text;
  EXPECT_TRUE(holds(text, "\"slide\\x1b\", 1 s\n")) << text;
}

TEST_F(CommandLine, ExplainEndsInTheBytesOfRender) {
  draw("render builtin:sphere");
  const Rgba8 pixel = read_png(path("sphere.png")).at(22, 14);
  const auto story = nlohmann::json::parse(draw("explain builtin:sphere --pixel 22,14 --json"));
  EXPECT_EQ(story.at("rgba"), nlohmann::json({pixel.x, pixel.y, pixel.z, pixel.w}));
  EXPECT_EQ(story.at("candidates").at(0).at("material_index"), 0);
  EXPECT_TRUE(story.at("stages").at(0).at("values").is_object());
  EXPECT_EQ(story.at("camera").at("projection").at(3), nlohmann::json({0, 0, -1, 0}));
  EXPECT_GT(draw("explain builtin:sphere --pixel 22,14 --all").size(),
            draw("explain builtin:sphere --pixel 22,14").size());
  EXPECT_TRUE(draw("explain builtin:sphere --pixel 22,14")
                  .ends_with(fmt::format("RGBA {} {} {} {}\n", pixel.x, pixel.y, pixel.z, pixel.w)));
}

TEST_F(CommandLine, ViewHandsItsWordsToTheProgramBesideIt) {
  fs::copy_file(TESSERA_PROGRAM, path("tessera"));
  const Outcome alone = run("view", "./tessera");
  EXPECT_EQ(alone.status, 2);
  EXPECT_TRUE(holds(alone.err, "tessera-view")) << alone.err;

  write_file(path("tessera-view"), "#!/bin/sh\nprintf '<%s>' \"$@\"\n");
  fs::permissions(path("tessera-view"), fs::perms::owner_all);
  EXPECT_EQ(run("view 'a b.obj' --help", "./tessera").out, "<a b.obj><--help>");
}

}  // namespace
}  // namespace tessera
