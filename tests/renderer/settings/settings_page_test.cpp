#include <cstdlib>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <tessera/core/files.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera {
namespace {

constexpr const char* kIntroduction = R"(# Settings

<!-- Generated from renderer/settings/setting_rows.cpp by: TESSERA_UPDATE=1 ctest --test-dir build/release -R SettingsPage -->

Every command that draws takes every setting, as `--name value` or `--name=value`. A scene file takes them under the
same names, and flags override it.

- `auto` leaves the choice to the scene, and takes back what a scene file set. An empty value does that for a name or
  a file.
- Colours are linear, and one number stands for a grey. `#rrggbb` is sRGB, as on the web.
- A [preset](good-pictures.md) changes some of the defaults below.
- `sun`, `point-light` and `spot-light` may be repeated. Given as flags, they replace a scene file's list.
- A path in a scene file is relative to that file.
- A setting marked † can show a classic mistake. Its default is the right choice.
)";

std::string settings_page() {
  std::string page = kIntroduction;
  std::string_view title;
  for (const SettingInfo& setting : settings_table()) {
    if (title != group_title(setting.group)) {
      title = group_title(setting.group);
      page += fmt::format("\n## {}\n\n| Setting | Values | Default | What it does |\n|---|---|---|---|\n", title);
    }
    page += fmt::format("| `{}`{} | {} | {} | {} |\n", setting.name, setting.mistake ? " †" : "",
                        describe_values(setting), setting.default_value, setting.help);
  }
  return page;
}

TEST(SettingsPage, IsCurrent) {
  const char* path = TESSERA_DOCS_DIR "/settings.md";
  if (std::getenv("TESSERA_UPDATE") != nullptr) write_file(path, settings_page());
  EXPECT_EQ(as_text(read_file(path)), settings_page()) << "Run this test with TESSERA_UPDATE=1 to rewrite the page.";
}

}  // namespace
}  // namespace tessera
