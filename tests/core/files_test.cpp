#include <csignal>
#include <filesystem>
#include <iterator>

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/core/text.hpp>

#include "refusal.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& path) { return std::string(as_text(read_file(path))); }
auto entry_count(const ScratchFolder& folder) { return std::distance(fs::directory_iterator(folder.path()), {}); }

TEST(Files, ReadsBackWhatWasWritten) {
  const ScratchFolder folder;
  const Bytes bytes{0, 255, '\r', '\n', 26};
  write_file(folder / "a", bytes);
  EXPECT_EQ(read_file(folder / "a"), bytes);
  write_file(folder / "a", "");
  EXPECT_TRUE(read_file(folder / "a").empty());
  EXPECT_EQ(entry_count(folder), 1);
}

TEST(Files, TouchesOnlyRegularFiles) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_TRUE(refuses<FileError>([&] { read_file(folder / "pipe"); }, "pipe: it is not a regular file"));
  EXPECT_TRUE(refuses<FileError>([&] { write_file(folder / "pipe", "x"); }, "pipe: it is not a regular file"));
  EXPECT_TRUE(refuses<FileError>([&] { read_file(folder.path()); }, "it is a folder"));
  EXPECT_TRUE(refuses<FileError>([&] { read_file(folder / "absent"); }, "absent: No such file"));
  EXPECT_TRUE(refuses<FileError>([&] { write_file(folder / "absent/a", "x"); }, "absent/a: No such file"));
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  const ScratchFolder folder;
  const fs::path path = folder.write("a", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{16, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  // The short text fails only when the file is closed.
  const auto short_text = refuses<FileError>([&] { write_file(path, std::string(100, 'x')); }, "too large");
  const auto long_text = refuses<FileError>([&] { write_file(path, std::string(100'000, 'x')); }, "too large");
  setrlimit(RLIMIT_FSIZE, &usual);
  static_cast<void>(std::signal(SIGXFSZ, handler));

  EXPECT_TRUE(short_text);
  EXPECT_TRUE(long_text);
  EXPECT_EQ(text_of(path), "old");
  EXPECT_EQ(entry_count(folder), 1);
}

TEST(Files, WritingKeepsLinksAndPermissions) {
  const ScratchFolder folder;
  const fs::path target = folder.write("target", "old");
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("target", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(text_of(target), "new");
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, AReadOnlyFileIsNotReplaced) {
  const ScratchFolder folder;
  const fs::path path = folder.write("a", "old");
  fs::permissions(path, fs::perms::owner_read);
  EXPECT_TRUE(refuses<FileError>([&] { write_file(path, "new"); }, "it is read-only"));
  EXPECT_EQ(text_of(path), "old");
}

TEST(Files, ExtensionIsInLowerCase) {
  EXPECT_EQ(extension_of("A.b/Model.GlTF"), ".gltf");
  EXPECT_EQ(extension_of("a.b/model"), "");
}

TEST(Files, PrintableKeepsTextAndEscapesTheRest) {
  EXPECT_EQ(printable("Größe 模型 🦆"), "Größe 模型 🦆");
  EXPECT_EQ(printable("a\x1b[2J\n\x7f"), R"(a\x1b[2J\x0a\x7f)");
  EXPECT_EQ(printable("\xc2\x9b"), R"(\xc2\x9b)") << "a terminal's one-character escape";
  EXPECT_EQ(printable("\xc0\xaf"), R"(\xc0\xaf)") << "an overlong slash";
  EXPECT_EQ(printable("\xed\xa0\x80"), R"(\xed\xa0\x80)") << "a surrogate";
  EXPECT_EQ(printable("caf\xe9"), R"(caf\xe9)") << "Latin-1";
}

}  // namespace
}  // namespace tessera::test
