#include <tessera/core/image_files.hpp>

#include "apps/cli/command_line.hpp"

namespace tessera {
namespace {

/// A suite of small OBJ models, each a textured triangle called Sail.
class TestCommand : public CommandLine {
 protected:
  void add_model(const std::string& name, double scale = 1) const {
    fs::create_directories(path(name).parent_path());
    write_file(
        path(name),
        fmt::format("mtllib sail.mtl\no Sail\nusemtl Cloth\nv 0 0 0\nv {0} 0 0\nv 0 {0} 0\nvt 0 0\nf 1/1 2/1 3/1\n",
                    scale));
    write_file(path(name).replace_filename("sail.mtl"), "newmtl Cloth\nKd 1 1 1\nmap_Kd cloth.png\n");
    write_png(path(name).replace_filename("cloth.png"), ByteImage(1, 1, {200, 200, 200, 255}));
  }

  void write_suite(const std::string& more = "", const std::string& name = "tessera-test.toml") const {
    write_file(path(name),
               "version = 1\n[settings]\nsize = [32, 32]\nsun = [1, 2, 3]\nshadows = false\n"
               "[views]\nfront = {}\nleft = { orbit = -30 }\n[[models]]\nfiles = 'models/**/*.obj'\n" +
                   more);
  }

  void start_with_two_models() const {
    add_model("models/a/boat.obj");
    add_model("models/b/raft.obj");
    write_suite();
    succeed("test --update");
  }

  std::string fail(const std::string& words = "test") const {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 1) << outcome.out << outcome.err;
    return outcome.out;
  }
};

TEST_F(TestCommand, GoesFromAnEmptyFolderToAGreenRun) {
  expect_refusal("test", "--init");
  add_model("my models/it's \"1\".obj");
  add_model("my models/deep/chair[2].OBJ");
  EXPECT_TRUE(holds(succeed("test --init 'my models'"), "2 models"));
  expect_refusal("test --init builtin:cube", "exists already");
  std::string suite = contents("tessera-test.toml");
  write_file(path("tessera-test.toml"), suite.replace(suite.find("[512, 512]"), 10, "[24, 24]\nsun = '1,2,3'"));
  EXPECT_TRUE(holds(fail(), "There is no golden yet."));
  EXPECT_FALSE(fs::exists(path("goldens")));
  EXPECT_TRUE(holds(succeed("test --update"), "6 tests: 6 written."));
  EXPECT_TRUE(succeed("test").starts_with("6 tests: 6 passed."));
  EXPECT_EQ(succeed("test --quiet"), "");
  EXPECT_FALSE(fs::exists(path("tessera-results/my models")));
  EXPECT_TRUE(
      holds(contents("tessera-results/junit.xml"), "classname=\"my models/it's &#34;1&#34;.obj\" name=\"front\""));
}

TEST_F(TestCommand, InitRestoresAPatternOnlyIfThatAddsNoFile) {
  for (const char* name : {"models/a.obj", "models/b.obj", "models/c[1].obj"}) add_model(name);
  succeed("test ci/all.toml --init models/*.obj builtin:cube");
  EXPECT_TRUE(holds(contents("ci/all.toml"), "files = [\n  \"../models/*.obj\",\n  \"builtin:cube\",\n]"));
  succeed("test some.toml --init models/a.obj 'models/c[1].obj'");
  EXPECT_EQ(succeed("test some.toml --list --filter front"), "models/a.obj/front\nmodels/c[1].obj/front\n");
  EXPECT_EQ(succeed("test ci/all.toml --list --filter 'b*/back' --filter a.obj/below"),
            "builtin-cube/back\nmodels/a.obj/back\nmodels/a.obj/below\nmodels/b.obj/back\nmodels/c[1].obj/back\n");
  expect_refusal("test none.toml --init lost.glb", "lost.glb");
  EXPECT_FALSE(fs::exists(path("none.toml")));
}

TEST_F(TestCommand, AGoldenIsThePictureThatRenderGives) {
  start_with_two_models();
  add_model("models/a/boat.obj", 3);
  succeed("test --update");
  succeed("render models/a/boat.obj --size=32x32 --sun=1,2,3 --shadows=off --orbit=-30 -o plain.png");
  EXPECT_EQ(read_png(path("goldens/models/a/boat.obj/left.png")), read_png(path("plain.png")));
}

TEST_F(TestCommand, EachFaultFailsWithItsCause) {
  start_with_two_models();
  write_png(path("models/a/cloth.png"), ByteImage(1, 1, {200, 20, 20, 255}));
  std::string told = fail();
  EXPECT_TRUE(holds(told, "failed models/a/boat.obj/front: material \"Cloth\": its base-color map changed\n")) << told;
  EXPECT_TRUE(holds(told, "4 tests: 2 failed, 2 passed.")) << told;
  EXPECT_TRUE(holds(contents("tessera-results/junit.xml"), "tests=\"4\" failures=\"2\" errors=\"0\""));
  EXPECT_TRUE(holds(contents("tessera-results/report.html"), "base-color map changed"));
  EXPECT_TRUE(fs::exists(path("tessera-results/models/a/boat.obj/front.png")));

  add_model("models/a/boat.obj", 128);
  EXPECT_TRUE(holds(fail(), "front: the model is 128 times as large"));

  write_file(path("models/a/boat.obj"), "f 1 2 3\n");
  EXPECT_TRUE(holds(fail("test --junit out/j.xml"), "not drawn models/a/boat.obj/front"));
  EXPECT_TRUE(holds(contents("out/j.xml"), "failures=\"0\" errors=\"2\""));
}

TEST_F(TestCommand, AWarningFailsAndIsNeverBakedIntoAGolden) {
  start_with_two_models();
  const std::string golden = contents("goldens/models/a/boat.obj/front.png");
  fs::remove(path("models/a/cloth.png"));
  EXPECT_TRUE(holds(fail(), "cloth.png"));
  fail("test --update");
  EXPECT_TRUE(contents("goldens/models/a/boat.obj/front.png") == golden);
  write_suite("allow-warnings = ['cloth.png']\n");
  EXPECT_TRUE(holds(succeed("test --update"), "rewritten models/a/boat.obj/front"));
}

TEST_F(TestCommand, UpdateTouchesOnlyWhatChangedAndWhatItMade) {
  start_with_two_models();
  add_model("models/c/yacht.obj");
  succeed("test --update");
  write_file(path("other.toml"),
             "version = 1\nsettings = { size = [8, 8], env = 'none' }\n[[models]]\nfiles = 'builtin:cube'\n");
  succeed("test other.toml --update");
  fs::copy_file(path("goldens/models/b/raft.obj/left.png"), path("goldens/models/b/raft.obj/mine.png"));
  const fs::file_time_type long_ago = fs::file_time_type::clock::now() - std::chrono::hours(9);
  fs::last_write_time(path("goldens/models/c/yacht.obj/left.png"), long_ago);

  add_model("models/a/boat.obj", 2);
  fs::remove(path("models/b/raft.obj"));
  EXPECT_TRUE(holds(fail(), "stale models/b/raft.obj/front"));
  succeed("test --update --filter yacht");
  EXPECT_TRUE(fs::exists(path("goldens/models/b/raft.obj/left.png")));
  const std::string told = succeed("test --update");
  EXPECT_TRUE(holds(told, "rewritten models/a/boat.obj/left") && holds(told, "removed models/b/raft.obj/left")) << told;
  EXPECT_TRUE(holds(told, "6 tests: 2 rewritten, 2 removed, 2 passed.")) << told;
  EXPECT_FALSE(fs::exists(path("goldens/models/b/raft.obj/left.png")));
  EXPECT_TRUE(fs::exists(path("goldens/models/b/raft.obj/mine.png")));
  EXPECT_TRUE(fs::exists(path("goldens/builtin-cube/default.png")));
  EXPECT_LT(fs::last_write_time(path("goldens/models/c/yacht.obj/left.png")), long_ago + std::chrono::hours(1));
  succeed("test");
}

TEST_F(TestCommand, ALaterTableRefinesAnEarlierOne) {
  start_with_two_models();
  for (const char* name : {"models/a/cloth.png", "models/b/cloth.png"})
    write_png(path(name), ByteImage(1, 1, {202, 200, 200, 255}));
  write_suite("[[models]]\nfiles = ['models/a/*.obj']\ntolerance = { flip = 0.3 }\n");
  EXPECT_TRUE(holds(fail(), "4 tests: 2 failed, 2 within the tolerance."));
  write_suite(
      "exclude = ['models/b/*']\n[[models]]\nfiles = ['models/a/*.obj']\nviews = ['left']\nsettings = { size = '9x7' "
      "}\n");
  succeed("test --update");
  EXPECT_EQ(succeed("test --list"), "models/a/boat.obj/left\n");
  EXPECT_EQ(read_png(path("goldens/models/a/boat.obj/left.png")).width, 9);
  EXPECT_FALSE(fs::exists(path("goldens/models/b")));
}

TEST_F(TestCommand, ShardsShareOutWholeModels) {
  for (const char* name : {"models/a.obj", "models/b.obj", "models/c.obj"}) add_model(name);
  write_suite();
  EXPECT_EQ(succeed("test --list --shard 1/2"),
            "models/a.obj/front\nmodels/a.obj/left\nmodels/c.obj/front\nmodels/c.obj/left\n");
  EXPECT_EQ(succeed("test --list --shard 2/2"), "models/b.obj/front\nmodels/b.obj/left\n");
  succeed("test --update --shard 2/2 --threads 1");
  succeed("test --update --shard 1/2 --threads 5");
  EXPECT_TRUE(succeed("test").starts_with("6 tests: 6 passed."));
  EXPECT_TRUE(succeed("test --shard 4/4").starts_with("0 tests."));
  for (const std::string shard : {"0/2", "3/2", "1", "1/2x"}) expect_refusal("test --shard " + shard, "K/N");
  expect_refusal("test --filter nothing", "no test");
}

TEST_F(TestCommand, AFaultInTheSuiteNamesItsLine) {
  add_model("models/a.obj");
  for (const auto& [more, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"view = ['front']", ":11: unknown key 'view' in [[models]]; did you mean 'views'?"},
           {"views = ['top']", ":11: [views] has no 'top'"},
           {"settings = { rougness = 1 }", ":11: unknown setting 'rougness'; the nearest is 'roughness'"},
           {"settings = { roughness = 2 }", ":11: roughness: expected"},
           {"tolerance = { flip = 30 }", ":11: flip must be a number from 0 to 1"},
           {"[[models]]\nfiles = ['lost/*.glb']", ":12: no file matches 'lost/*.glb'"}}) {
    write_suite(more);
    expect_refusal("test", cause);
  }
  write_file(path("tessera-test.toml"), "version = 2\nnew-key = 1\n");
  expect_refusal("test", "version 1 only");
}

}  // namespace
}  // namespace tessera
