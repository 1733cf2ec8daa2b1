#include <tessera/core/image_files.hpp>

#include "apps/cli/command_line.hpp"

namespace tessera {
namespace {

TEST_F(CommandLine, WritesJpegAndWebp) {
  for (const std::string name : {"a.png", "a.jpg", "a.webp"}) draw("render builtin:cube -o " + name);
  EXPECT_TRUE(contents("a.jpg").starts_with("\xff\xd8"));
  EXPECT_TRUE(contents("a.webp").starts_with("RIFF"));
  succeed("diff a.png a.webp");
  succeed("diff a.png a.jpg --tolerance=40");
  draw("render builtin:cube -o rough.jpg --quality=10");
  EXPECT_LT(contents("rough.jpg").size(), contents("a.jpg").size());
  expect_refusal("render builtin:cube -o a.png --quality=10", "--quality is for");
}

TEST_F(CommandLine, LeavesAReadOnlyFileAlone) {
  write_file(path("a.png"), "old");
  fs::permissions(path("a.png"), fs::perms::owner_read);
  expect_refusal(std::string("render builtin:cube -o a.png") + kQuick, "it is read-only");
  EXPECT_EQ(contents("a.png"), "old");
}

TEST_F(CommandLine, TellsOfARepairedMapOrEnvironmentOnce) {
  std::string jpeg = encode_image(ByteImage(16, 8, {90, 90, 90, 255}), "a.jpg");
  write_file(path("a.jpg"), jpeg.insert(jpeg.size() - 2, "stray bytes"));
  for (const std::string flag : {"--base-color-map", "--env"}) {
    const Outcome outcome = run("render builtin:cube --hash --turntable --frames=2 " + flag + "=a.jpg" + kQuick);
    const std::string warning = "warning: a.jpg: the JPEG holds stray bytes";
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(holds(outcome.err, warning)) << outcome.err;
    EXPECT_EQ(outcome.err.find(warning), outcome.err.rfind(warning));

    const Outcome checked = run("check builtin:cube " + flag + "=a.jpg");
    EXPECT_EQ(checked.status, 1);
    EXPECT_TRUE(holds(checked.out, "stray bytes")) << checked.out;
  }
}

TEST_F(CommandLine, AnInterruptKeepsWhatWasFinished) {
  write_file(path("../stop.sh"), fmt::format("'{}' render builtin:cube --turntable --frames=9000 --hash -o a.png {} &\n"
                                             "until [ -e a-0002.png ] || ! kill -0 $!; do sleep 0.01; done\n"
                                             "kill $!\nwait\n",
                                             TESSERA_PROGRAM, kQuick));
  const std::string hashes = run("../stop.sh", "sh").out;
  EXPECT_GE(files().size(), 3);
  EXPECT_LT(files().size(), 9000);
  for (const fs::path name : files()) EXPECT_TRUE(holds(hashes, "  " + name.stem().string() + "\n")) << name;
}

TEST_F(CommandLine, DiffDoesNotFollowACycleOfLinks) {
  for (const std::string folder : {"a", "b"}) {
    fs::create_directories(path(folder + "/deep"));
    write_png(path(folder + "/deep/one.png"), ByteImage(1, 1));
    fs::create_directory_symlink("..", path(folder + "/deep/up"));
    fs::create_directory_symlink(".", path(folder + "/here"));
    fs::create_symlink("knot", path(folder + "/knot"));
  }
  const std::string report = succeed("diff a/ b --json");
  EXPECT_TRUE(holds(report, "\"deep/one.png\""));
  EXPECT_FALSE(holds(report, "up/") || holds(report, "here/")) << report;
}

}  // namespace
}  // namespace tessera
