#include <cstring>

#include <nlohmann/json.hpp>

#include <tessera/core/image_files.hpp>

#include "apps/cli/command_line.hpp"

namespace tessera {
namespace {

/// In the plane z = 2, facing the origin, from 0 to 1 in x and from 0 to 0.5 in y.
constexpr const char* kWall = "o Wall\nv 0 0 2\nv 0 0.5 2\nv 1 0.5 2\nv 1 0 2\nf 1 2 3 4\n";

TEST_F(CommandLine, RenderTakesSeveralScenesAndMakesFolders) {
  for (const char* folder : {"a", "b"}) {
    fs::create_directory(path(folder));
    write_file(path(folder) / "scene.obj", kWall);
  }
  draw("render builtin:cube a/scene.obj b/scene.obj -o new/deep/");
  draw("render builtin:cube builtin:torus -o new/shot.png");
  for (const char* name : {"deep/cube.png", "deep/a-scene.obj.png", "deep/b-scene.obj.png", "shot-torus.png"}) {
    EXPECT_TRUE(fs::exists(path("new") / name)) << name;
  }
  EXPECT_EQ(read_png(path("new/shot-cube.png")), read_png(path("new/deep/cube.png")));
  EXPECT_TRUE(draw("render builtin:cube builtin:torus --hash")
                  .starts_with(draw("render builtin:cube --hash").substr(0, 32) + "  cube\n"));
  expect_refusal("render builtin:cube builtin:cube", "twice");
  expect_refusal(std::string("render lost.obj builtin:cube -o rest/") + kQuick, "lost.obj");
  EXPECT_TRUE(fs::exists(path("rest/cube.png")));
}

TEST_F(CommandLine, RenderRefusesAFlagThatItWouldDrop) {
  expect_refusal("render builtin:cube -o a.png -o b.png", "--output is given twice");
  expect_refusal("render builtin:cube --time 1 --time=2", "--time is given twice");
  expect_refusal("render builtin:cube --poses p.json --fov 30", "--poses and --fov");
  expect_refusal("render builtin:cube --all-cameras --camera 0", "--all-cameras and --camera");
  expect_refusal("render builtin:cube --depth-scale 10", "--depth-scale is for");
  EXPECT_EQ(files(), Names{});
  draw("render builtin:cube --hash --fov=30 --fov=30 --sun=0,1,0");
}

TEST_F(CommandLine, ALogGetsNoProgressAndQuietNoRemarks) {
  EXPECT_EQ(run(std::string("render builtin:cube --turntable --frames=2") + kQuick).err, "tessera: wrote cube-*.png\n");
  EXPECT_EQ(run(std::string("render builtin:cube --quiet") + kQuick).err, "");
}

TEST_F(CommandLine, RenderPrintsItsCameraAndReusesAPictures) {
  const std::string scene = "version = 1\norbit = [20, 30]\n[[model]]\nsource = 'builtin:torus'\n";
  write_file(path("ring.toml"), scene);
  write_file(path("large.toml"), scene + "scale = 2\n");
  const std::string flags = draw("render ring.toml --print-camera -o first.png");
  draw("render ring.toml -o by-flags.png " + flags.substr(0, flags.size() - 1));
  draw("render ring.toml -o by-picture.png --camera-from first.png");
  for (const char* name : {"by-flags.png", "by-picture.png"})
    EXPECT_EQ(read_png(path(name)), read_png(path("first.png")));
  draw("render large.toml -o framed.png");
  draw("render large.toml -o pinned.png --camera-from first.png");
  succeed("diff first.png framed.png");
  EXPECT_EQ(run("diff first.png pinned.png").status, 1);
  write_png(path("foreign.png"), ByteImage(1, 1));
  expect_refusal("render ring.toml --camera-from foreign.png", "records no camera");
}

TEST_F(CommandLine, RenderDrawsAllOfAFilesCameras) {
  write_file(path("lenses.gltf"), R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}],
    "cameras": [{"name": "../Wide shot", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}},
                {"name": "Close", "type": "perspective", "perspective": {"yfov": 0.4, "znear": 0.1}}],
    "nodes": [{"camera": 0, "translation": [0, 0, 5]}, {"camera": 1, "translation": [0, 0, 5]}, {"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
      "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  draw("render lenses.gltf --all-cameras");
  draw("render lenses.gltf --camera Close -o one.png");
  EXPECT_EQ(files(), (Names{"lenses.gltf", "lenses-Wide-shot.png", "lenses-Close.png", "one.png"}));
  EXPECT_EQ(read_png(path("lenses-Close.png")), read_png(path("one.png")));
  EXPECT_NE(read_png(path("lenses-Wide-shot.png")), read_png(path("one.png")));
  expect_refusal("render builtin:cube --all-cameras", "has no camera");
}

TEST_F(CommandLine, PosesDepthAndObjectsFollowThePinholeFormula) {
  write_file(path("wall.obj"), kWall);
  // Each stands at z = -2 and looks along +z, with +y down in the picture.
  write_file(path("opencv.json"),
             R"({"version": 1, "size": [40, 30], "K": [[80, 0, 9.5], [0, 40, 4.5], [0, 0, 1]], "poses": [
    {"name": "a", "camera_from_world": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 2]]},
    {"name": "b", "world_from_camera": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -2, 0, 0, 0, 1]}]})");
  write_file(path("nerf.json"), R"({"w": 40, "h": 30, "fl_x": 80, "fl_y": 40, "cx": 10, "cy": 5, "frames": [
    {"file_path": "./train/c.png", "transform_matrix": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, -2], [0, 0, 0, 1]]}]})");
  for (const std::string poses : {"opencv.json", "nerf.json"}) {
    succeed("render wall.obj --env=none --depth out/d.png --objects out/o.png --poses " + poses);
  }
  succeed("render wall.obj --env=none --depth out/d.pfm --poses nerf.json");
  const std::string pfm = contents("out/d-c.pfm");
  const std::string header = "Pf\n40 30\n-1.0\n";
  ASSERT_EQ(pfm.size(), header.size() + std::size_t{4} * 40 * 30);
  EXPECT_TRUE(pfm.starts_with(header));
  for (const std::string name : {"a", "b", "c"}) {
    const TextureImage depth = read_texture(path("out/d-" + name + ".png"));
    const TextureImage objects = read_texture(path("out/o-" + name + ".png"));
    ASSERT_EQ(depth.samples16.size(), 40U * 30);
    for (int i = 0; i < 40 * 30; ++i) {
      // u = 80 x / 4 + 9.5, and v = 40 y / 4 + 4.5.
      const bool is_wall = i % 40 >= 10 && i % 40 < 30 && i / 40 >= 5 && i / 40 < 10;
      float exact_depth = 0;
      std::memcpy(&exact_depth, &pfm[header.size() + 4 * ((29 - i / 40) * 40 + i % 40)], 4);
      ASSERT_NEAR(exact_depth, is_wall ? 4 : 0, 1e-5) << i;
      ASSERT_EQ(depth.samples16[i], is_wall ? 4000 : 0) << name << i;
      ASSERT_EQ(objects.samples16[i], is_wall ? 1 : 0) << name << i;
    }
  }
  const nlohmann::json named = nlohmann::json::parse(contents("out/o-a.png.json")).at("objects").at(0);
  EXPECT_EQ(named.at("value"), 1);
  EXPECT_EQ(named.at("node"), "wall");
  EXPECT_EQ(named.at("mesh"), "Wall");
  EXPECT_EQ(files(), (Names{"nerf.json", "opencv.json", "out", "wall.obj"}));
  expect_refusal("render wall.obj --env=none --depth far.png --depth-scale 20000 --poses nerf.json",
                 "--depth-scale=10000");
}

TEST_F(CommandLine, AFaultInThePosesIsNamed) {
  const std::string start = R"({"version": 1, "K": [9, 0, 4, 0, 9, 4, 0, 0, 1], "poses": [)";
  for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"{", "parse error"},
           {"[]", "expected a list of \"poses\""},
           {R"({"version": 2, "poses": [{}]})", "\"version\": 1 only"},
           {start + "{}]}", "poses[0]: give one of"},
           {start + R"({"camera_to_world": []}]})", "the nearest is 'camera_from_world'"},
           {start + R"({"camera_from_world": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0]}]})", "must be a rotation"},
           {R"({"k1": 0.1, "frames": [{}]})", "no lens distortion"}}) {
    write_file(path("poses.json"), text);
    expect_refusal("render builtin:cube --poses poses.json", cause);
  }
}

}  // namespace
}  // namespace tessera
