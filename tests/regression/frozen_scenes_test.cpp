#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/version.hpp>
#include <tessera/scene/load.hpp>

#include "exactness/golden_list.hpp"
#include "flags.hpp"
#include "scratch_folder.hpp"

namespace tessera::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

/// "name=word" for a setting that is one of its words, and "name" for any other value.
std::string feature_name(const SettingInfo& setting, const std::string& value) {
  return std::ranges::count(setting.form.choices, value) > 0 ? setting.name + "=" + value : setting.name;
}

std::set<std::string> all_features() {
  std::set<std::string> features;
  for (const SettingInfo& setting : settings_table()) {
    if (setting.group == SettingGroup::machine) continue;
    for (const std::string& word : setting.form.choices) features.insert(feature_name(setting, word));
    if (!setting.form.syntax.empty()) features.insert(setting.name);
  }
  return features;
}

/// Whether the picture changes with the setting back at its default. "auto" stands for one of the words, so there any
/// other word will do.
bool shows_in_picture(Renderer& renderer, const Settings& settings, const SettingInfo& setting) {
  std::vector<std::string> others = {setting.default_value};
  if (setting.default_value == "auto")
    others.insert(others.end(), setting.form.choices.begin(), setting.form.choices.end());
  const std::string hash = picture_hash(renderer.render(settings));
  return std::ranges::any_of(others, [&](const std::string& other) {
    return picture_hash(renderer.render(with_flags(setting.name + "=" + other, settings))) != hash;
  });
}

TEST(FrozenScenes, ShowEverySettingAndEachOfItsWords) {
  const fs::path start = fs::current_path();
  fs::current_path(TESSERA_EXACTNESS_DIR);
  std::set<std::string> unfrozen = all_features();
  std::map<std::string, Renderer> renderers;
  for (const char* list : {"quick_goldens.txt", "goldens.txt", "slow_goldens.txt"}) {
    for (const Golden& golden : read_golden_list(list).goldens) {
      if (!renderers.contains(golden.scene)) renderers.emplace(golden.scene, load_scene(golden.scene));
      Renderer& renderer = renderers.at(golden.scene);
      const Settings settings = golden.settings_for(renderer.scene());
      for (const SettingInfo& setting : settings_table()) {
        const std::string value = get_setting(settings, setting.name);
        const std::string feature = feature_name(setting, value);
        if (!unfrozen.contains(feature)) continue;
        const bool is_default = value == setting.default_value;
        if (is_default ? feature != setting.name : shows_in_picture(renderer, settings, setting))
          unfrozen.erase(feature);
      }
    }
  }
  fs::current_path(start);
  EXPECT_EQ(fmt::format("{}", fmt::join(unfrozen, " ")), "") << "These need a line in tests/exactness/goldens.txt.";
}

/// Runs tessera_hashes on a list of its own.
class Freezing : public testing::Test {
 protected:
  static std::string list_text(int revision, const std::string& first_hash, const std::string& second_hash) {
    return fmt::format(
        "# A list.\npixel-revision {}\n{} builtin:triangle --size=8x8 --brdf=unlit --env=none\n{} "
        "builtin:triangle --size=9x8 --brdf=unlit --env=none\n",
        revision, first_hash, second_hash);
  }
  static std::string hash_at(const std::string& size) {
    Renderer renderer(load_scene("builtin:triangle"));
    return picture_hash(renderer.render(with_flags("brdf=unlit env=none size=" + size)));
  }

  int run(const std::string& list, const std::string& flag = "") const {
    const std::string line = fmt::format("'{}' '{}' {} >'{}'", TESSERA_HASHES_PROGRAM,
                                         folder_.write("list.txt", list).string(), flag, (folder_ / "out").string());
    const int status = std::system(line.c_str());
    return WEXITSTATUS(status);
  }
  std::string contents(const char* name) const { return std::string(as_text(read_file(folder_ / name))); }

  const std::string first = hash_at("8x8");
  const std::string second = hash_at("9x8");
  const std::string moved = std::string(32, '0');

 private:
  ScratchFolder folder_;
};

TEST_F(Freezing, AMovedHashAsksForANewRevisionAndIsNotRewritten) {
  EXPECT_EQ(run(list_text(kPixelRevision, first, second)), 0);
  const std::string list = list_text(kPixelRevision, moved, "new");
  for (const char* flag : {"", "--update"}) {
    EXPECT_EQ(run(list, flag), 1);
    EXPECT_THAT(contents("out"), HasSubstr("raise kPixelRevision"));
    EXPECT_EQ(contents("list.txt"), list);
  }
}

TEST_F(Freezing, ANewLineNeedsNoNewRevision) {
  EXPECT_EQ(run(list_text(kPixelRevision, first, "new")), 1);
  EXPECT_THAT(contents("out"), Not(HasSubstr("raise")));
  EXPECT_EQ(run(list_text(kPixelRevision, first, "new"), "--update"), 0);
  EXPECT_EQ(contents("list.txt"), list_text(kPixelRevision, first, second));
}

TEST_F(Freezing, ARaisedRevisionLetsHashesMove) {
  EXPECT_EQ(run(list_text(kPixelRevision - 1, first, second)), 1);
  EXPECT_EQ(run(list_text(kPixelRevision + 1, first, second), "--update"), 1);
  EXPECT_EQ(run(list_text(kPixelRevision - 1, moved, second), "--update"), 0);
  EXPECT_EQ(contents("list.txt"), list_text(kPixelRevision, first, second));
}

}  // namespace
}  // namespace tessera::test
