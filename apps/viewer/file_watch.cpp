#include "viewer/file_watch.hpp"

#include <utility>

#include <tessera/renderer/settings_table.hpp>

namespace tessera::viewer {
namespace {

/// The scene's file, the buffer or material library of the same name, and the files that settings name.
std::vector<std::filesystem::path> files_behind(const Document& document) {
  std::vector<std::filesystem::path> files(3, document.source.name);
  files[1].replace_extension(".bin");
  files[2].replace_extension(".mtl");
  for (const SettingInfo& setting : settings_table()) {
    if (setting.form.type == SettingType::path) files.emplace_back(get_setting(document.side().settings, setting.name));
  }
  return files;
}

}  // namespace

bool FileWatch::has_changed(const Document& document, double time) {
  const bool is_new_scene = std::exchange(scene_, document.scene.get()) != document.scene.get();
  if (!is_new_scene && time < looked_at_ + kSecondsBetweenLooks) return false;
  looked_at_ = time;
  decltype(written_at_) found;
  bool differs = false;
  for (const std::filesystem::path& file : files_behind(document)) {
    std::error_code missing;
    found[file] = std::filesystem::last_write_time(file, missing);
    differs |= written_at_.contains(file) && written_at_[file] != found[file];
  }
  written_at_ = std::move(found);
  return std::exchange(is_changing_, differs) && !differs;
}

}  // namespace tessera::viewer
