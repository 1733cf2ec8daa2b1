#pragma once

#include <sstream>
#include <string>
#include <vector>

#include <tessera/renderer/settings_table.hpp>

namespace tessera::test {

/// The settings after words such as "size=8x8 samples=1".
inline Settings with_flags(const std::string& flags, Settings settings = {}) {
  std::vector<SceneSetting> entries;
  std::istringstream words(flags);
  for (std::string word; words >> word;)
    entries.push_back({word.substr(0, word.find('=')), word.substr(word.find('=') + 1)});
  apply_settings(settings, entries);
  return settings;
}

}  // namespace tessera::test
