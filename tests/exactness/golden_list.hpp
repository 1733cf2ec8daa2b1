#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera::test {

struct Golden {
  std::size_t line = 0;  ///< Its place in `GoldenList::lines`.
  std::string hash;
  std::string scene;
  std::vector<SceneSetting> flags;

  Settings settings_for(const Scene& loaded) const {
    Settings settings;
    apply_settings(settings, loaded.settings);
    apply_settings(settings, flags);
    return settings;
  }
};

/// A file like goldens.txt.
struct GoldenList {
  std::vector<std::string> lines;
  std::size_t revision_line = 0;
  int pixel_revision = 0;
  std::vector<Golden> goldens;
};

inline constexpr std::string_view kRevisionWord = "pixel-revision";

inline GoldenList read_golden_list(const std::filesystem::path& path) {
  GoldenList list;
  std::istringstream lines(std::string(as_text(read_file(path))));
  for (std::string line; std::getline(lines, line); list.lines.push_back(line)) {
    std::istringstream words(line);
    Golden golden{.line = list.lines.size()};
    if (line.starts_with('#') || !(words >> golden.hash)) continue;
    if (golden.hash == kRevisionWord) {
      list.revision_line = golden.line;
      words >> list.pixel_revision;
      continue;
    }
    words >> golden.scene;
    for (std::string word; words >> word;) {
      const std::size_t equals = word.find('=');
      if (!word.starts_with("--") || equals == std::string::npos) throw DataError("expected --name=value, not " + word);
      golden.flags.push_back({word.substr(2, equals - 2), word.substr(equals + 1)});
    }
    list.goldens.push_back(golden);
  }
  if (list.goldens.empty() || !list.lines[list.revision_line].starts_with(kRevisionWord)) {
    throw DataError(path.string() + " needs a pixel-revision line, and at least one scene");
  }
  return list;
}

}  // namespace tessera::test
